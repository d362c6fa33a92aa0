// The editor of one record. Out of play it collects a draft; in play it tunes at once.
import { ask, button, toast } from "../actions.js";
import { get, poll, post } from "../api.js";
import { badge, failure, grid, h, put, row, whenSeen } from "../dom.js";
import * as format from "../format.js";
import { offerToKeepTuning } from "../play.js";
import { editorOf } from "../route.js";
import { draftOf } from "./draft.js";
import { FieldLine } from "./field.js";
import { staleNotice } from "./findings.js";
import { shortcut } from "./shortcuts.js";
import { sourceLink } from "./source.js";
import { Tuner } from "./tuner.js";
import { inTurn } from "./turns.js";
import { at, REVERTED } from "./values.js";

const REFRESH_MILLIS = 1000;

class RecordEditor {
  head = h("header.head");
  notice = h("div");
  trouble = h("div");
  form = h("div.scroll.fields");
  saver = button("Save", () => this.save(), "primary", { title: "Ctrl+S" });
  discarder = button("Discard", () => this.discard([...this.draft.keys()]));

  constructor(file, findings) {
    Object.assign(this, { file, findings, draft: draftOf(file) });
    this.tuner = new Tuner(file, (record) => this.show(record));
    // A draft follows each key, so Save wakes at once. Tuning waits for Enter: half a number is no value.
    this.form.addEventListener("input", ({ target }) => {
      if (!this.record.playing) target.dispatchEvent(new Event("change"));
    });
    this.form.addEventListener("keydown", (event) => {
      const applies = event.key === "Enter" && !event.shiftKey && !event.isComposing;
      if (!applies || !this.record.playing || !event.target.matches("textarea")) return;
      event.preventDefault();
      event.target.dispatchEvent(new Event("change"));
    });
  }

  get locked() {
    return this.record.playing || this.record.tuningWaits;
  }

  /** Must be called in turn. */
  async fetch() {
    const record = await get("/api/record", { file: this.file });
    if (this.record && record.revision !== this.record.revision) await this.findings.fetch();
    put(this.trouble);
    this.show(record);
  }

  show(record = this.record) {
    this.record = record;
    const { type, base, fields, playing, tuningWaits, stale } = record;
    const shape = JSON.stringify([type, base, fields, playing, tuningWaits, stale]);
    if (shape !== this.shape) this.build();
    this.shape = shape;
    this.lines.forEach((line) => line.show(this.look(line)));
    this.saver.disabled = this.discarder.disabled = this.draft.size === 0;
  }

  build() {
    const { type, base, fields, stale } = this.record;
    put(
      this.head,
      h("h1", this.file),
      badge(type),
      base && h("small", "based on ", h("a", { href: editorOf(base) }, base)),
      h("span.grow"),
      sourceLink(this.file),
      !this.locked && [this.discarder, this.saver],
    );
    put(this.notice, stale && staleNotice(), this.locked && this.whyLocked());
    this.lines = new Map();
    put(this.form, this.rows(fields, ""));
    for (const path of this.draft.keys()) if (!this.lines.has(path)) this.draft.delete(path);
  }

  whyLocked() {
    const later = this.draft.size > 0 && "Your unsaved edits come back afterwards. ";
    return this.record.playing
      ? h(
          "div.notice.accent",
          "The game is playing. Live fields apply at once, and the others are locked. ",
          later,
        )
      : h(
          "div.notice.warn",
          "Changes from play are waiting. ",
          later,
          button("Keep or discard…", offerToKeepTuning),
        );
  }

  rows(fields, prefix) {
    return fields.map((field) => {
      const path = prefix + field.name;
      if (field.type === "struct") {
        return h("section.group", h("h2", field.name), this.rows(field.fields, `${path}.`));
      }
      this.lines.set(path, new FieldLine(field, path, (value) => this.change(path, value)));
      return this.lines.get(path).element;
    });
  }

  look({ field, path }) {
    const { values, inherited, playing } = this.record;
    const pending = playing ? this.tuner.get(path) : this.locked ? null : this.draft.get(path);
    const value = pending ? pending.value : at(values, path);
    return {
      value: value === REVERTED ? at(inherited, path) : value,
      enabled: playing ? field.live : !this.locked,
      error: pending?.error,
      mark: this.mark(path, pending),
    };
  }

  mark(path, pending) {
    const { own, inherited, base, tuned, playing } = this.record;
    if (pending?.error) {
      const action = () => {
        this.tuner.delete(path);
        this.show();
      };
      const undo = { label: "Cancel", title: "Back to what the game has", action };
      return { state: "bad", text: "Not applied", tone: "bad", undo };
    } else if (tuned.some((each) => each.field === path)) {
      const action = () => this.tuner.reset(path);
      const undo = playing && { label: "Reset", title: "Drop the tuning", action };
      return { state: "tuned", text: "Tuned", tone: "warn", undo };
    }
    const undo = !this.locked && {
      label: "Revert",
      title: `Back to ${format.value(at(inherited, path))}`,
      action: () => this.change(path, REVERTED),
    };
    const edit = !this.locked && pending;
    if (!edit && this.findings.problemAt("", path)) {
      return { state: "bad", text: "Problem", tone: "bad", undo };
    } else if (edit ? edit.value !== REVERTED : at(own, path) !== undefined) {
      return { state: "own", text: "Set here", tone: "accent", undo };
    }
    return { state: "inherited", text: base ? "From the base" : "Default" };
  }

  change(path, value) {
    if (this.record.playing) this.tuner.tune(path, value);
    else this.draft.change(path, value, this.record);
    this.show();
  }

  discard(paths) {
    paths.forEach((path) => this.draft.delete(path));
    this.show();
  }

  /** Saves onto the file as it is now, and asks first about fields that have changed there too. */
  save(settled = []) {
    return inTurn(async () => {
      if (this.draft.size === 0 || this.locked) return;
      await this.fetch();
      const { file, record } = this;
      const clashing = [...this.draft.keys()].filter((path) => this.draft.clashes(path, record));
      if (clashing.some((path) => !settled.includes(path))) return void this.settle(clashing);
      const saved = await this.draft.save((changes) =>
        post("/api/record", { file }, { ...changes, revision: record.revision }),
      );
      this.show(saved);
      toast(`Saved ${file}.`);
      await this.findings.recheck();
      this.show();
    });
  }

  settle(paths) {
    const told = (value) =>
      value === undefined || value === REVERTED ? h("small", "not set") : format.value(value);
    const rows = paths.map((path) =>
      row(path, told(at(this.record.own, path)), h("b", told(this.draft.get(path).value))),
    );
    const keepTheirs = () => {
      this.discard(paths);
      return this.save();
    };
    return ask(
      "These fields have changed in the file too",
      grid(["Field", "In the file", "Yours"], h("tbody", rows)),
      [
        { label: "Keep the file's", action: keepTheirs },
        { label: "Save mine", tone: "primary", action: () => this.save(paths) },
      ],
    );
  }
}

export async function recordEditor(file, findings, signal) {
  const editor = new RecordEditor(file, findings);
  const refresh = () => inTurn(() => editor.fetch());
  await refresh();
  const reveal = ({ field }) => editor.lines.get(field)?.focus();
  findings.serve({ fields: editor.record.fields, locked: editor.locked, reveal, refresh });
  whenSeen(editor.form, () => findings.revealAsked());
  shortcut("s", () => editor.save(), signal);
  poll(signal, REFRESH_MILLIS, refresh, (error) => put(editor.trouble, failure(error)));
  return [editor.head, findings.element, editor.trouble, editor.notice, editor.form];
}
