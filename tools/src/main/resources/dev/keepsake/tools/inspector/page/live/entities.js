// The entities that hold values, beside the values of the chosen one.
import { get, poll } from "../api.js";
import { choose, empty, failure, h, put, searchBox } from "../dom.js";
import { valuesOf } from "./values.js";

export function entities(signal) {
  const list = h("div.items");
  const detail = h(
    "div.detail",
    empty("No entity holds a value", [
      "Scripts set one with ",
      h("code", 'entity.values.set("rpm", 3200)'),
      ".",
    ]),
  );
  const filter = searchBox("Filter by name or id", { oninput: () => refresh() });
  let chosen, shown, leaving;
  signal.addEventListener("abort", () => leaving?.abort());

  function open(entity) {
    chosen = entity.id;
    leaving?.abort();
    leaving = new AbortController();
    put(detail, valuesOf(entity, leaving.signal));
  }

  function item(entity) {
    const element = h(
      "button.item",
      { type: "button", ariaCurrent: entity.id === chosen ? "true" : null },
      h(
        "span.lines",
        h("b", entity.name),
        h("small", entity.parent == null ? `#${entity.id}` : `in ${entity.parent}`),
      ),
    );
    element.onclick = () => {
      choose(list, element);
      open(entity);
    };
    return element;
  }

  async function refresh() {
    const found = await get("/api/live/entities", { filter: filter.value });
    if (signal.aborted || JSON.stringify(found) === shown) return;
    shown = JSON.stringify(found);
    if (chosen === undefined && found.total > 0) open(found.entities[0]);
    const hidden = found.total - found.entities.length;
    put(
      list,
      found.entities.map(item),
      hidden > 0 && h("p.hint", `${hidden} more. Filter to find one.`),
    );
  }

  poll(signal, 1000, refresh, (error) => {
    shown = null;
    put(list, failure(error));
  });
  return h("div.split", h("aside.narrow", h("div.filters", filter), list), detail);
}
