// A cell of the table editor: how it looks, and how it is edited.
import { ask } from "../actions.js";
import { h, put } from "../dom.js";
import * as format from "../format.js";
import { control } from "./controls.js";

const COMPOUND = ["list", "struct", "vector"];

export class Cell {
  /** The cell whose box is open, if any. */
  static editing;

  element = h("div.cell", {
    tabIndex: 0,
    onclick: () => this.open(true),
    onkeydown: (event) => this.pressed(event),
  });

  /**
   * The table gives `editable`, `defaults`, `problemAt(id, name)`, `targets(id)`,
   * `save(ids, name, value)`, for which no value means the default, and `refused(error, ids, name)`.
   */
  constructor(table, row, field) {
    Object.assign(this, { table, row, field });
    this.paint();
  }

  get value() {
    return this.row.values[this.field.name];
  }

  get isSet() {
    return this.row.own.includes(this.field.name);
  }

  get problem() {
    return this.table.problemAt(this.row.id, this.field.name);
  }

  paint() {
    if (Cell.editing === this) return;
    const { element, value, isSet, problem } = this;
    const swatch = this.field.type === "color" && h("span.swatch");
    if (swatch) swatch.style.background = value;
    element.classList.toggle("faulty", Boolean(problem));
    element.title = problem?.message ?? (isSet ? format.value(value) : "The default");
    put(element, h(isSet ? "span" : "span.unset", swatch, format.value(value)));
  }

  pressed(event) {
    const { key, target } = event;
    if (target !== this.element || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    if (key === "Delete" || key === "Backspace") {
      if (this.table.editable) this.save(undefined);
    } else if (key === "Enter" || key === "F2") {
      event.preventDefault();
      this.open(false);
    } else if ([...key].length === 1 && event.altKey === event.ctrlKey && !this.needsDialog) {
      // The key then types into the box, which has taken the focus. AltGr is Ctrl with Alt.
      this.open(false);
    }
  }

  get needsDialog() {
    return COMPOUND.includes(this.field.type) || /[\r\n]/.test(this.value);
  }

  save(value) {
    const { table, row, field } = this;
    const ids = table.targets(row.id);
    table.save(ids, field.name, value).catch((error) => table.refused(error, ids, field.name));
  }

  open(byMouse) {
    if (!this.table.editable || Cell.editing === this) return;
    Cell.editing?.close(true);
    if (this.needsDialog) return this.openDialog();
    const input = (this.input = this.box());
    Cell.editing = this;
    this.touched = false;
    input.ariaLabel = this.field.name;
    input.addEventListener("input", () => (this.touched = true));
    input.addEventListener("keydown", ({ key, isComposing }) => {
      if ((key === "Enter" || key === "Escape") && !isComposing) this.close(key === "Enter");
    });
    // The box is still the active element if only the window was left, or the grid was redrawn.
    input.addEventListener("blur", () =>
      queueMicrotask(
        () => this.input === input && document.activeElement !== input && this.close(true),
      ),
    );
    this.element.tabIndex = -1;
    put(this.element, input);
    input.focus();
    if (input.tagName === "INPUT") return input.select();
    if (byMouse) {
      input.addEventListener("change", () => this.close(true));
      input.showPicker?.();
    }
  }

  /** Only what was typed or chosen is saved. Nothing gives the default, as in a CSV file. */
  close(keep) {
    if (Cell.editing !== this) return;
    const text = this.input.value;
    Cell.editing = null;
    this.element.tabIndex = 0;
    if (document.activeElement === this.input) this.element.focus();
    this.paint();
    if (!keep || !this.touched) return;
    this.save(text === "" ? undefined : this.field.type === "bool" ? text === "true" : text);
  }

  box() {
    const { name, type, values } = this.field;
    const words = type === "bool" ? ["true", "false"] : values;
    if (words.length === 0) {
      const input = h("input", { value: this.value, spellcheck: false });
      if (type === "asset") input.setAttribute("list", "asset-files");
      return input;
    }
    const choice = h(
      "select",
      h("option", { value: "" }, `(default: ${this.table.defaults[name]})`),
      words.map((word) => h("option", { value: word }, word)),
    );
    if (this.problem && !this.isSet) choice.selectedIndex = -1;
    else choice.value = this.isSet ? this.value : "";
    return choice;
  }

  openDialog() {
    const { table, row, field } = this;
    const ids = table.targets(row.id);
    let { value } = this;
    const editor = control(field, field.name, value, (next) => (value = next));
    const whose = ids.length === 1 ? row.id : format.count(ids.length, "row");
    return ask(`${field.name} of ${whose}`, editor, [
      { label: "Use the default", action: () => table.save(ids, field.name, undefined) },
      { label: "Save", tone: "primary", action: () => table.save(ids, field.name, value) },
    ]);
  }
}
