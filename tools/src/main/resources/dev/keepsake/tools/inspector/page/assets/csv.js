// A table to a spreadsheet and back.
import { ask, toast } from "../actions.js";
import { post, request } from "../api.js";
import { badge, grid, h, row } from "../dom.js";
import { count } from "../format.js";
import { inTurn } from "./turns.js";

export async function exportCsv(file) {
  const response = await inTurn(() => request("/api/table/csv", { file }));
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: file.replace(/^.*\//, "").replace(/\.\w+$/, ".csv") }).click();
  URL.revokeObjectURL(href);
}

/** What would be lost comes first. */
function changes({ added, changed, removed, counts }) {
  const cell = (text) => text || h("small", "not set");
  const lines = [
    ...removed.map((id) => row(id, badge("Removed", "bad"), "", "")),
    ...changed.map((each) =>
      row(each.row, each.field, cell(each.before), h("b", cell(each.after))),
    ),
    ...added.map((id) => row(id, badge("Added", "good"), "", "")),
  ];
  const more = counts.removed + counts.cells + counts.added - lines.length;
  return [
    lines.length > 0 && grid(["Row", "Change", "In the table", "In the CSV"], h("tbody", lines)),
    more > 0 && h("p.hint", `And ${count(more, "more change")}.`),
  ];
}

/** Shows what the import would do, and then does exactly that or nothing. */
export async function importCsv(file, chosen, refresh) {
  const { name } = chosen;
  const csv = new Blob([await chosen.arrayBuffer()]);
  const preview = await inTurn(() => post("/api/table/preview", { file, name }, csv));
  const { added, changed, removed, reordered } = preview.counts;
  await refresh();
  if (added + changed + removed === 0 && !reordered) {
    return toast(`The table already has what ${name} has.`);
  }
  async function action() {
    await inTurn(() => post("/api/table/csv", { file, name, revision: preview.revision }, csv));
    const order = reordered ? ", and reordered the rows" : "";
    toast(`Added ${added}, changed ${changed}, removed ${removed}${order}.`);
    await refresh();
  }
  const summary = `This adds ${count(added, "row")}, changes ${changed} and removes ${removed}.`;
  const body = h(
    "div.preview",
    h("p", summary, reordered && " The order changes."),
    changes(preview),
  );
  return ask(`Import ${name}?`, body, [{ label: "Import", tone: "primary", action }]);
}
