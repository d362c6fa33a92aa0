import { fill, h } from "./dom.js";
import { current, rememberAlso } from "./route.js";

/**
 * Tabs from { title: (signal) => content }. The signal aborts when the tab or the page is left.
 * The address remembers the tab that was chosen.
 */
export function tabs(panels, signal) {
  const titles = Object.keys(panels);
  const panel = h("div.panel", { role: "tabpanel" });
  let leaving = new AbortController();
  signal.addEventListener("abort", () => leaving.abort());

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

  function choose(title) {
    rememberAlso("tab", title);
    select(title);
  }

  function onkeydown({ key, target }) {
    const next = { ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling }[key];
    next?.focus();
    next?.click();
  }

  const strip = h(
    "div.tabs",
    { role: "tablist", onkeydown },
    titles.map((title) =>
      h("button", { type: "button", role: "tab", onclick: () => choose(title) }, title),
    ),
  );
  select(titles.find((title) => title === current().params.get("tab")) ?? titles[0]);
  return [strip, panel];
}
