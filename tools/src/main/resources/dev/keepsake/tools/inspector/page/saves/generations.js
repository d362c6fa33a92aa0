// A slot's earlier saves, and bringing one back.
import { ask, button, toast } from "../actions.js";
import { get, post } from "../api.js";
import { grid, h, row } from "../dom.js";
import { bytes, time } from "../format.js";
import { health } from "./slots.js";

export async function generations(slot, { open, changed }) {
  function restore(generation, { checksum }) {
    async function action() {
      await post("/api/slots/restore", {}, { slot, generation, checksum });
      toast(`Restored generation ${generation}.`);
      changed();
      open(slot);
    }
    const body = h(
      "p",
      `It becomes the current save of "${slot}". The save that it replaces is kept.`,
    );
    return ask(`Restore generation ${generation}?`, body, [
      { label: "Restore", tone: "primary", action },
    ]);
  }

  const rows = (await get("/api/slots/history", { slot })).map(({ number, save }) =>
    row(
      number === 0 ? "0 (current)" : number,
      save.header ? time(save.header.time) : "",
      save.header?.map,
      bytes(save.size),
      health(save),
      save.problem ??
        h(
          "div.buttons",
          button("Open", () => open(slot, number)),
          number > 0 && button("Restore…", () => restore(number, save.header)),
        ),
    ),
  );
  return h(
    "div.scroll",
    grid(["Generation", "Saved", "Map", "Size", "Health", ""], h("tbody", rows)),
  );
}
