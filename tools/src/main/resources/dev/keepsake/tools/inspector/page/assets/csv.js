// A table to a spreadsheet and back.
import { ask, toast } from "../actions.js";
import { post, request } from "../api.js";
import { h } from "../dom.js";
import { redraw } from "../route.js";

export async function exportCsv(file) {
  const href = URL.createObjectURL(await (await request("/api/table/csv", { file })).blob());
  h("a", { href, download: file.replace(/^.*\//, "").replace(/\.\w+$/, ".csv") }).click();
  URL.revokeObjectURL(href);
}

export function importCsv(file, revision, csv) {
  async function action() {
    const done = await post("/api/table/csv", { file, revision, name: csv.name }, csv);
    toast(
      `Added ${done.added}, changed ${done.changed}, removed ${done.removed}${done.reordered ? ", and reordered the rows" : ""}.`,
    );
    redraw();
  }
  const body = h("p", "The file decides which rows the table has. Rows that it lacks are removed.");
  return ask(`Import ${csv.name}?`, body, [{ label: "Import", tone: "primary", action }]);
}
