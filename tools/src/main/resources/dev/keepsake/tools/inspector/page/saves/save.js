// One save: its header, and a tab for each way of looking at it.
import { get, post } from "../api.js";
import { badge, failure, h } from "../dom.js";
import * as format from "../format.js";
import { tabs } from "../tabs.js";
import { compare } from "./compare.js";
import { generations } from "./generations.js";
import { loadReport } from "./report.js";
import { treemap } from "./treemap.js";
import { variables } from "./variables.js";

function facts({ header, size, tables, fixups }) {
  const pairs = [
    ["Saved", format.time(header.time)],
    ["Map", header.map ?? "none"],
    ["Played", format.duration(header.playSeconds)],
    ["Version", header.version],
    ["Size", format.bytes(size)],
    ["Tables", tables.toLocaleString("en")],
    ["Fixups", fixups.length],
    ...Object.entries(header.metadata)
      .filter(([name]) => name !== "display_name")
      .map(([name, value]) => [name, format.value(value)]),
  ];
  return h(
    "dl.facts",
    pairs.map(([name, text]) => h("div", h("dt", name), h("dd", { title: text }, text))),
  );
}

function show(title, origin, save, { status }, more = {}) {
  const panels = {
    Variables: () => variables(save),
    Sizes: () => treemap(save),
    Compare: () => compare(save),
    "Load report": () => loadReport(save, status),
    ...more,
  };
  return [
    h("header.head", h("h1", title), badge(save.header.kind), origin),
    facts(save),
    tabs(panels),
  ];
}

export async function showSlot(slot, generation, context) {
  const history = { Generations: () => generations(slot, context) };
  const origin = generation > 0 && badge(`Generation ${generation}`, "warn");
  try {
    const save = { ...(await get("/api/save", { slot, generation })), slot, generation };
    return show(save.header.name || slot, origin, save, context, history);
  } catch (error) {
    return [h("header.head", h("h1", slot), origin), failure(error), tabs(history)];
  }
}

export async function showUpload(file, context) {
  try {
    return show(
      file.name,
      badge("Opened from a file", "accent"),
      await post("/api/save", {}, file),
      context,
    );
  } catch (error) {
    return [h("header.head", h("h1", file.name)), failure(error)];
  }
}
