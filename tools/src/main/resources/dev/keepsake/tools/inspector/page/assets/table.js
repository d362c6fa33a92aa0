// The editor of one table. Each edit is written at once, and can be undone.
import { ask, button, fileButton, refused, toast } from "../actions.js";
import { get, post } from "../api.js";
import { badge, debounce, failure, h, put, searchBox } from "../dom.js";
import { count } from "../format.js";
import { exportCsv, importCsv } from "./csv.js";
import { staleNotice } from "./findings.js";
import { Sheet } from "./sheet.js";
import { shortcut } from "./shortcuts.js";
import { sourceLink } from "./source.js";
import { inTurn } from "./turns.js";

class TableEditor {
  summary = h("small", { role: "status" });
  /** A refusal is told here, since a dialog would break into the typing of the next cell. */
  notice = h("div");
  filter = searchBox("Filter rows", {
    oninput: debounce(() => this.filtered().catch((error) => this.failed(error))),
  });
  undoer = button("Undo", () => this.undo(false), "plain", { title: "Ctrl+Z", disabled: true });
  redoer = button("Redo", () => this.undo(true), "plain", { title: "Ctrl+Y", disabled: true });
  remover = button("Remove…", () => this.removeRows(), "plain", { disabled: true });

  constructor(file, { fields, defaults, playing, state }, findings, Tabulator, signal) {
    Object.assign(this, { file, fields, defaults, state, findings, signal, editable: !playing });
    this.sheet = new Sheet(this, Tabulator, signal);
  }

  async fetchRows(query) {
    const { file } = this;
    const found = await get("/api/table/rows", { file, filter: this.filter.value, ...query });
    // Later pages leave the revision alone, since the rows above them show the earlier one.
    if (query.page === 0) {
      if (found.state.revision !== this.findings.revision) await this.findings.fetch();
      this.state = found.state;
    }
    return found;
  }

  filtered() {
    // An edit must not reach selected rows that the filter hides.
    this.sheet.selection.clear();
    return this.sheet.load();
  }

  refresh() {
    return this.sheet.load(true);
  }

  /** Loads the rows again only if the file has changed. */
  async catchUp() {
    const changed = await inTurn(async () => {
      const { state } = await get("/api/table", { file: this.file });
      return state.revision !== this.state.revision;
    });
    if (changed) await this.refresh();
  }

  describe() {
    const { total, selection } = this.sheet;
    this.remover.disabled = selection.size === 0;
    this.undoer.disabled = !this.state.canUndo;
    this.redoer.disabled = !this.state.canRedo;
    this.summary.textContent =
      count(total, "row") +
      (selection.size ? `, ${selection.size} selected. An edit to one applies to all.` : "");
  }

  problemAt(id, name) {
    return this.findings.problemAt(id, name);
  }

  targets(id) {
    return this.sheet.selection.has(id) ? [...this.sheet.selection] : [id];
  }

  async reveal({ row, field }) {
    await this.sheet.built;
    if (!this.sheet.rows.has(row)) {
      this.filter.value = row;
      await this.filtered();
    }
    const column = this.fields.findIndex(({ name }) => name === field.split(".")[0]);
    if (this.sheet.rows.has(row) && column >= 0) await this.sheet.focus(row, column);
  }

  /** Must be called in turn. */
  async send(path, body) {
    const { file, state } = this;
    const done = await post(path, { file }, { ...body, revision: state.revision }).catch(
      (error) => {
        if (!error.conflict) throw error;
        this.refresh().catch((failed) => this.failed(failed));
        throw new Error(`${file} has changed on disk, and is now shown as it is there. Try again.`);
      },
    );
    this.state = done.state;
    return done;
  }

  edit(changes) {
    return inTurn(async () => {
      const none = { add: [], remove: [], rows: [], set: {}, revert: [] };
      const { rows } = await this.send("/api/table", { ...none, ...changes });
      await this.findings.recheck();
      this.sheet.update(rows);
      return rows;
    });
  }

  async save(rows, name, value) {
    await this.edit(
      value === undefined ? { rows, revert: [name] } : { rows, set: { [name]: value } },
    );
    if (this.refusedCell === `${rows} ${name}`) put(this.notice);
    toast(`Saved ${name} of ${count(rows.length, "row")}.`);
  }

  /** The notice stays until it is dismissed, or those cells are saved. */
  refused(error, rows, name) {
    if (this.signal.aborted) return refused(error);
    const whose = rows.length === 1 ? rows[0] : count(rows.length, "row");
    this.failed(new Error(`The ${name} of ${whose} was not saved. ${error.message}`));
    this.refusedCell = `${rows} ${name}`;
  }

  failed(error) {
    const note = failure(error);
    note.append(
      " ",
      button("Dismiss", () => put(this.notice), "quiet"),
    );
    put(this.notice, note);
  }

  async undo(redo) {
    const done = await inTurn(
      () =>
        (redo ? this.state.canRedo : this.state.canUndo) && this.send("/api/table/undo", { redo }),
    );
    if (!done) return;
    toast(redo ? "Redone." : "Undone.");
    await this.refresh().catch((error) => this.failed(error));
  }

  async addRow() {
    const box = h("input.wide", { ariaLabel: "Row id", placeholder: "The row's id" });
    let row;
    const action = async () => {
      const id = box.value.trim();
      await this.edit({ add: [id] });
      row = id;
      toast(`Added ${id}.`);
      await this.refresh();
    };
    await ask("Add a row", box, [{ label: "Add", tone: "primary", action }]);
    if (row) await this.reveal({ row, field: this.fields[0]?.name ?? "" });
  }

  removeRows() {
    const remove = [...this.sheet.selection];
    const action = async () => {
      const repeats = await this.edit({ remove, rows: remove });
      const more = repeats.length > 0 ? " A row that repeated an id has taken its place." : "";
      toast(`Removed ${count(remove.length, "row")}.${more}`);
      this.sheet.selection.clear();
      await this.refresh();
    };
    const body = h("p", `${remove.slice(0, 10).join(", ")}${remove.length > 10 ? ", …" : ""}`);
    return ask(`Remove ${count(remove.length, "row")}?`, body, [
      { label: "Remove", tone: "danger", action },
    ]);
  }
}

export async function tableEditor(file, findings, signal) {
  const [table, { TabulatorFull }] = await Promise.all([
    inTurn(() => get("/api/table", { file })),
    import("../tabulator.js"),
  ]);
  const { fields, playing, stale } = table;
  const editor = new TableEditor(file, table, findings, TabulatorFull, signal);
  const failed = (error) => editor.failed(error);
  const refresh = () => editor.refresh().catch(failed);
  findings.serve({ fields, locked: playing, reveal: (finding) => editor.reveal(finding), refresh });
  editor.sheet.load().then(() => findings.revealAsked(), failed);
  addEventListener("focus", () => editor.catchUp().catch(failed), { signal });
  const typing = "input:not([type=checkbox])";
  shortcut("z", ({ shiftKey }) => !playing && editor.undo(shiftKey), signal, typing);
  shortcut("y", () => !playing && editor.undo(true), signal, typing);
  return [
    h(
      "header.head",
      h("h1", file),
      badge(table.type),
      h("span.grow"),
      sourceLink(file),
      button("Export CSV", () => exportCsv(file).then(() => editor.catchUp())),
      !playing &&
        fileButton("Import CSV…", ".csv,.tsv,.txt", (csv) => importCsv(file, csv, refresh)),
    ),
    findings.element,
    stale && staleNotice(),
    playing &&
      h("div.notice.accent", "The game is playing, and tables are read-only until it stops."),
    h(
      "div.toolbar.rows",
      editor.filter,
      editor.summary,
      h("span.grow"),
      !playing && [
        editor.undoer,
        editor.redoer,
        button("Add a row…", () => editor.addRow()),
        editor.remover,
      ],
    ),
    editor.sheet.element,
    editor.notice,
  ];
}
