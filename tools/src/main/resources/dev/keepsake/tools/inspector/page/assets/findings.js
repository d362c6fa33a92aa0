// The problems of the open file, each with its way to a mend.
import { ask, button, reloadFiles, toast } from "../actions.js";
import { get, post } from "../api.js";
import { h, put } from "../dom.js";
import { count } from "../format.js";
import { sourceLink } from "./source.js";
import { inTurn } from "./turns.js";
import { paths } from "./values.js";

export const staleNotice = () =>
  h(
    "div.notice.warn",
    "The file has changed on disk since the game read it. ",
    button("Reload", reloadFiles),
  );

export class Findings {
  element = h("div.notice.warn.findings", { hidden: true });
  found = [];

  /** `place` is the { line, column } that a link asked for, if any. */
  constructor(file, place) {
    Object.assign(this, { file, place });
  }

  get blocked() {
    return this.found.some(({ finding }) => finding.problem.blocksPlay);
  }

  /** Must be called in turn. */
  async fetch() {
    Object.assign(this, await get("/api/source/findings", { file: this.file, ...this.place }));
    this.draw();
  }

  /** After an edit, which has been checked and can only have mended. Its failure is not the edit's. */
  async recheck() {
    if (this.found.length > 0) await this.fetch().catch(console.warn);
  }

  /**
   * Takes the editor's side: its `fields`, unless it shows the text; whether it is `locked`;
   * `reveal(finding)`, and `refresh()` for after a mend.
   */
  serve(editor) {
    this.editor = editor;
    this.draw();
  }

  problemAt(row, field) {
    return this.found.find(({ finding }) => finding.row === row && finding.field === field)?.finding
      .problem;
  }

  revealAsked() {
    const { finding } = this.found.find((each) => each.asked || this.blocked) ?? {};
    if (finding && this.canReveal(finding)) this.editor.reveal(finding);
  }

  canReveal({ problem, field }) {
    const { fields } = this.editor;
    if (!fields) return problem.file === this.file;
    return paths(fields).includes(field);
  }

  draw() {
    if (!this.editor) return;
    const more = this.total - this.found.length;
    this.element.hidden = this.found.length === 0;
    put(
      this.element,
      this.found.map((each) => this.line(each)),
      more > 0 && h("p", `And ${more} more.`),
    );
  }

  line({ finding, times }) {
    const { problem, field, unknown } = finding;
    const { fields, locked, reveal } = this.editor;
    const place = `${problem.file}:${problem.line}:${problem.column}`;
    const offer = (label, action, about) =>
      button(label, action, "quiet", { ariaLabel: `${label} ${about}` });
    return h(
      "div.finding",
      h("span.grow", `${place}: ${problem.message}`, times > 1 && ` (${times} times)`),
      this.canReveal(finding) && offer("Show", () => reveal(finding), place),
      fields &&
        unknown &&
        !locked && [
          offer("Rename…", () => this.rename(finding, times), field),
          offer("Remove…", () => this.remove(finding, times), field),
        ],
      (fields || problem.file !== this.file) && sourceLink(problem.file, problem),
    );
  }

  rename({ row, field }, times) {
    const names = paths(this.editor.fields).map((path) => h("option", path));
    const none = h("option", { value: "" }, "Choose a field");
    const choice = h("select", { ariaLabel: "New name" }, none, names);
    const action = () => {
      if (!choice.value) throw new Error("Choose the field that is to have the value.");
      return this.mend(field, choice.value, `Renamed ${field} to ${choice.value}.`);
    };
    return ask(`Rename ${field}${row && ` in ${count(times, "row")}`}`, choice, [
      { label: "Rename", tone: "primary", action },
    ]);
  }

  remove({ row, field }, times) {
    const action = () => this.mend(field, "", `Removed ${field}.`);
    return ask(
      `Remove ${field}${row && ` from ${count(times, "row")}`}?`,
      h("p", "The type has no such field, so the game does not read it."),
      [{ label: "Remove", tone: "danger", action }],
    );
  }

  async mend(field, name, done) {
    const { file } = this;
    await inTurn(async () => {
      // The mend goes by the field's name, so it holds for the file as it is now.
      await this.fetch();
      await post("/api/source/field", { file }, { revision: this.revision, field, name });
    });
    toast(done);
    await this.editor.refresh();
  }
}
