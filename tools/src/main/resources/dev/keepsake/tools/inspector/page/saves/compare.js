// How a save differs from another, by path.
import { fileButton } from "../actions.js";
import { get, post } from "../api.js";
import { badge, empty, failure, fill, grid, h, row, whenSeen } from "../dom.js";
import { time } from "../format.js";

const TONES = { ADDED: "good", REMOVED: "bad", CHANGED: "accent" };

const line = ({ kind, path, before, after }) =>
  row(
    badge(kind.toLowerCase().replace("_", " "), TONES[kind]),
    h("span.mono", path),
    h("span.mono.before", before),
    h("span.mono.after", after),
  );

async function differences(save, other, name) {
  const body = h("tbody");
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

export async function compare(save) {
  const [{ slots }, history] = await Promise.all([
    get("/api/slots"),
    save.slot == null ? [] : get("/api/slots/history", { slot: save.slot }),
  ]);
  const choices = [
    ...history.map(({ number, save: info }) => ({
      ...info,
      generation: number,
      name: `Generation ${number}`,
    })),
    ...slots
      .filter(({ slot }) => slot !== save.slot)
      .map((info) => ({ ...info, generation: 0, name: info.slot })),
  ].filter(
    (each) => !each.problem && (each.slot !== save.slot || each.generation !== save.generation),
  );

  const result = h(
    "div.scroll",
    empty("Compare with another save", "Choose a generation, a slot or a file."),
  );
  const against = (name, open) => fill(result, async () => differences(save, await open(), name));
  const select = h(
    "select",
    { ariaLabel: "Compare with" },
    h("option", { disabled: true, selected: true }, "Choose a save…"),
    choices.map(({ name, header }) => h("option", `${name} (${time(header.time)})`)),
  );
  select.onchange = () => {
    const { name, slot, generation } = choices[select.selectedIndex - 1];
    against(name, () => get("/api/save", { slot, generation }));
  };
  const file = fileButton("Compare with a file…", "", (chosen) => {
    select.selectedIndex = 0;
    against(chosen.name, () => post("/api/save", {}, chosen));
  });
  return [h("div.toolbar", select, file), result];
}
