// Edits that are not saved yet. They outlast going to another asset or page.
import { at, REVERTED, same } from "./values.js";

const drafts = new Map();

/** The text of each file that has been typed in, and the revision that it began as. */
export const sourceDrafts = new Map();

/** A record's changes by path. Each has its `value`, and what the file set when it began: `from`. */
class Draft extends Map {
  change(path, value, record) {
    this.set(path, { value, from: this.has(path) ? this.get(path).from : at(record.own, path) });
  }

  /** Whether the file has since been given a third value for the field. */
  clashes(path, record) {
    if (!this.has(path)) return false;
    const { value, from } = this.get(path);
    const now = at(record.own, path);
    return !same(now, from) && !same(now, value === REVERTED ? undefined : value);
  }

  /** Has `send` write the changes and give the record. Those that are made meanwhile stay. */
  async save(send) {
    const sent = [...this];
    const set = sent.filter(([, { value }]) => value !== REVERTED);
    const record = await send({
      set: Object.fromEntries(set.map(([path, { value }]) => [path, value])),
      revert: sent.filter(([, { value }]) => value === REVERTED).map(([path]) => path),
    });
    for (const [path, change] of sent) {
      if (this.get(path) === change) this.delete(path);
      else if (this.has(path)) this.get(path).from = at(record.own, path);
    }
    return record;
  }
}

export function draftOf(file) {
  if (!drafts.has(file)) drafts.set(file, new Draft());
  return drafts.get(file);
}

addEventListener("beforeunload", (event) => {
  if (sourceDrafts.size > 0 || [...drafts.values()].some((draft) => draft.size > 0)) {
    event.preventDefault();
  }
});
