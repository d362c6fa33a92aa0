// A tree of variables whose lines are fetched a batch at a time, as they are opened and scrolled to.
import { failure, h, put, setText, whenSeen } from "./dom.js";
import { bytes } from "./format.js";

/** The lines below one table. */
class Branch {
  list = h("ul", { role: "group" });
  lines = [];
  /** The offset of each batch that has been asked for. */
  offsets = [];
  end = h("li.more", { role: "none" });

  constructor(source, fetch) {
    Object.assign(this, { source, fetch });
    this.list.append(this.end);
  }

  async load(offset) {
    if (!this.offsets.includes(offset)) this.offsets.push(offset);
    const { nodes, more } = await this.fetch(offset);
    nodes.forEach((node, index) => this.place(offset + index, node));
    const next = offset + nodes.length;
    if (!more) {
      this.lines.splice(next).forEach((line) => line.item.remove());
      this.offsets = this.offsets.filter((each) => each <= offset);
      put(this.end, next === 0 && "Nothing here.");
    } else if (!this.offsets.includes(next)) {
      put(
        this.end,
        whenSeen(h("span", "Loading more…"), () => this.show(next)),
      );
    }
  }

  show(offset) {
    return this.load(offset).catch((error) => put(this.end, failure(error)));
  }

  /** A line that still stands for the same thing keeps its focus and what is open below it. */
  place(index, node) {
    const old = this.lines[index];
    if (old?.node.key === node.key && old.node.at === node.at) return old.update(node);
    const line = new Line(this.source, node);
    this.lines[index] = line;
    if (old) old.item.replaceWith(line.item);
    else this.end.before(line.item);
  }

  /** Fetches again the batches that are on the screen. */
  async refresh() {
    for (const [index, offset] of [...this.offsets.entries()]) {
      const last = this.lines[(this.offsets[index + 1] ?? this.lines.length) - 1];
      const top = this.lines[offset]?.item.getBoundingClientRect().top ?? 0;
      const bottom = last?.item.getBoundingClientRect().bottom ?? 0;
      if (this.offsets.includes(offset) && top <= innerHeight && bottom >= 0)
        await this.load(offset);
    }
    for (const line of this.lines) await line.branch?.refresh();
  }
}

class Line {
  constructor(source, node) {
    this.source = source;
    this.text = h("span");
    const link =
      node.link &&
      h(
        "button.link",
        { type: "button", tabIndex: -1, title: "Go to this table" },
        `→ ${node.link}`,
      );
    link?.addEventListener("click", (event) => {
      event.stopPropagation();
      source.follow(node.link);
    });
    const row = h(
      "div.line",
      { onclick: () => getSelection().isCollapsed && this.toggle() },
      h("span.key", node.key),
      node.note !== "" && h("span.note", node.note),
      link,
      this.text,
      node.bytes != null && h("span.size", bytes(node.bytes)),
    );
    this.item = h("li", { role: "treeitem", tabIndex: -1, ariaLabel: node.key }, row);
    this.item.ariaExpanded = node.at ? "false" : null;
    this.item.addEventListener("keydown", (event) => event.target === this.item && this.press(event));
    this.update(node);
  }

  update(node) {
    this.node = node;
    this.text.className = `value ${node.type}`;
    this.text.title = node.text;
    setText(this.text, node.text);
  }

  toggle() {
    if (!this.node.at) return;
    this.branch?.list.remove();
    this.branch = this.branch
      ? null
      : new Branch(this.source, (offset) => this.source.children(this.node.at, offset));
    this.item.ariaExpanded = String(Boolean(this.branch));
    if (this.branch) this.item.append(this.branch.list);
    this.branch?.show(0);
  }

  press(event) {
    const all = [...this.item.closest("[role=tree]").querySelectorAll("[role=treeitem]")];
    const step = (by) => all[all.indexOf(this.item) + by]?.focus();
    const action = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      Home: () => all[0].focus(),
      End: () => all.at(-1).focus(),
      ArrowRight: () => (this.branch ? step(1) : this.toggle()),
      ArrowLeft: () =>
        this.branch ? this.toggle() : this.item.parentElement.closest("[role=treeitem]")?.focus(),
      Enter: () => (this.node.link ? this.source.follow(this.node.link) : this.toggle()),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  }
}

/**
 * Fetches a tree's first lines with `roots(offset)`. The source has `children(at, offset)`, and
 * `follow(path)` if there are links. A lone line starts open.
 */
export async function tree(source, roots) {
  const root = new Branch(source, roots);
  Object.assign(root.list, {
    role: "tree",
    className: "tree",
    tabIndex: 0,
    ariaLabel: "Variables",
  });
  // The tree is one stop for Tab, and the arrows move inside it.
  root.list.addEventListener("focusin", ({ target }) => {
    root.list.tabIndex = -1;
    if (target === root.list && target.matches(":focus-visible")) root.lines[0]?.item.focus();
  });
  root.list.addEventListener("focusout", () => (root.list.tabIndex = 0));
  await root.load(0);
  if (root.lines.length === 1) root.lines[0].toggle();
  return root;
}
