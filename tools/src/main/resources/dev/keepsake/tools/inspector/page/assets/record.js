// The editor of one record. Out of play it collects a draft; in play it tunes at once.
import { button, guarded, refused, toast } from "../actions.js";
import { get, post } from "../api.js";
import { badge, h, put } from "../dom.js";
import * as format from "../format.js";
import { offerToKeepTuning } from "../play.js";
import { editorOf } from "../route.js";
import { control } from "./controls.js";
import { draftOf, REVERTED, toRequest } from "./draft.js";
import { tuner } from "./tuner.js";

const at = (values, path) =>
  path
    .split(".")
    .reduce(
      (owner, name) => (owner && Object.hasOwn(owner, name) ? owner[name] : undefined),
      values,
    );

class RecordEditor {
  actions = h("div.buttons");
  notice = h("div");
  form = h("div.scroll.fields");

  constructor(file, record) {
    this.file = file;
    this.tune = tuner(
      file,
      (tuned) => {
        this.record = tuned;
        this.mark();
      },
      (error) => {
        this.show(this.record);
        refused(error);
      },
    );
    this.show(record);
  }

  show(record) {
    this.record = record;
    this.draft = draftOf(this.file, record.revision);
    this.locked = record.playing || record.tuned.length > 0;
    this.markers = [];
    put(this.form, this.rows(record.fields, ""));
    this.saver = button("Save", () => this.save(), "primary", { title: "Ctrl+S" });
    this.discarder = button("Discard", () => this.discard());
    put(this.actions, !this.locked && [this.discarder, this.saver]);
    put(this.notice, this.explanation());
    this.mark();
  }

  explanation() {
    if (this.record.playing) {
      return h(
        "div.notice.accent",
        "The game is playing. Live fields apply at once, and the others are locked.",
      );
    } else if (this.locked) {
      return h(
        "div.notice.warn",
        "Changes from play are waiting. ",
        button("Keep or discard…", offerToKeepTuning),
      );
    }
    const stale = this.draft.revision !== this.record.revision;
    return (
      stale &&
      h("div.notice.warn", "The file has changed since you began. Discard your changes to edit it.")
    );
  }

  rows(fields, prefix) {
    return fields.map((field) => {
      const path = prefix + field.name;
      if (field.type !== "struct") return this.row(field, path);
      return h("section.group", h("h2", field.name), this.rows(field.fields, `${path}.`));
    });
  }

  row(field, path) {
    const { changes } = this.draft;
    const editor = h("fieldset", { disabled: this.locked && !(this.record.playing && field.live) });
    const state = h("div.state");
    const element = h(
      "div.field",
      h(
        "div.label",
        h("span", field.name),
        h("small", field.type),
        field.live && badge("live", "good"),
      ),
      editor,
      state,
    );
    element.dataset.path = path;

    const change = (value) => {
      if (this.record.playing) return this.tune(path, value);
      changes.set(path, value);
      this.mark();
    };
    const draw = (value) =>
      put(
        editor,
        control(field, path, value === REVERTED ? at(this.record.inherited, path) : value, change),
      );
    const undo = (label, value, title) =>
      button(
        label,
        () => {
          change(value);
          draw(value).querySelector("input, select, textarea, button")?.focus();
        },
        "quiet",
        { title, ariaLabel: `${label} ${path}` },
      );

    // Marks are redrawn only when they differ, since a click on one blurs the box that changes them.
    let marked;
    this.markers.push(() => {
      const { own, inherited, base, tuned, playing } = this.record;
      const tuning = tuned.find((each) => each.field === path);
      const isOwn =
        !this.locked && changes.has(path)
          ? changes.get(path) !== REVERTED
          : at(own, path) !== undefined;
      const now = tuning ? "tuned" : isOwn ? "own" : "inherited";
      if (now === marked) return;
      element.dataset.state = marked = now;
      if (tuning) {
        put(
          state,
          badge("Tuned", "warn"),
          playing && undo("Reset", tuning.before, `Back to ${format.value(tuning.before)}`),
        );
      } else if (isOwn) {
        put(
          state,
          badge("Set here", "accent"),
          !this.locked && undo("Revert", REVERTED, `Back to ${format.value(at(inherited, path))}`),
        );
      } else {
        put(state, h("small", base ? "From the base" : "Default"));
      }
    });
    draw(!this.locked && changes.has(path) ? changes.get(path) : at(this.record.values, path));
    return element;
  }

  mark() {
    this.markers.forEach((marker) => marker());
    this.saver.disabled = this.discarder.disabled = this.draft.changes.size === 0;
  }

  discard() {
    this.draft.changes.clear();
    this.show(this.record);
  }

  async save() {
    if (this.locked || this.draft.changes.size === 0) return;
    this.record = await post("/api/record", { file: this.file }, toRequest(this.draft));
    this.discard();
    toast(`Saved ${this.file}.`);
  }
}

export async function recordEditor(file, problem, signal) {
  const record = await get("/api/record", { file });
  const editor = new RecordEditor(file, record);
  const commitTyping = ({ target }) => target.dispatchEvent(new Event("change"));
  // A draft follows each key, so Save wakes at once. Tuning waits for Enter: half a number is no value.
  if (!record.playing) editor.form.addEventListener("input", commitTyping);
  const shortcut = guarded((event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    return editor.save();
  });
  addEventListener("keydown", shortcut, { signal });
  const base =
    record.base && h("small", "based on ", h("a", { href: editorOf(record.base) }, record.base));
  return [
    h("header.head", h("h1", file), badge(record.type), base, h("span.grow"), editor.actions),
    problem,
    editor.notice,
    editor.form,
  ];
}
