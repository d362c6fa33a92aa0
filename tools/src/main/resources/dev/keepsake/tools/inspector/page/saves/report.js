// What loading a save into the game would do.
import { post } from "../api.js";
import { badge, h, needsGame } from "../dom.js";

const PARTS = [
  ["restored", "Restored", "good", "Variables that take their saved values."],
  ["defaulted", "Defaulted", "accent", "Not in the save, so they start from their initial values."],
  ["discarded", "Discarded", "warn", "In the save, but no variable or field takes them."],
  ["fixups", "Fixups", "accent", "They run in this order."],
  ["copied", "Copied", "warn", "Definitions whose names are gone, and are kept as copies."],
  ["overridden", "Overridden", "warn", "Keys that both play and a patch changed. Play's value won."],
  ["retired", "Retired", "warn", "Closures and waiting calls that run an earlier release's code."],
  ["unclaimed", "Unclaimed", "warn", "Sections that the game lacks. Later saves still carry them."],
  ["missingMods", "Missing mods", "warn", "Absent, or their state did not load. Later saves still carry it."],
  ["missedFixups", "Missed fixups", "warn", "The game's fixups that ran while a mod which is back was absent."],
];

export async function loadReport(save, status) {
  if (!status.game) return needsGame();
  const { report, notices } = await post(`/api/save/${save.id}/load`);
  const isEmpty = ([key]) => report[key].length === 0;
  return h(
    "div.scroll",
    h(
      "div.notice.good",
      "The save loads. It was tried in a separate copy of the game, whose scripts change no file.",
    ),
    notices.map((text) => h("div.notice.warn", text)),
    PARTS.toSorted((a, b) => isEmpty(a) - isEmpty(b)).map(([key, title, tone, help]) =>
      h(
        "section.report",
        { ariaLabel: title },
        h("div", h("h2", title), h("small", help)),
        h(
          "div.chips",
          report[key].length > 0
            ? report[key].map((name) => badge(name, tone))
            : h("small", "None"),
        ),
      ),
    ),
  );
}
