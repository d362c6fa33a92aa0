// A sketch of each registered screen. A widget's type is the game's own word, so it is drawn by what it resembles.
import { get, poll } from "../api.js";
import { h, put } from "../dom.js";
import { rounded } from "../format.js";

function face({ type, props }) {
  const { text, value, min = 0, max = 1, checked, placeholder = "" } = props;
  if (checked !== undefined || /check|toggle|switch/i.test(type)) {
    return h(
      "span",
      h("input", { type: "checkbox", checked: Boolean(checked), inert: true }),
      text,
    );
  } else if (/input|edit|field/i.test(type)) {
    return h("input", { value: value ?? text ?? "", placeholder, inert: true });
  } else if (typeof value === "number") {
    const share = (value - min) / (max - min);
    return h(
      "span.gauge",
      text,
      h("progress", { value: Number.isFinite(share) ? share : 0 }),
      h("span.mono", rounded(value)),
    );
  }
  const shown = text ?? value;
  return shown !== undefined && h(/button/i.test(type) ? "span.pushed" : "span", String(shown));
}

function draw(widget) {
  const { title, header, visible = true, enabled = true } = widget.props;
  if (!visible) return null;
  const element = h(
    "div.widget",
    { title: widget.type },
    [title, header].map((text) => text != null && h("b", String(text))),
    face(widget),
    widget.children.map(draw),
  );
  element.classList.toggle("across", /row|horizontal|hbox/i.test(widget.type));
  element.classList.toggle("disabled", !enabled);
  return element;
}

/** A side panel, which shows only while the game has a screen. */
export function screens(signal) {
  const panel = h("aside.screens", { hidden: true, ariaLabel: "Screens" });
  let shown;
  async function refresh() {
    const all = Object.entries(await get("/api/live/screens"));
    if (JSON.stringify(all) === shown) return;
    shown = JSON.stringify(all);
    panel.hidden = all.length === 0;
    put(
      panel,
      h("h2", "Screens"),
      all.map(([name, root]) => h("figure", h("figcaption", name), h("div.screen", draw(root)))),
    );
  }
  poll(signal, 100, refresh, () => (panel.hidden = true));
  return panel;
}
