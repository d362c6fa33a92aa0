// The entities that hold values, beside the values of the chosen one.
import { get, poll } from "../api.js";
import { arrange, choose, empty, failure, h, put, reusing, searchBox } from "../dom.js";
import { current, rememberAlso } from "../route.js";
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
  let chosen, dead, leaving;
  /** The ids that were listed beside the chosen entity. One that respawns is not among them. */
  let others = new Set();
  signal.addEventListener("abort", () => leaving?.abort());

  function open(entity) {
    [chosen, dead] = [entity, false];
    leaving?.abort();
    const { signal: left } = (leaving = new AbortController());
    put(detail, valuesOf(entity, left, () => left.aborted || bury()));
    mark();
  }

  function bury() {
    dead = true;
    leaving.abort();
    put(detail, empty(`${chosen.name} #${chosen.id} is gone`, "If it respawns, the new one is shown here."));
  }

  const mark = () => choose(list, list.querySelector(`[value="${chosen?.id}"]`));

  const items = reusing((entity) => {
    function onclick() {
      rememberAlso("entity", entity.id);
      open(entity);
    }
    const place = entity.parent == null ? "" : ` in ${entity.parent}`;
    return h(
      "button.item",
      { type: "button", value: entity.id, title: entity.name, onclick },
      h("span.lines", h("b", entity.name), h("small", `#${entity.id}${place}`)),
    );
  });

  /** The entity that should be shown in place of none, or of a dead one. */
  function successor(listed) {
    if (chosen) return dead && listed.find(({ id, name }) => name === chosen.name && !others.has(id));
    return listed.find(({ id }) => String(id) === current().params.get("entity")) ?? listed[0];
  }

  async function refresh() {
    const wanted = filter.value;
    const { entities: listed, total } = await get("/api/live/entities", { filter: wanted });
    if (signal.aborted || wanted !== filter.value) return;
    const next = successor(listed);
    if (next) open(next);
    if (listed.some(({ id }) => id === chosen.id)) others = new Set(listed.map(({ id }) => id));
    const hidden = total - listed.length;
    const hint = hidden > 0 ? [h("p.hint", `${hidden} more. Filter to find one.`)] : [];
    arrange(list, [...items(listed), ...hint]);
    mark();
  }

  poll(signal, 1000, refresh, (error) => put(list, failure(error)));
  return h("div.split", h("aside.narrow", h("div.filters", filter), list), detail);
}
