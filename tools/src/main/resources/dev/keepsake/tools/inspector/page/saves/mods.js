// The mods that a save holds, beside those that the game has.
import { get } from "../api.js";
import { badge } from "../dom.js";

/** Gives a function that resolves to the game's versions by id, or to null if those are unknown. */
export function gameMods(status) {
  let asked;
  async function ask() {
    if (!status.game) return null;
    const versions = await get("/api/mods").catch(() => (asked = null));
    return versions && new Map(Object.entries(versions));
  }
  return () => (asked ??= ask());
}

export function modBadge({ id, version, missedFixups }, present) {
  const name = `${id} ${version}`;
  const missed = missedFixups.length > 0 ? `, missed ${missedFixups.join(", ")}` : "";
  const now = present ? present.get(id) : version;
  if (now === undefined) return badge(`${name}, missing${missed}`, "warn");
  return now === version ? badge(name + missed) : badge(`${name}, now ${now}${missed}`, "accent");
}
