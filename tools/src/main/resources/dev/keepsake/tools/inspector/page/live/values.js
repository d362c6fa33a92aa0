// One entity's named values as they change, each with a field to set it.
import { guarded } from "../actions.js";
import { get, poll, post } from "../api.js";
import { failure, grid, h, onEnter, put, row, setText } from "../dom.js";
import { rounded } from "../format.js";
import { sparkline } from "./sparkline.js";

const SAMPLE_MILLIS = 100;

/** A vector gets a line for each component, so that its row keeps one height as it changes. */
const shortened = (text) =>
  text
    .replace(/-?\d+\.\d{4,}(e-\d+)?/gi, (digits) => rounded(Number(digits)))
    .replaceAll(", ", ",\n");

function line(name, set) {
  const [value, kind, writer, revision, rate] = ["span", "span", "span", "span.mono", "span"].map(
    (tag) => h(tag),
  );
  const history = sparkline();
  const input = h("input.mono", {
    ariaLabel: `Set ${name}`,
    placeholder: "Set…",
    spellcheck: false,
  });
  input.onkeydown = onEnter(
    guarded(async () => {
      const typed = input.value;
      if (typed === "") return;
      await set(name, typed);
      if (input.value === typed) input.value = "";
    }),
  );
  function update(now) {
    value.className = `value ${now.type}`;
    value.title = now.text;
    setText(value, now.type === "string" ? now.text : shortened(now.text));
    setText(kind, now.type);
    setText(writer, now.writer ?? "–");
    setText(revision, now.revision);
    setText(rate, now.replicate == null ? "–" : `${now.replicate} Hz`);
    if (typeof now.value === "number") history.add(now.value);
  }
  const element = row(
    h("span.mono", { title: name }, name),
    value,
    history.element,
    kind,
    writer,
    revision,
    rate,
    input,
  );
  return { element, update };
}

/** Calls `died` once the entity is gone. */
export function valuesOf(entity, signal, died) {
  const path = `/runtime/values/${entity.id}`;
  const body = h("tbody");
  const problem = h("div");
  const lines = new Map();
  const set = (name, text) => post(path, {}, { name, text });

  async function refresh() {
    const values = new Map(Object.entries((await get(path)).values));
    put(problem);
    for (const [name, { element }] of lines) {
      if (!values.has(name) && lines.delete(name)) element.remove();
    }
    [...values].forEach(([name, now], index) => {
      if (!lines.has(name)) {
        lines.set(name, line(name, set));
        body.insertBefore(lines.get(name).element, body.children[index] ?? null);
      }
      lines.get(name).update(now);
    });
  }
  poll(signal, SAMPLE_MILLIS, refresh, (error) => (error.gone ? died() : put(problem, failure(error))));

  const name = h("input.mono", { ariaLabel: "New name", placeholder: "New name", required: true });
  const text = h("input.mono", {
    ariaLabel: "New value",
    placeholder: "12, true, text or 1,0,0",
    required: true,
  });
  const form = h("form.toolbar", name, text, h("button", "Add"));
  form.onsubmit = guarded(async (event) => {
    event.preventDefault();
    await set(name.value, text.value);
    form.reset();
  });
  const titles = ["Name", "Value", "History", "Kind", "Writer", "Revision", "Rate", ""];
  return [
    h("header.head", h("h1", entity.name), h("small.mono", `#${entity.id}`)),
    problem,
    h("div.scroll.values", grid(titles, body), form),
  ];
}
