// The game's records or tables, beside the editor of the chosen one.
import { button, reloadFiles } from "../actions.js";
import { get } from "../api.js";
import { choose, empty, failure, fill, h, needsGame, put, searchBox } from "../dom.js";
import { remember } from "../route.js";
import { Findings } from "./findings.js";
import { recordEditor } from "./record.js";
import { sourceEditor } from "./source.js";
import { tableEditor } from "./table.js";
import { inTurn } from "./turns.js";

const LISTED = 500;
const KINDS = {
  record: {
    page: "assets",
    editor: recordEditor,
    none: ["No data assets", "Put .aedata files anywhere below the game's folder."],
  },
  table: {
    page: "tables",
    editor: tableEditor,
    none: ["No data tables", "Put .aetable files anywhere below the game's folder."],
  },
};

export async function assetsPage(kind, { status, params, signal }) {
  if (!status.game) return needsGame();
  const { page, editor, none } = KINDS[kind];
  const all = await inTurn(() => get("/api/assets"));
  const files = all.filter((asset) => asset.kind === kind).map((asset) => asset.file);
  const detail = h("section.detail", empty(...none));
  const list = h("div.items");
  let chosen, leaving;
  signal.addEventListener("abort", () => leaving?.abort());

  /** The link that led here may ask for the text, and for a place in it. */
  function open(file, link = new URLSearchParams()) {
    chosen = file;
    leaving?.abort();
    const own = (leaving = new AbortController()).signal;
    const place = link.has("line") && { line: link.get("line"), column: link.get("column") };
    const findings = new Findings(file, place);
    async function show() {
      await inTurn(() => findings.fetch());
      const asText = link.has("source") || findings.blocked || !files.includes(file);
      if (own.aborted) return null;
      remember(page, { file, ...(asText && { source: "" }) });
      return (asText ? sourceEditor : editor)(file, findings, own);
    }
    const broken = (error) =>
      error.busy ? Promise.reject(error) : [h("header.head", h("h1", file)), failure(error)];
    remember(page, { file });
    fill(detail, () => show().catch(broken));
  }

  function item(file) {
    const [, folder, name] = file.match(/^(.*\/)?(.*)\.\w+$/s);
    const element = h(
      "button.item",
      { type: "button", title: file, ariaCurrent: file === chosen ? "true" : null },
      h("span.path", h("small", folder), h("b", name)),
    );
    element.onclick = () => {
      choose(list, element);
      open(file);
    };
    return element;
  }

  function showList() {
    const found = files.filter((file) => file.toLowerCase().includes(filter.value.toLowerCase()));
    put(
      list,
      found.slice(0, LISTED).map(item),
      found.length > LISTED && h("p.hint", `${found.length - LISTED} more. Filter to find one.`),
    );
  }

  const filter = searchBox("Filter by path", { oninput: showList });
  const first = params.get("file") ?? files[0];
  if (first && !signal.aborted) open(first, params);
  showList();
  const reload = button(
    status.mode ? "Reload scripts and assets" : "Reload from disk",
    reloadFiles,
  );
  return h(
    "div.split",
    h("aside.narrow", h("div.filters", filter), list, h("footer", reload)),
    detail,
    h(
      "datalist",
      { id: "asset-files" },
      all.map(({ file }) => h("option", { value: file })),
    ),
  );
}
