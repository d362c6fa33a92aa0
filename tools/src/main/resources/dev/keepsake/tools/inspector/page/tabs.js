import { fill, h } from "./dom.js";

/** Tabs from { title: (signal) => content }. The signal aborts when the tab or the page is left. */
export function tabs(panels, { first = Object.keys(panels)[0], signal } = {}) {
  const panel = h("div.panel", { role: "tabpanel" });
  let leaving = new AbortController();
  signal?.addEventListener("abort", () => leaving.abort());

  function select(title) {
    for (const tab of strip.children) {
      tab.ariaSelected = String(tab.textContent === title);
      tab.tabIndex = tab.textContent === title ? 0 : -1;
    }
    leaving.abort();
    leaving = new AbortController();
    panel.ariaLabel = title;
    fill(panel, () => panels[title](leaving.signal));
  }

  function onkeydown({ key, target }) {
    const next = { ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling }[key];
    next?.focus();
    next?.click();
  }

  const strip = h(
    "div.tabs",
    { role: "tablist", onkeydown },
    Object.keys(panels).map((title) =>
      h("button", { type: "button", role: "tab", onclick: () => select(title) }, title),
    ),
  );
  select(first);
  return [strip, panel];
}
