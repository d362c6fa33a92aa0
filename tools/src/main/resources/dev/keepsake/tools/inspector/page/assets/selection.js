// The selected rows of a table. They go by id, so they outlast scrolling, sorting and reloading.
import { h } from "../dom.js";

export class Selection extends Set {
  /** `loaded()` gives the ids of the loaded rows in order, and `changed()` hears of each click. */
  constructor(loaded, changed) {
    super();
    Object.assign(this, { loaded, changed });
    this.all = h("input", {
      type: "checkbox",
      ariaLabel: "Select the loaded rows",
      onclick: ({ target }) => this.mark(target.checked ? loaded() : [...this], target.checked),
    });
  }

  /** A row's checkbox. With Shift it reaches back to the one that was clicked before. */
  tick(id) {
    const onclick = ({ target, shiftKey }) => {
      const ids = this.loaded();
      const anchor = shiftKey && ids.includes(this.anchor) ? this.anchor : id;
      const [first, last] = [ids.indexOf(anchor), ids.indexOf(id)].sort((a, b) => a - b);
      this.anchor = id;
      this.mark(ids.slice(first, last + 1), target.checked);
    };
    const element = h("input", { type: "checkbox", ariaLabel: `Select ${id}`, onclick });
    const paint = () => (element.checked = this.has(id));
    paint();
    return { element, paint };
  }

  mark(ids, selected) {
    ids.forEach((id) => (selected ? this.add(id) : this.delete(id)));
    this.changed();
  }

  paint() {
    this.all.checked = this.size > 0 && this.loaded().every((id) => this.has(id));
    this.all.indeterminate = this.size > 0 && !this.all.checked;
  }
}
