// A save's tree, with searching and following links.
import { button } from "../actions.js";
import { get } from "../api.js";
import { debounce, fill, h, onEnter, searchBox } from "../dom.js";
import { tree } from "../tree.js";

export function variables(save) {
  const api = `/api/save/${save.id}`;
  const holder = h("div.scroll");
  const source = {
    children: (at, offset) => get(`${api}/tree`, { at, offset }),
    follow: (path) => visit({ path }).then(() => holder.querySelector("[role=treeitem]")?.focus()),
  };
  const visited = [];

  function show() {
    const { text = "", path = "" } = visited.at(-1) ?? {};
    if (search.value !== text) search.value = text;
    goTo.value = path;
    back.disabled = visited.length === 0;
    const roots = (offset) => {
      if (path) return get(`${api}/path`, { path });
      return text ? get(`${api}/search`, { text, offset }) : source.children("", offset);
    };
    return fill(holder, async () => (await tree(source, roots)).list);
  }

  function visit(place) {
    if ("text" in place && visited.at(-1)?.text) visited.pop();
    if (place.text || place.path || visited.length > 0) visited.push(place);
    return show();
  }

  const search = searchBox("Search keys and values", {
    oninput: debounce(() => visit({ text: search.value })),
  });
  const goTo = searchBox("Go to a path, as in Colonists[3].bag", { className: "mono" });
  goTo.onkeydown = onEnter(() => visit({ path: goTo.value.trim() }));
  const back = button("Back", () => {
    visited.pop();
    return show();
  });
  show();
  return [h("div.toolbar", back, search, goTo), holder];
}
