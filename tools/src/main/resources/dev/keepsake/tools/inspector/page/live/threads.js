// The running game's threads, and where each waits.
import { get, poll } from "../api.js";
import { empty, failure, h, put } from "../dom.js";

function row({ state, calls }) {
  return h(
    "tr",
    h(
      "td.mono",
      calls.map((call) => h("div", call)),
    ),
    h("td", state),
  );
}

export function threads(signal) {
  const holder = h("div.scroll");
  let shown;
  async function refresh() {
    const all = await get("/api/live/threads");
    if (JSON.stringify(all) === shown) return;
    shown = JSON.stringify(all);
    const head = h("thead", h("tr", h("th", "Calls, innermost first"), h("th", "State")));
    put(
      holder,
      all.length > 0
        ? h("table.list", head, h("tbody", all.map(row)))
        : empty("No thread is running", "GameThread, MapThread and RealTimeThread start one."),
    );
  }
  poll(signal, 500, refresh, (error) => {
    shown = undefined;
    put(holder, failure(error));
  });
  return holder;
}
