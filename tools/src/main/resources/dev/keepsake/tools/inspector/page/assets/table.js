// The editor of one table. The server sorts and filters, and sends rows as they are scrolled to.
import { ask, button, fileButton, refused, toast } from "../actions.js";
import { get, post } from "../api.js";
import { badge, debounce, h, searchBox, whenSeen } from "../dom.js";
import { count } from "../format.js";
import { columns, toCells } from "./cells.js";
import { exportCsv, importCsv } from "./csv.js";

export async function tableEditor(file, problem, signal) {
  const [table, { TabulatorFull }] = await Promise.all([
    get("/api/table", { file }),
    import("../tabulator.js"),
  ]);
  const { fields, playing } = table;
  let { revision } = table;
  let grid;
  let matching = table.rows;
  let lastEdit = Promise.resolve();

  /** Edits go one at a time, since each needs the revision that the one before it gave. */
  function edit(changes) {
    const send = async () => {
      const none = { add: [], remove: [], rows: [], set: {}, revert: [] };
      const done = await post("/api/table", { file }, { ...none, ...changes, revision });
      revision = done.revision;
      return done.rows.map(toCells(fields));
    };
    return (lastEdit = lastEdit.then(send, send));
  }

  async function save(row, { name }, value) {
    const targets = new Map(
      (row.isSelected() ? grid.getSelectedRows() : [row]).map((each) => [each.getData().id, each]),
    );
    const change = value === undefined ? { revert: [name] } : { set: { [name]: value } };
    for (const cells of await edit({ rows: [...targets.keys()], ...change })) {
      const target = targets.get(cells.id);
      await target.update(cells);
      // A value may stay the same and yet stop being the default.
      if (!target.getElement().contains(document.activeElement)) target.reformat();
    }
    toast(`Saved ${name} of ${count(targets.size, "row")}.`);
  }

  function addRow() {
    const id = h("input.wide", { ariaLabel: "Row id", placeholder: "The row's id" });
    async function action() {
      const added = await edit({ add: [id.value.trim()], rows: [id.value.trim()] });
      if (grid.getDataCount() < matching) filter.value = added[0].id;
      await grid.setData();
      toast(`Added ${added[0].id}.`);
    }
    return ask("Add a row", id, [{ label: "Add", tone: "primary", action }]);
  }

  function removeRows() {
    const remove = grid.getSelectedData().map((cells) => cells.id);
    const action = () => edit({ remove }).then(() => grid.setData());
    const body = h("p", `${remove.slice(0, 10).join(", ")}${remove.length > 10 ? ", …" : ""}`);
    return ask(`Remove ${count(remove.length, "row")}?`, body, [
      { label: "Remove", tone: "danger", action },
    ]);
  }

  async function fetchRows(url, config, { page, sort: [by] }) {
    const sort = !by ? "" : by.field === "id" ? "#id" : fields[by.field.slice(1)].name;
    const found = await get("/api/table/rows", {
      file,
      page: page - 1,
      filter: filter.value,
      sort,
      direction: by?.dir ?? "",
    });
    matching = found.total;
    describe();
    return { data: found.rows.map(toCells(fields)), last_page: Math.max(1, found.pages) };
  }

  function describe() {
    const selected = grid.getSelectedRows().length;
    remover.disabled = selected === 0;
    summary.textContent =
      count(matching, "row") +
      (selected ? `, ${selected} selected. An edit to one applies to all.` : "");
  }

  const summary = h("small", { role: "status" });
  const filter = searchBox("Filter rows", { oninput: debounce(() => grid.setData()) });
  const remover = button("Remove…", removeRows, "plain", { disabled: true });
  const importer = fileButton("Import CSV…", ".csv,.tsv,.txt", (csv) =>
    importCsv(file, revision, csv),
  );
  const holder = h("div");

  // Tabulator measures its element, which must be in the page by then.
  const frame = whenSeen(h("div.sheet", holder), () => {
    grid = new TabulatorFull(holder, {
      height: "100%",
      layout: "fitColumns",
      columns: columns(fields, !playing, save, refused),
      columnDefaults: { headerSortTristate: true },
      selectableRows: "highlight",
      ajaxURL: "/api/table/rows",
      ajaxRequestFunc: fetchRows,
      progressiveLoad: "scroll",
      sortMode: "remote",
      dataLoader: false,
      placeholder: "No rows",
    });
    grid.on("rowSelectionChanged", describe);
    grid.on("dataLoadError", (error) => (summary.textContent = error.message));
    signal.addEventListener("abort", () => grid.destroy());
  });
  return [
    h(
      "header.head",
      h("h1", file),
      badge(table.type),
      h("span.grow"),
      button("Export CSV", () => exportCsv(file)),
      !playing && importer,
    ),
    problem,
    playing &&
      h("div.notice.accent", "The game is playing, and tables are read-only until it stops."),
    h(
      "div.toolbar",
      filter,
      summary,
      h("span.grow"),
      !playing && [button("Add a row…", addRow), remover],
    ),
    frame,
  ];
}
