// The list of slots, and searching it.
import { get, url } from "../api.js";
import { badge, choose, empty, fill, h, onEnter, put, searchBox, whenSeen } from "../dom.js";
import { bytes, count, time } from "../format.js";

const BATCH = 50;

export function health({ problem, damaged }) {
  if (!problem) return badge("Intact", "good");
  return Object.assign(badge(damaged ? "Damaged" : "Unreadable", "bad"), { title: problem });
}

function picture({ slot, header }) {
  const initial = h(
    "span.thumbnail",
    { ariaHidden: "true" },
    [...(header?.map ?? slot)][0]?.toUpperCase(),
  );
  if (!header?.thumbnail) return initial;
  const image = h("img.thumbnail", {
    alt: "",
    loading: "lazy",
    src: url("/api/slots/thumbnail", { slot }),
  });
  image.onerror = () => image.replaceWith(initial);
  return image;
}

function card(info, onclick) {
  const { slot, header } = info;
  const state = h("span.state", info.problem && health(info));
  const element = h(
    "button.item.slot",
    { type: "button", onclick, title: slot },
    picture(info),
    h(
      "span.lines",
      h("b", header?.name || slot),
      h("small", header ? time(header.time) : "No readable header"),
      h("small", [header?.map, header?.kind, bytes(info.size)].filter(Boolean).join(" · ")),
      state,
    ),
  );
  // Only reading every byte shows that a save is intact, so that waits until its card is seen.
  return whenSeen(element, async () => {
    const history = await get("/api/slots/history", { slot }).catch(() => []);
    if (history.length > 0)
      put(state, health(history[0].save), h("small", count(history.length, "generation")));
  });
}

/** Splits at "and", except inside quotes. */
const conditions = (text) =>
  text.split(/\s+and\s+(?=(?:[^"]*"[^"]*")*[^"]*$)/i).filter((each) => each.trim());

export function slotList(selected, open) {
  const list = h("div.items");
  const name = searchBox("Filter by name or map", { oninput: () => put(list, cards()) });
  const where = searchBox("Find by contents, as in Gold < 0");
  let listing = { slots: [], unreadable: 0 };

  function batch(slots) {
    const made = slots.slice(0, BATCH).map((info) => {
      const element = card(info, () => {
        selected = info.slot;
        choose(list, element);
        open(info.slot);
      });
      element.ariaCurrent = info.slot === selected ? "true" : null;
      return element;
    });
    if (slots.length > BATCH)
      whenSeen(made.at(-1), () => list.append(...batch(slots.slice(BATCH))));
    return made;
  }

  function cards() {
    const wanted = name.value.toLowerCase();
    const slots = listing.slots.filter(({ slot, header }) =>
      [slot, header?.name, header?.map].some((text) => text?.toLowerCase().includes(wanted)),
    );
    const none =
      wanted || where.value
        ? empty("No save matches")
        : empty("No saves yet", "Save in the game, or name another folder with --saves.");
    return [
      listing.unreadable > 0 &&
        h("p.hint", `${count(listing.unreadable, "slot")} could not be searched.`),
      slots.length > 0 ? batch(slots) : none,
    ];
  }

  const reload = () =>
    fill(list, async () => {
      listing = await get("/api/slots", { where: conditions(where.value) });
      return cards();
    });
  where.onkeydown = onEnter(reload);
  where.oninput = () => where.value === "" && reload();
  reload();

  function deselect() {
    selected = null;
    choose(list, null);
  }
  return { parts: [h("div.filters", name, where), list], reload, deselect };
}
