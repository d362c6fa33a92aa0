// The grid of a table. The server sorts and filters, and sends rows as they are scrolled to.
import { h, whenSeen } from "../dom.js";
import { Cell } from "./cells.js";
import { Selection } from "./selection.js";
import { inTurn } from "./turns.js";

const WIDTHS = { bool: 110, int: 100, float: 100, enum: 120, color: 130 };
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ROW_HEIGHT = 31;

/** A button, so that the keyboard can sort too. */
const heading = (name, type) => h("button.heading", { type: "button" }, name, h("small", type));

export class Sheet {
  /** The loaded rows by id, in order. */
  rows = new Map();
  /** The cells and the checkbox of each row that has been drawn, by id and then by column. */
  drawn = new Map();
  selection = new Selection(
    () => [...this.rows.keys()],
    () => this.paint(),
  );
  order = { sort: "", direction: "" };
  loadedPages = 0;

  /** Besides what a Cell needs, the table gives `fields`, `fetchRows`, `describe` and `failed`. */
  constructor(table, Tabulator, signal) {
    Object.assign(this, { table, signal });
    const holder = h("div");
    this.element = h("div.sheet", { onkeydown: (event) => this.move(event) }, holder);
    // Tabulator measures its element, which must be in the page by then.
    this.built = new Promise((built) =>
      whenSeen(this.element, () => this.build(Tabulator, holder, built)),
    );
  }

  build(Tabulator, holder, built) {
    const grid = (this.grid = new Tabulator(holder, {
      height: "100%",
      rowHeight: ROW_HEIGHT - 1, // Less its border.
      layout: "fitColumns",
      columns: this.columns(),
      columnDefaults: { headerSort: false },
      selectableRows: false,
      keybindings: false,
      placeholder: "No rows",
    }));
    grid.on("tableBuilt", built);
    grid.on("scrollVertical", (top) => this.scrolled(top));
    // Drawing takes the rows out of the page, and the focus with them.
    let focused;
    grid.on("renderStarted", () => (focused = document.activeElement));
    grid.on(
      "renderComplete",
      () => holder.contains(focused) && focused.focus({ preventScroll: true }),
    );
    this.signal.addEventListener("abort", () => {
      Cell.editing?.close(true);
      grid.destroy();
    });
  }

  columns() {
    const { fields, editable } = this.table;
    const formatter = (column, make) => (place) => {
      const { id } = place.getData();
      if (!this.drawn.has(id)) this.drawn.set(id, new Map());
      const cells = this.drawn.get(id);
      if (!cells.has(column)) cells.set(column, make(this.rows.get(id)));
      return cells.get(column).element;
    };
    // Tabulator reads a dot in a name as a path, so the columns go by position.
    const column = (field, index) => ({
      field: `c${index}`,
      titleFormatter: () => heading(field.name, field.type),
      headerClick: (event, header) => this.sortBy(field.name, header),
      formatter: formatter(index, (row) => new Cell(this.table, row, field)),
      minWidth: Math.max(WIDTHS[field.type] ?? 160, 50 + 9 * field.name.length),
      widthGrow: WIDTHS[field.type] ? 1 : 2,
      hozAlign: ["int", "float"].includes(field.type) ? "right" : "left",
    });
    const id = {
      field: "id",
      titleFormatter: () => heading("id", "row"),
      headerClick: (event, header) => this.sortBy("#id", header),
      formatter: (place) => h("b", place.getValue()),
      minWidth: 140,
    };
    const tick = {
      titleFormatter: () => this.selection.all,
      formatter: formatter("tick", (row) => this.selection.tick(row.id)),
      width: 40,
      resizable: false,
    };
    return [...(editable ? [tick] : []), id, ...fields.map(column)];
  }

  sortBy(name, header) {
    const { sort, direction } = this.order;
    const next = sort !== name ? "asc" : direction === "asc" ? "desc" : "";
    this.order = { sort: next && name, direction: next };
    for (const each of this.grid.getColumns()) {
      const sorted = next && each.getField() === header.getField();
      each.getElement().ariaSort = sorted ? `${next}ending` : "none";
    }
    this.load().catch((error) => this.table.failed(error));
  }

  /** Starts over from the first row, or with `inPlace` renews the rows that are loaded. */
  async load(inPlace = false) {
    await this.built;
    Cell.editing?.close(true);
    return inTurn(async () => {
      const wanted = inPlace ? this.loadedPages : 1;
      const rows = await this.fetch(0);
      while (this.loadedPages < Math.min(wanted, this.pages)) {
        rows.push(...(await this.fetch(this.loadedPages)));
      }
      if (this.signal.aborted) return;
      // A row keeps its cells, so that the focus and an open box stay where they are.
      const renewed = (row) => Object.assign(this.rows.get(row.id) ?? {}, row);
      this.rows = new Map(rows.map((row) => [row.id, renewed(row)]));
      for (const id of this.drawn.keys()) if (!this.rows.has(id)) this.drawn.delete(id);
      for (const id of this.selection) if (inPlace && !this.rows.has(id)) this.selection.delete(id);
      const focused = document.activeElement;
      const ids = rows.map(({ id }) => ({ id }));
      await (inPlace ? this.grid.replaceData(ids) : this.grid.setData(ids));
      if (this.element.contains(focused)) focused.focus({ preventScroll: true });
      this.paint();
    });
  }

  async fetch(page) {
    const { rows, total, pages } = await this.table.fetchRows({ ...this.order, page });
    Object.assign(this, { total, pages, loadedPages: page + 1 });
    return rows;
  }

  scrolled(top) {
    if (Cell.editing && !Cell.editing.element.isConnected) Cell.editing.close(true);
    const page = this.loadedPages;
    const nearTheEnd = top + 3 * this.element.clientHeight > this.rows.size * ROW_HEIGHT;
    if (!nearTheEnd || page >= this.pages || this.extending) return;
    this.extending = inTurn(async () => {
      if (page !== this.loadedPages) return;
      const rows = (await this.fetch(page)).filter(({ id }) => !this.rows.has(id));
      if (this.signal.aborted) return;
      rows.forEach((row) => this.rows.set(row.id, row));
      await this.grid.addData(rows.map(({ id }) => ({ id })));
      this.paint();
    })
      .catch((error) => this.table.failed(error))
      .finally(() => (this.extending = null));
  }

  update(rows) {
    rows.forEach((row) => Object.assign(this.rows.get(row.id) ?? {}, row));
    this.paint();
  }

  paint() {
    this.drawn.forEach((cells) => cells.forEach((cell) => cell.paint()));
    this.selection.paint();
    this.table.describe();
  }

  /** Brings a loaded row into view, and puts the focus on one of its cells. */
  async focus(id, column) {
    const cell = () => this.drawn.get(id)?.get(column)?.element;
    if (!cell()?.isConnected) await this.grid.scrollToRow(id, "center");
    cell().focus({ preventScroll: true });
    cell().scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  move(event) {
    if (!ARROWS[event.key] || event.altKey || !event.target.matches(".cell")) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    const [id, cells] = [...this.drawn].find(([, each]) =>
      [...each.values()].some((cell) => cell.element === event.target),
    );
    const column = [...cells].find(([, cell]) => cell.element === event.target)[0] + right;
    const ids = [...this.rows.keys()];
    const next = ids[ids.indexOf(id) + down];
    if (next !== undefined && this.table.fields[column]) this.focus(next, column);
  }
}
