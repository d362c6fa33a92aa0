// The list of slots, and searching it.
import { get, poll, url } from "../api.js";
import { arrange, badge, choose, empty, failure, h, onEnter, put, reusing, searchBox, whenSeen } from "../dom.js";
import { bytes, count, time } from "../format.js";

const BATCH = 50;
const WATCH_MILLIS = 1500;

/** The server's name for the profile, which no slot can have. */
export const PROFILE = "";

export const nameOf = (slot) => (slot === PROFILE ? "Profile" : slot);

export function health({ problem, damaged, lost }) {
  if (!problem) return badge("Intact", "good");
  const word = lost ? "File gone" : damaged ? "Damaged" : "Unreadable";
  return Object.assign(badge(word, "bad"), { title: problem });
}

function picture({ slot, header }) {
  const initial = h(
    "span.thumbnail",
    { ariaHidden: "true" },
    [...(header?.map ?? nameOf(slot))][0]?.toUpperCase(),
  );
  if (!header?.thumbnail) return initial;
  const image = h("img.thumbnail", {
    alt: "",
    loading: "lazy",
    // The browser would reuse the picture of an address that it has seen.
    src: url("/api/slots/thumbnail", { slot, stamp: header.stamp }),
  });
  image.onerror = () => image.replaceWith(initial);
  return image;
}

function card(info, mods, onclick) {
  const { slot, header } = info;
  const name = header?.name || nameOf(slot);
  const kind = slot === PROFILE ? "outlives every game" : header?.kind;
  const state = h("span.state", info.problem && health(info));
  const lines = h(
    "span.lines",
    h("b", name),
    name !== nameOf(slot) && h("small.mono", slot),
    !info.lost && h("small", header ? time(header.time) : "No readable header"),
    !info.lost && h("small", [header?.map, kind, bytes(info.size)].filter(Boolean).join(" · ")),
    state,
  );
  const element = h(
    "button.item.slot",
    { type: "button", onclick, value: slot, title: slot },
    picture(info),
    lines,
  );
  // Only reading every byte shows that a save is intact, so that waits until its card is seen.
  return whenSeen(element, async () => {
    const history = await get("/api/slots/history", { slot }).catch(() => null);
    const all = history?.generations ?? [];
    if (all.length > 0)
      put(state, health(info.lost ? info : all[0].save), h("small", count(all.length, "generation")));
    const present = header?.mods.length > 0 && (await mods());
    const missing = present ? header.mods.filter(({ id }) => !present.has(id)) : [];
    if (missing.length > 0)
      lines.append(h("small.lacks", `Missing: ${missing.map(({ id }) => id).join(", ")}`));
  });
}

/** Splits at "and", except inside quotes. */
const conditions = (text) =>
  text
    .replace(/(["'])(?:\\.|(?!\1)[^\\])*\1|\s+and\s+/gi, (found, quote) => (quote ? found : "\n"))
    .split("\n")
    .filter((each) => each.trim());

/** The list follows the store until the signal aborts, and calls `changed` when that has. */
export function slotList({ open, changed, mods, signal }) {
  const list = h("div.items");
  const name = searchBox("Filter by name or map", { oninput: draw });
  const where = searchBox("Find by contents, as in Gold < 0", {
    onkeydown: onEnter(search),
    oninput: () => where.value === "" && search(),
  });
  const cards = reusing((info) => card(info, mods, () => open(info.slot)));
  let listing, selected, revision;
  let asked = [];
  let limit = BATCH;

  function draw() {
    if (!listing) return;
    const wanted = name.value.toLowerCase();
    const slots = listing.slots.filter(({ slot, header }) =>
      [nameOf(slot), header?.name, header?.map].some((text) => text?.toLowerCase().includes(wanted)),
    );
    const none =
      wanted || asked.length > 0
        ? empty("No save matches")
        : empty("No saves yet", "Save in the game, or name another folder with --saves.");
    const parts = [
      listing.unreadable > 0 &&
        h("p.hint", `${count(listing.unreadable, "slot")} could not be searched.`),
      ...cards(slots.slice(0, limit)),
      slots.length === 0 && none,
      slots.length > limit && whenSeen(h("p.hint", "Loading more…"), showMore),
    ];
    arrange(list, parts.filter(Boolean));
    select(selected);
  }

  function showMore() {
    limit += BATCH;
    draw();
  }

  function fail(error) {
    listing = null;
    put(list, failure(error));
  }

  async function reload() {
    const mine = asked;
    const answer = await get("/api/slots", { where: mine }).catch((error) => error);
    if (mine !== asked) return;
    if (answer instanceof Error) return fail(answer);
    listing = answer;
    draw();
  }

  function search() {
    asked = conditions(where.value);
    put(list, h("p.waiting", "Searching…"));
    return reload();
  }

  function select(slot) {
    selected = slot;
    choose(list, [...list.children].find((each) => each.matches(".slot") && each.value === slot));
  }

  async function watch() {
    const now = await get("/api/slots/revision");
    if (now === revision) return;
    revision = now;
    changed();
    await reload();
  }
  poll(signal, WATCH_MILLIS, watch, (error) => {
    revision = null;
    fail(error);
  });
  return { parts: [h("div.filters", name, where), list], select };
}
