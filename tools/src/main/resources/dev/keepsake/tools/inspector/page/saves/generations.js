// A slot's earlier saves, and bringing one back.
import { ask, button, toast } from "../actions.js";
import { get, post } from "../api.js";
import { arrange, badge, grid, h, reusing, row } from "../dom.js";
import { bytes, time } from "../format.js";
import { health, nameOf, PROFILE } from "./slots.js";

/** Gives `draw` a slot's history now, and whenever the store changes until the signal aborts. */
export function followHistory(slot, { store, signal }, draw) {
  const fetch = async () => draw(await get("/api/slots/history", { slot }));
  // If the store fails later, the list of slots says so.
  store.addEventListener("change", () => fetch().catch(() => {}), { signal });
  return fetch();
}

export async function generations(slot, context) {
  function restore(generation, { stamp, time: saved }) {
    async function action() {
      await post("/api/slots/restore", {}, { slot, stamp });
      toast(`Restored generation ${generation}.`);
      context.open(slot);
    }
    const body = h(
      "p",
      `The save of ${time(saved)} becomes the current one of "${nameOf(slot)}". What it replaces is kept.`,
      slot === PROFILE && " A running game goes on with the profile that it has.",
    );
    return ask(`Restore generation ${generation}?`, body, [
      { label: "Restore", tone: "primary", action },
    ]);
  }

  const line = (first, save, state, last) =>
    row(first, save.header ? time(save.header.time) : "", save.header?.map, bytes(save.size), state, last);

  const rows = reusing(({ number, aside, save }) => {
    if (aside) return line("Set aside", save, badge("Damaged", "bad"), save.problem);
    const buttons = h(
      "div.buttons",
      button("Open", () => context.open(slot, number > 0 ? save.header.stamp : "")),
      number > 0 && button("Restore…", () => restore(number, save.header)),
    );
    return line(number === 0 ? "0 (current)" : number, save, health(save), save.problem ?? buttons);
  });

  const body = h("tbody");
  await followHistory(slot, context, ({ generations: kept, setAside }) =>
    arrange(body, rows([...kept, ...setAside.map((save, index) => ({ aside: index + 1, save }))])),
  );
  return h("div.scroll", grid(["Generation", "Saved", "Map", "Size", "Health", ""], body));
}
