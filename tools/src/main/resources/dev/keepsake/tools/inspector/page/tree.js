// A tree of variables whose lines are fetched a batch at a time, as they are opened and scrolled to.
import { arrange, failure, h, put, setText, whenSeen } from "./dom.js";
import { bytes } from "./format.js";

/** The lines below one table. */
class Branch {
  list = h("ul", { role: "group" });
  /** By offset, the nodes of each batch that has been asked for. */
  batches = new Map([[0, []]]);
  /** By id. An open line stays here while its key is gone, and so is open when that returns. */
  lines = new Map();
  end = h("li.more", { role: "none" });

  constructor(source, fetch) {
    Object.assign(this, { source, fetch });
    this.list.append(this.end);
  }

  async load(offset) {
    const { nodes, more } = await this.fetch(offset);
    if (!this.batches.has(offset)) return;
    nodes.forEach((node, index) => (node.id ??= offset + index));
    this.batches.set(offset, nodes);
    const next = offset + nodes.length;
    if (!more) {
      for (const each of this.batches.keys()) if (each > offset) this.batches.delete(each);
      put(this.end, next === 0 && "Nothing here.");
    } else if (!this.batches.has(next) && !this.end.querySelector("span")) {
      put(
        this.end,
        whenSeen(h("span", "Loading more…"), () => this.show(next)),
      );
    }
    this.place(nodes);
  }

  show(offset) {
    this.batches.set(offset, []);
    put(this.end);
    return this.load(offset).catch((error) => put(this.end, failure(error)));
  }

  /** A line that stands for the same key keeps its focus and what is open below it. */
  place(fresh) {
    for (const node of fresh) {
      if (!this.lines.has(node.id)) this.lines.set(node.id, new Line(this.source, node));
      this.lines.get(node.id).update(node);
    }
    const ids = new Set([...this.batches.values()].flat().map((node) => node.id));
    for (const [id, line] of this.lines) if (!ids.has(id) && !line.branch) this.lines.delete(id);
    arrange(this.list, [...[...ids].map((id) => this.lines.get(id).item), this.end]);
  }

  /** Fetches again the batches that are on the screen. */
  async refresh() {
    const edge = (node) => this.lines.get(node.id).item.getBoundingClientRect();
    for (const [offset, nodes] of this.batches) {
      if (nodes.length === 0 || (edge(nodes[0]).top <= innerHeight && edge(nodes.at(-1)).bottom >= 0))
        await this.load(offset);
    }
    for (const { branch } of this.lines.values()) {
      if (branch?.list.isConnected) await branch.refresh();
    }
  }
}

class Line {
  key = h("span.key");
  note = h("span.note");
  text = h("span");

  constructor(source, node) {
    this.source = source;
    const link =
      node.link &&
      h(
        "button.link",
        { type: "button", tabIndex: -1, disabled: !source.follow, title: "Go to this table" },
        `→ ${node.link}`,
      );
    link?.addEventListener("click", (event) => {
      event.stopPropagation();
      source.follow(node.link);
    });
    const row = h(
      "div.line",
      { onclick: () => getSelection().isCollapsed && this.toggle() },
      this.key,
      this.note,
      link,
      this.text,
      node.bytes != null && h("span.size", bytes(node.bytes)),
    );
    const onkeydown = (event) => event.target === this.item && this.press(event);
    this.item = h("li", { role: "treeitem", tabIndex: -1, onkeydown }, row);
  }

  update(node) {
    this.node = node;
    this.item.ariaLabel = this.key.title = node.key;
    this.text.className = `value ${node.type}`;
    this.text.title = node.type === "piece" ? "" : node.text;
    setText(this.key, node.key);
    setText(this.note, node.note);
    setText(this.text, node.text);
    this.unfold();
  }

  /** A table that is emptied for a while is still open afterwards. */
  unfold() {
    const open = Boolean(this.node.at && this.branch);
    this.item.ariaExpanded = this.node.at ? String(open) : null;
    arrange(this.item, [this.item.firstChild, ...(open ? [this.branch.list] : [])]);
  }

  toggle() {
    const { at } = this.node;
    if (!at) return;
    this.branch = this.branch
      ? null
      : new Branch(this.source, (offset) => this.source.children(at, offset));
    this.unfold();
    this.branch?.show(0);
  }

  press(event) {
    const all = [...this.item.closest("[role=tree]").querySelectorAll("[role=treeitem]")];
    const step = (by) => all[all.indexOf(this.item) + by]?.focus();
    const open = this.item.ariaExpanded === "true";
    const link = this.source.follow && this.node.link;
    const action = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      Home: () => all[0].focus(),
      End: () => all.at(-1).focus(),
      ArrowRight: () => (open ? step(1) : this.toggle()),
      ArrowLeft: () =>
        open ? this.toggle() : this.item.parentElement.closest("[role=treeitem]")?.focus(),
      Enter: () => (link ? this.source.follow(link) : this.toggle()),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  }
}

/**
 * Fetches a tree's first lines with `roots(offset)`. The source has `children(at, offset)`, and
 * `follow(path)` if links can be followed. A lone line starts open.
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
    if (target === root.list && target.matches(":focus-visible")) root.list.querySelector("[role=treeitem]")?.focus();
  });
  root.list.addEventListener("focusout", () => (root.list.tabIndex = 0));
  await root.load(0);
  if (root.lines.size === 1) root.lines.forEach((line) => line.toggle());
  return root;
}
