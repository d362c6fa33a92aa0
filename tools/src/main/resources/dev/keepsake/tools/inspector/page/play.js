// The game's name and mode in the top bar, and what becomes of tuning when play stops.
import { ask, button, toast } from "./actions.js";
import { get, poll, post } from "./api.js";
import { badge, grid, h, put, row } from "./dom.js";
import * as format from "./format.js";
import { current, redraw } from "./route.js";

const redrawEditors = () => ["assets", "tables"].includes(current().page) && redraw();

export async function offerToKeepTuning() {
  // A game with no folder of assets refuses, and has no tuning.
  const changes = await get("/api/tuning").catch(() => []);
  if (changes.length === 0 || document.querySelector("dialog .tuning")) return;
  const settle = (keep) => async () => {
    await post("/api/tuning", {}, { keep });
    toast(`${keep ? "Kept" : "Discarded"} ${format.count(changes.length, "change")}.`);
    redrawEditors();
  };
  const rows = changes.map((c) =>
    row(c.file, c.field, format.value(c.before), h("b", format.value(c.after))),
  );
  await ask(
    "Keep the changes made in play?",
    h("div.tuning", grid(["Asset", "Field", "In the file", "Tuned to"], h("tbody", rows))),
    [
      { label: "Discard", action: settle(false) },
      { label: "Keep", tone: "primary", action: settle(true) },
    ],
    "Later",
  );
}

export function showGame(holder, status) {
  const name = status.game?.split(/[\\/]/).pop();
  const title = h("span.name", { title: status.game ?? "" }, name ?? "No game");
  document.title = name ? `${name} – Keepsake` : "Keepsake";
  put(holder, title);
  if (!status.mode) return;

  let shown;
  async function check() {
    const { mode } = await get("/api/status");
    if (mode === shown) return;
    const play = mode !== "play";
    const toggle = button(play ? "Start play" : "Stop play", async () => {
      await post("/api/live/mode", {}, { play });
      await check();
    });
    const focused = holder.contains(document.activeElement);
    put(holder, title, play ? badge("Editing") : badge("Playing", "good"), toggle);
    if (focused) toggle.focus();
    if (shown) redrawEditors();
    shown = mode;
    if (play) offerToKeepTuning();
  }
  poll(new AbortController().signal, 500, check, () => {
    shown = null;
    put(holder, title, badge("Disconnected", "bad"));
  });
}
