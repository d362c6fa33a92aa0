// A file as text, with its problems marked: the way to mend what no other editor can open.
import { ask, button, toast } from "../actions.js";
import { get, post } from "../api.js";
import { h, put, setText, whenSeen } from "../dom.js";
import { editorOf, href, redraw } from "../route.js";
import { sourceDrafts } from "./draft.js";
import { shortcut } from "./shortcuts.js";
import { inTurn } from "./turns.js";

/** A browser takes many seconds over a box of 100,000 lines, so it holds only this many. */
const WINDOW = 1000;

/** Where a record, a table or a sidecar is shown as text. */
export function sourceOf(file, { line, column } = {}) {
  const params = { source: "", ...(line && { line, column }) };
  return editorOf(file, params) ?? href("assets", { file, ...params });
}

export const sourceLink = (file, place) => h("a", { href: sourceOf(file, place) }, "Source");

/** Columns count characters, of which some take two places in a string. */
function offsetOf(lines, line, column) {
  const above = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  return above + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
}

/** The text, with the word at each offset in a mark. */
function marked(text, offsets) {
  const parts = [];
  let end = 0;
  for (const offset of offsets.sort((a, b) => a - b)) {
    if (offset < end) continue;
    const [word] = text.slice(offset, offset + 200).match(/^("[^"\n]*"?|[\w.#+-]+|.?)/u);
    parts.push(text.slice(end, offset), h("mark", word));
    end = offset + word.length;
  }
  return [parts, text.slice(end), "\n"];
}

class SourceEditor {
  numbers = h("pre.numbers", { ariaHidden: "true" });
  /** Lies under the box, and gives it its size and its marks. */
  mirror = h("pre", { ariaHidden: "true" });
  box = h("textarea", { wrap: "off", spellcheck: false, oninput: () => this.typed() });
  frame = h("div.scroll.source", this.numbers, h("div.text", this.mirror, this.box));
  pager = h("div.buttons");
  saver = button("Save", () => this.save(), "primary", { title: "Ctrl+S" });
  discarder = button("Discard", () => this.discard());

  constructor(file, findings, { revision, text, playing }) {
    Object.assign(this, { file, findings });
    Object.assign(this.box, { readOnly: playing, ariaLabel: "Source" });
    // A box has no carriage returns. The server gives the file its own line ends again.
    this.saved = text.replace(/\r\n?/g, "\n");
    const draft = sourceDrafts.get(file);
    this.revision = draft?.revision ?? revision;
    this.showFrom(0, draft?.text ?? this.saved);
  }

  get text() {
    return [...this.above, this.box.value, ...this.below].join("\n");
  }

  showFrom(first, text = this.text) {
    const lines = text.split("\n");
    this.above = lines.splice(0, Math.max(0, Math.min(first, lines.length - WINDOW)));
    this.below = lines.splice(WINDOW);
    this.box.value = lines.join("\n");
    const turn = (label, by, rest) =>
      button(label, () => this.showFrom(this.above.length + by), "plain", {
        disabled: rest.length === 0,
      });
    put(
      this.pager,
      this.above.length + this.below.length > 0 && [
        turn("Earlier lines", -WINDOW, this.above),
        turn("Later lines", WINDOW, this.below),
      ],
    );
    this.frame.scrollTop = 0;
    this.draw();
  }

  typed() {
    const { text } = this;
    if (text === this.saved) sourceDrafts.delete(this.file);
    else sourceDrafts.set(this.file, { revision: this.revision, text });
    this.draw();
  }

  draw() {
    const lines = this.box.value.split("\n");
    const first = this.above.length;
    const untouched = this.text === this.saved;
    // The places are those of the file, and typing moves them.
    const offsets = (untouched ? this.findings.found : [])
      .map(({ finding }) => finding.problem)
      .filter(({ file, line }) => file === this.file && line > first && line <= first + WINDOW)
      .map(({ line, column }) => offsetOf(lines, line - first, column));
    put(this.mirror, marked(this.box.value, offsets));
    setText(this.numbers, lines.map((line, index) => first + index + 1).join("\n"));
    this.saver.disabled = this.discarder.disabled = untouched;
  }

  reveal({ problem: { line, column } }) {
    this.showFrom(line - WINDOW / 2);
    const offset = offsetOf(this.box.value.split("\n"), line - this.above.length, column);
    this.box.setSelectionRange(offset, offset);
    this.box.focus({ preventScroll: true });
    const share = (line - this.above.length) / this.box.value.split("\n").length;
    this.frame.scrollTop = share * this.numbers.offsetHeight - this.frame.clientHeight / 2;
  }

  discard() {
    sourceDrafts.delete(this.file);
    redraw();
  }

  save() {
    const { file, findings } = this;
    return inTurn(async () => {
      const { text } = this;
      if (text === this.saved) return;
      try {
        const done = await post("/api/source", { file, revision: this.revision }, new Blob([text]));
        Object.assign(this, { revision: done.revision, saved: text });
      } catch (error) {
        if (error.conflict) return void this.settle();
        throw error;
      }
      toast(`Saved ${file}.`);
      await findings.fetch().catch(console.warn);
      this.typed();
    });
  }

  settle() {
    const overwrite = async () => {
      this.revision = (await get("/api/source", { file: this.file })).revision;
      await this.save();
    };
    return ask(
      `${this.file} has changed on disk`,
      h("p", "Saving your text would erase those changes. Cancel to copy from it first."),
      [
        { label: "Save mine", tone: "danger", action: overwrite },
        { label: "Keep the file's", tone: "primary", action: () => this.discard() },
      ],
    );
  }
}

export async function sourceEditor(file, findings, signal) {
  const source = await inTurn(() => get("/api/source", { file }));
  const editor = new SourceEditor(file, findings, source);
  findings.serve({ reveal: (finding) => editor.reveal(finding) });
  whenSeen(editor.frame, () => findings.revealAsked());
  shortcut("s", () => editor.save(), signal);
  const fields = editorOf(file.replace(/\.meta$/, ""));
  return [
    h(
      "header.head",
      h("h1", file),
      h("span.grow"),
      editor.pager,
      fields && h("a", { href: fields }, "Editor"),
      !source.playing && [editor.discarder, editor.saver],
    ),
    findings.element,
    source.playing &&
      h("div.notice.accent", "The game is playing, and files are read-only until it stops."),
    editor.frame,
  ];
}
