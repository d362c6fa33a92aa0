import { button, reloadFiles } from "./actions.js";
import { get } from "./api.js";
import { sourceOf } from "./assets/source.js";
import { badge, empty, grid, h, needsGame, row, whenSeen } from "./dom.js";
import { count } from "./format.js";
import { editorOf } from "./route.js";

const BATCH = 200;

/** A mod's file has its id in front, and the editors open only the game's own. */
const isInMod = (file) => /^[\w-]+:/.test(file);

const linkTo = ({ file, line, column }) =>
  file.endsWith(".meta") ? sourceOf(file, { line, column }) : editorOf(file, { line, column });

function entry(problem) {
  const { file, line, column } = problem;
  const place = `${file}:${line}:${column}`;
  const href = isInMod(file) ? null : linkTo(problem);
  return row(
    problem.blocksPlay ? badge("Stops play", "bad") : badge("Warning", "warn"),
    href ? h("a.mono", { href }, place) : h("span.mono", place),
    problem.message,
  );
}

function extend(body, problems) {
  body.append(...problems.slice(body.children.length, body.children.length + BATCH).map(entry));
  if (body.children.length < problems.length)
    whenSeen(body.lastChild, () => extend(body, problems));
  return body;
}

export async function problemsPage({ status }) {
  if (!status.game) return needsGame();
  const problems = await get("/api/problems");
  const again = button(status.mode ? "Reload and check" : "Check again", reloadFiles);
  return h(
    "section.detail",
    h(
      "header.head",
      h("h1", "Problems"),
      problems.length > 0 && badge(count(problems.length, "problem")),
      h("span.grow"),
      again,
    ),
    h(
      "div.panel",
      problems.length === 0
        ? empty("No problems", "The scripts load, and every asset fits its type.")
        : h("div.problems", grid(["Effect", "Place", "Problem"], extend(h("tbody"), problems))),
    ),
  );
}
