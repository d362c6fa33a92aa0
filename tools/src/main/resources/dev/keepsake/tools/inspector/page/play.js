// The game's name and mode in the top bar, and what becomes of tuning when play stops.
import { ask, button, toast } from "./actions.js";
import { get, poll, post } from "./api.js";
import { badge, grid, h, put, row, setText } from "./dom.js";
import * as format from "./format.js";
import { disconnected } from "./home.js";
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
  const connection = document.querySelector("#connection");
  const state = h("span");
  let mode;

  const toggle = button("", async ({ detail: clicks }) => {
    // By the second click of a double click, the button already does the opposite.
    if (clicks > 1) return;
    await post("/api/live/mode", {}, { play: mode !== "play" });
    await check();
  });
  toggle.hidden = true;
  put(holder, title, state, toggle);

  function showState(text, tone) {
    if (state.textContent !== text) put(state, text && badge(text, tone));
  }

  async function check() {
    const now = await get("/api/status");
    put(connection);
    if (!now.mode) return showState("");
    const playing = now.mode === "play";
    if (now.frozen) showState("Not responding", "warn");
    else if (playing) showState("Playing", "good");
    else showState("Editing");
    setText(toggle, playing ? "Stop play" : "Start play");
    toggle.hidden = false;
    if (now.mode === mode) return;
    if (mode) redrawEditors();
    mode = now.mode;
    if (!playing) offerToKeepTuning();
  }
  poll(new AbortController().signal, 500, check, () => {
    toggle.hidden = true;
    showState("Disconnected", "bad");
    if (!connection.hasChildNodes()) put(connection, disconnected(status));
  });
}
