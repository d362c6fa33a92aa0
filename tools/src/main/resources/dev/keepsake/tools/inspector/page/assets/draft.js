// Edits that are not saved yet. They outlast going to another asset or page.
const drafts = new Map();

/** Stands for a field that is to follow its base again. */
export const REVERTED = Symbol("reverted");

/** A file's changes by path, and the revision that they were made to. */
export function draftOf(file, revision) {
  if (!drafts.get(file)?.changes.size) drafts.set(file, { revision, changes: new Map() });
  return drafts.get(file);
}

export function toRequest({ revision, changes }) {
  const all = [...changes];
  return {
    revision,
    set: Object.fromEntries(all.filter(([, value]) => value !== REVERTED)),
    revert: all.filter(([, value]) => value === REVERTED).map(([path]) => path),
  };
}

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => draft.changes.size > 0)) event.preventDefault();
});
