// One line of the record editor.
import { button } from "../actions.js";
import { badge, h, put, setText } from "../dom.js";
import { control } from "./controls.js";
import { same } from "./values.js";

const CONTROLS = "input, select, textarea, button";

export class FieldLine {
  editor = h("fieldset");
  state = h("div.state");
  error = h("small.error", { role: "status" });

  constructor(field, path, changed) {
    Object.assign(this, { field, path, changed });
    const live = field.live && badge("live", "good");
    const label = h("div.label", h("span", field.name), h("small", field.type), live);
    this.element = h("div.field", label, h("div", this.editor, this.error), this.state);
    this.element.dataset.path = path;
  }

  /**
   * Redraws only what differs, so that typing goes on and a click finds its button. The mark is
   * { state, text, tone, undo }, and its undo is { label, title, action }.
   */
  show({ value, enabled, error = "", mark }) {
    this.editor.disabled = !enabled;
    setText(this.error, error);
    if (!same(value, this.held)) this.draw(value);
    if (JSON.stringify(mark) === this.marked) return;
    this.marked = JSON.stringify(mark);
    const { state, text, tone, undo } = mark;
    const act = async () => {
      await undo.action();
      this.focus();
    };
    this.element.dataset.state = state;
    put(
      this.state,
      tone ? badge(text, tone) : h("small", text),
      undo &&
        button(undo.label, act, "quiet", {
          title: undo.title,
          ariaLabel: `${undo.label} ${this.path}`,
        }),
    );
  }

  draw(value) {
    const focused = this.editor.contains(document.activeElement) && document.activeElement;
    const change = (next) => {
      // Leaving a box reports its text again, though that may have been saved since.
      if (!same(next, this.held)) this.changed((this.held = next));
    };
    this.held = value;
    put(this.editor, control(this.field, this.path, value, change));
    if (focused) this.focus(focused.ariaLabel);
  }

  focus(label) {
    const controls = [...this.editor.querySelectorAll(CONTROLS)];
    (controls.find((each) => each.ariaLabel === label) ?? controls[0]).focus();
  }
}
