// The running game's threads, and where each waits.
import { get, poll } from "../api.js";
import { empty, failure, grid, h, put, setText } from "../dom.js";

function call(text) {
  const at = text.lastIndexOf(" at ");
  return h("div", text.slice(0, at), h("small", text.slice(at)));
}

const milliseconds = (time) => `${Math.round(time).toLocaleString("en")} ms`;

function row({ state, calls }, index) {
  const rounded = state.replace(/(?<=(?:game|real) time )[\d.e+]+$/, milliseconds);
  return h("tr", h("td", `${index + 1}`), h("td.mono", calls.map(call)), h("td", rounded));
}

export function threads(signal) {
  const holder = h("div.scroll.threads");
  const now = h("small");
  let shown;
  async function refresh() {
    const { gameTime, threads: all } = await get("/api/live/threads");
    setText(now, ` · game time is ${milliseconds(gameTime)}`);
    if (JSON.stringify(all) === shown) return;
    shown = JSON.stringify(all);
    const titles = ["#", "Calls, innermost first", ["State", now]];
    put(
      holder,
      all.length > 0
        ? grid(titles, h("tbody", all.map(row)))
        : empty("No thread is running", "GameThread, MapThread and RealTimeThread start one."),
    );
  }
  poll(signal, 500, refresh, (error) => {
    shown = undefined;
    put(holder, failure(error));
  });
  return holder;
}
