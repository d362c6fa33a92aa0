// What takes the space in a save, as tiles that can be entered.
import { button } from "../actions.js";
import { get } from "../api.js";
import { fill, h, put } from "../dom.js";
import { bytes } from "../format.js";

const HUES = [225, 170, 35, 285, 350, 195, 100];
/** The width over the height that the tiles are planned for. */
const ASPECT = 1.8;

const total = (parts) => parts.reduce((sum, part) => sum + part.bytes, 0);

/** Cuts the box across its longer side, near the middle of the weight, and again in each half. */
function layOut(parts, box) {
  if (parts.length <= 1) return parts.map((part) => ({ part, box }));
  const whole = total(parts);
  let cut = 1;
  while (cut < parts.length - 1 && total(parts.slice(0, cut + 1)) <= whole / 2) cut++;
  const [start, side] = box.width * ASPECT > box.height ? ["left", "width"] : ["top", "height"];
  const first = (box[side] * total(parts.slice(0, cut))) / whole;
  return [
    ...layOut(parts.slice(0, cut), { ...box, [side]: first }),
    ...layOut(parts.slice(cut), { ...box, [start]: box[start] + first, [side]: box[side] - first }),
  ];
}

export function treemap(save) {
  const crumbs = h("div.toolbar.crumbs");
  const holder = h("div.treemap");

  function tile({ part, box }, index, trail) {
    const size = `${bytes(part.bytes)} · ${((box.width * box.height) / 100).toFixed(1)}%`;
    const element = h(
      "button.tile",
      {
        type: "button",
        disabled: !part.divisible,
        title: `${part.name}: ${size}`,
        onclick: () => enter([...trail, { ...part, index }]),
      },
      h("span", h("b", part.name), h("small", size)),
    );
    for (const [name, percent] of Object.entries(box)) element.style[name] = `${percent}%`;
    element.style.setProperty("--hue", HUES[index % HUES.length]);
    return element;
  }

  function show(trail) {
    put(
      crumbs,
      trail.map((part, index) => [
        index > 0 && "›",
        button(part.name, () => enter(trail.slice(0, index + 1)), "quiet"),
      ]),
      h("span.grow"),
      h("small", "Before compression. A shared table or string counts once."),
    );
    return fill(holder, async () => {
      const parts = await get(`/api/save/${save.id}/sizes`, {
        trail: trail.slice(1).map((part) => part.index),
      });
      return layOut(parts, { left: 0, top: 0, width: 100, height: 100 }).map((each, i) =>
        tile(each, i, trail),
      );
    });
  }

  /** What was pressed is gone, so the focus moves to the last crumb. Tab leads on to the tiles. */
  function enter(trail) {
    const shown = show(trail);
    [...crumbs.querySelectorAll("button")].at(-1).focus();
    return shown;
  }

  show([{ name: "Whole save" }]);
  return [crumbs, holder];
}
