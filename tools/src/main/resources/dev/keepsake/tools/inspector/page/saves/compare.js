// How a save differs from another, by path.
import { fileButton } from "../actions.js";
import { get, post } from "../api.js";
import { badge, empty, failure, fill, grid, h, put, row, whenSeen } from "../dom.js";
import { time } from "../format.js";
import { tree } from "../tree.js";
import { followHistory } from "./generations.js";
import { PROFILE } from "./slots.js";

const TONES = { ADDED: "good", REMOVED: "bad", CHANGED: "accent" };

/** One save's value. A table or a long string opens in place. */
function side(tone, text, save, at) {
  if (!at) return h(`span.mono.${tone}`, text);
  const source = { children: (at, offset) => get(`/api/save/${save.id}/tree`, { at, offset }) };
  const lines = async () => (await tree(source, (offset) => source.children(at, offset))).list;
  const holder = h("div");
  const ontoggle = ({ target }) => target.open && fill(holder, lines);
  return h("details", { ontoggle }, h(`summary.mono.${tone}`, text), holder);
}

async function differences(save, other, name) {
  const body = h("tbody");
  const line = ({ difference: { kind, path, before, after }, beforeAt, afterAt }) =>
    row(
      badge(kind.toLowerCase().replace("_", " "), TONES[kind]),
      h("span.mono", path),
      side("before", before, other, beforeAt),
      side("after", after, save, afterAt),
    );
  async function extend() {
    const batch = await get(`/api/save/${save.id}/diff`, {
      from: other.id,
      offset: body.children.length,
    });
    body.append(...batch.differences.map(line));
    if (batch.more)
      whenSeen(body.lastChild, () => extend().catch((error) => body.append(row(failure(error)))));
  }
  await extend();
  return body.children.length > 0
    ? grid(["Difference", "Path", name, "This save"], body)
    : empty("No differences", "The two saves hold the same state.");
}

/** The profile is only compared with its own generations. */
async function otherSlots(save) {
  const { slots } = save.slot === PROFILE ? { slots: [] } : await get("/api/slots");
  return slots
    .filter(({ slot }) => slot !== save.slot && slot !== PROFILE)
    .map((info) => ({ ...info, name: info.slot }));
}

/** Numbers change when the game saves again, so the open save is known by its stamp. */
const otherGenerations = (save, generations) =>
  generations
    .filter(({ save: info }) => info.header?.stamp !== save.header.stamp)
    .map(({ number, save: info }) => ({
      ...info,
      name: number === 0 ? "The current save" : `Generation ${number}`,
    }));

export async function compare(save, context) {
  const result = h(
    "div.scroll.differences",
    empty("Compare with another save", "Choose a generation, a slot or a file."),
  );
  const against = (name, open) => fill(result, async () => differences(save, await open(), name));
  let choices, chosen;
  function onchange() {
    chosen = choices[select.selectedIndex - 1];
    const { slot, header } = chosen;
    const name = slot === save.slot ? "The other generation" : slot;
    against(name, () => get("/api/save", { slot, stamp: header.stamp }));
  }
  const select = h("select", { ariaLabel: "Compare with", onchange });

  async function offer({ generations }) {
    const others = [...otherGenerations(save, generations), ...(await otherSlots(save))];
    choices = others.filter((each) => !each.problem);
    const titles = choices.map(({ name, header }) => `${name} (${time(header.time)})`);
    const options = ["Choose a save…", ...titles];
    // Replacing the options would disturb a list that is open.
    if ([...select.options].map((each) => each.textContent).join() === options.join()) return;
    put(select, options.map((text, index) => h("option", { disabled: index === 0 }, text)));
    select.selectedIndex =
      1 + choices.findIndex(({ slot, header }) => slot === chosen?.slot && header.stamp === chosen.header.stamp);
  }
  await (save.slot == null ? offer({ generations: [] }) : followHistory(save.slot, context, offer));

  const file = fileButton("Compare with a file…", "", (picked) => {
    [chosen, select.selectedIndex] = [null, 0];
    against(picked.name, () => post("/api/save", {}, picked));
  });
  return [h("div.toolbar", select, file), result];
}
