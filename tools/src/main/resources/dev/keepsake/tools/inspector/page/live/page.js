// A running game's entities, variables and screens; or the games that can be attached to.
import { get, poll } from "../api.js";
import { empty, failure, h, put } from "../dom.js";
import { attachTo } from "../home.js";
import { tabs } from "../tabs.js";
import { tree } from "../tree.js";
import { entities } from "./entities.js";
import { screens } from "./screens.js";
import { threads } from "./threads.js";

function attach(signal) {
  const holder = h("section.detail");
  let shown;
  async function list() {
    const games = await get("/api/games");
    if (JSON.stringify(games) === shown) return;
    shown = JSON.stringify(games);
    const links = games.map(({ game, pid, address }) =>
      h("a.attach", { href: attachTo(address) }, h("b", game), h("small", `process ${pid}`)),
    );
    const how = [
      "Start one with ",
      h("code", "keepsake run GAME --serve"),
      ", or call ",
      h("code", "ToolsEndpoint.open(game)"),
      ".",
    ];
    put(
      holder,
      games.length > 0
        ? empty("Attach to a running game", ...links)
        : empty("No game is running", how, "It will appear here."),
    );
  }
  poll(signal, 1000, list, (error) => put(holder, failure(error)));
  return holder;
}

async function variables(signal) {
  const source = { children: (at, offset) => get("/api/live/tree", { at, offset }) };
  const root = await tree(source, (offset) => source.children("", offset));
  const problem = h("div");
  const refresh = () => root.refresh().then(() => put(problem));
  poll(signal, 500, refresh, (error) => put(problem, failure(error)));
  return [problem, h("div.scroll", root.list)];
}

export function livePage({ status, signal }) {
  if (!status.mode) return attach(signal);
  const panels = { "Named values": entities, Variables: variables, Threads: threads };
  return h("div.split", h("section.detail", tabs(panels, signal)), screens(signal));
}
