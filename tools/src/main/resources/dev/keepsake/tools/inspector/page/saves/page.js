// The slots beside the save that is open.
import { fileButton } from "../actions.js";
import { empty, fill, h, put } from "../dom.js";
import { remember } from "../route.js";
import { gameMods } from "./mods.js";
import { showSlot, showUpload } from "./save.js";
import { slotList } from "./slots.js";

export function savesPage({ status, params, dropped, signal }) {
  const detail = h("section.detail");
  const mods = gameMods(status);
  const store = new EventTarget();
  const changed = () => store.dispatchEvent(new Event("change"));
  let leaving;
  signal.addEventListener("abort", () => leaving?.abort());

  function show(slot, make) {
    leaving?.abort();
    leaving = new AbortController();
    const context = { status, mods, open, store, signal: leaving.signal };
    slots.select(slot);
    fill(detail, () => make(context));
  }

  const showStored = (slot, stamp) => show(slot, (context) => showSlot(slot, stamp, context));

  /** Opens the generation that has a stamp, or else the current one. */
  function open(slot, stamp = "") {
    remember("saves", stamp ? { slot, stamp } : { slot });
    showStored(slot, stamp);
  }

  function upload(file) {
    remember("saves", {});
    show(null, (context) => showUpload(file, context));
  }

  const slots = slotList({ open, changed, mods, signal });
  if (dropped) upload(dropped);
  else if (params.has("slot")) showStored(params.get("slot"), params.get("stamp") ?? "");
  else
    put(
      detail,
      empty("Open a save", "Choose a slot, or drop a player's file anywhere on this page."),
    );

  return h(
    "div.split",
    h("aside", slots.parts, h("footer", fileButton("Open a file…", "", upload))),
    detail,
  );
}
