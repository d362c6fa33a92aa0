// One save: its header, and a tab for each way of looking at it.
import { button } from "../actions.js";
import { get, post } from "../api.js";
import { badge, failure, h, put } from "../dom.js";
import * as format from "../format.js";
import { tabs } from "../tabs.js";
import { compare } from "./compare.js";
import { followHistory, generations } from "./generations.js";
import { modBadge } from "./mods.js";
import { loadReport } from "./report.js";
import { nameOf } from "./slots.js";
import { treemap } from "./treemap.js";
import { variables } from "./variables.js";

function modsFact({ mods }, context) {
  const chips = h("dd.chips");
  const draw = (present) => put(chips, mods.map((mod) => modBadge(mod, present)));
  draw(null);
  context.mods().then(draw);
  return h("div", h("dt", "Mods"), chips);
}

function facts({ slot, profile, header, size, tables, fixups }, context) {
  const ofGame = [
    ["Map", header.map ?? "none"],
    ["Played", format.duration(header.playSeconds)],
  ];
  const pairs = [
    ...(slot && header.name && header.name !== slot ? [["Slot", slot]] : []),
    ["Saved", format.time(header.time)],
    ...(profile ? [] : ofGame),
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
    header.mods.length > 0 && modsFact(header, context),
  );
}

function show(title, origin, save, context, more = {}) {
  const ofGame = !save.profile;
  const panels = {
    Variables: () => variables(save),
    Sizes: () => treemap(save),
    Compare: (signal) => compare(save, { ...context, signal }),
    ...(ofGame && { "Load report": () => loadReport(save, context.status) }),
    ...more,
  };
  return [
    h("header.head", h("h1", { title }, title), ofGame && badge(save.header.kind), origin),
    facts(save, context),
    tabs(panels, context.signal),
  ];
}

/** Says which generation the save is, as the game saves again and that changes. */
function whichGeneration({ slot, header, generation }, context) {
  const holder = h("div.buttons");
  const current = button("Open the current save", () => context.open(slot), "quiet");
  let shown;
  function draw(number) {
    if (number === shown && holder.hasChildNodes()) return;
    shown = number;
    const text = number === undefined ? "No longer kept" : `Generation ${number}`;
    put(holder, number !== 0 && [badge(text, "warn"), current]);
  }
  draw(generation);
  followHistory(slot, context, ({ generations: all }) =>
    draw(all.find(({ save }) => save.header?.stamp === header.stamp)?.number),
  ).catch(() => draw(generation));
  return holder;
}

export async function showSlot(slot, stamp, context) {
  const history = { Generations: (signal) => generations(slot, { ...context, signal }) };
  try {
    const save = { ...(await get("/api/save", { slot, stamp })), slot };
    const title = save.header.name || nameOf(slot);
    return show(title, whichGeneration(save, context), save, context, history);
  } catch (error) {
    return [h("header.head", h("h1", nameOf(slot))), failure(error), tabs(history, context.signal)];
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
