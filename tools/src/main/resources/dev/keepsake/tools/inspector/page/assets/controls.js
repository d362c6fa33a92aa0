// A control for each type of field. Each starts from a value, and calls `changed` with the next.
import { button } from "../actions.js";
import { h, put } from "../dom.js";
import { editorOf } from "../route.js";

/** A text box. Numbers stay text until the server reads them, so that none is rounded here. */
function box(label, value, changed, props = {}) {
  const input = h("input", { value, ariaLabel: label, spellcheck: false, ...props });
  input.onchange = () => changed(input.value);
  return input;
}

const numberBox = (label, value, changed) =>
  box(label, value, changed, { className: "mono number", inputMode: "decimal" });

/** The bounds of a Java int or float are no designer's range, and would make a useless slider. */
const chosen = (bound) => (bound != null && Math.abs(bound) < 2 ** 31 - 1 ? bound : null);

function number(field, label, value, changed) {
  const [type, min, max] = [field.type, chosen(field.min), chosen(field.max)];
  const typed = numberBox(label, value, (text) => {
    slider.value = text;
    changed(text);
  });
  // A round step, of about a hundredth of the range.
  const fine = 10 ** Math.floor(Math.log10((max - min) / 100));
  const slider = h("input", {
    type: "range",
    min,
    max,
    step: type === "int" ? 1 : fine || "any",
    value,
    ariaLabel: `${label} slider`,
  });
  slider.oninput = () => changed((typed.value = slider.value));
  if (min != null && max != null) return [typed, h("small.bound", min), slider, h("small", max)];
  return [typed, h("small", min != null && `at least ${min}`, max != null && `at most ${max}`)];
}

function color(field, label, value, changed) {
  const typed = box(
    label,
    value,
    (text) => {
      picker.value = text.slice(0, 7);
      changed(text);
    },
    { className: "mono number" },
  );
  const picker = h("input", {
    type: "color",
    value: value.slice(0, 7),
    ariaLabel: `${label} picker`,
  });
  // A colour that was never set is all zeros, and one that is picked for it is meant to be seen.
  const alpha = () => typed.value.match(/^#(?!0{8})[\da-f]{6}([\da-f]{2})$/i)?.[1] ?? "ff";
  picker.oninput = () => changed((typed.value = picker.value + alpha()));
  return [typed, picker];
}

function asset(field, label, value, changed) {
  const link = h("a", "Open");
  const point = (file) =>
    Object.assign(link, { href: editorOf(file) ?? "", hidden: !editorOf(file) });
  const input = box(
    label,
    value,
    (file) => {
      point(file);
      changed(file);
    },
    { className: "wide", placeholder: "None" },
  );
  input.setAttribute("list", "asset-files");
  return [input, point(value)];
}

/** Lets a control change one part of a list or struct. */
function partsOf(value, changed) {
  const whole = structuredClone(value);
  const setter = (key) => (part) => {
    whole[key] = part;
    changed(structuredClone(whole));
  };
  return { whole, setter };
}

function vector(field, label, value, changed) {
  const { setter } = partsOf(value, changed);
  return value.map((part, i) => [
    h("small", "xyzw"[i]),
    numberBox(`${label}.${"xyzw"[i]}`, part, setter(i)),
  ]);
}

function struct({ fields }, label, value, changed) {
  const { setter } = partsOf(value, changed);
  const line = (field) => [
    h("span", field.name),
    control(field, `${label}.${field.name}`, value[field.name], setter(field.name)),
  ];
  return h("div.struct", fields.map(line));
}

function list({ item }, label, value, changed) {
  const { whole, setter } = partsOf(value, changed);
  const holder = h("div.stack");
  const splice =
    (...how) =>
    () => {
      whole.splice(...how);
      changed(structuredClone(whole));
      draw().lastChild.focus();
    };
  const line = (each, i) =>
    h(
      "div.control",
      control(item, `${label}[${i + 1}]`, each, setter(i)),
      button("✕", splice(i, 1), "quiet", { ariaLabel: `Remove ${label}[${i + 1}]` }),
    );
  const draw = () =>
    put(
      holder,
      whole.map(line),
      button("Add", splice(whole.length, 0, item.initial), "plain", {
        ariaLabel: `Add to ${label}`,
      }),
    );
  return draw();
}

const bool = (field, label, checked, changed) =>
  h("input", {
    type: "checkbox",
    checked,
    ariaLabel: label,
    onchange: ({ target }) => changed(target.checked),
  });

/** A one-line box would drop a text's line breaks. */
const string = (field, label, value, changed) =>
  h("textarea.wide", {
    value,
    rows: 1,
    ariaLabel: label,
    onchange: ({ target }) => changed(target.value),
  });

const choice = ({ values }, label, value, changed) =>
  h(
    "select",
    { ariaLabel: label, onchange: ({ target }) => changed(target.value) },
    values.map((word) => h("option", { selected: word === value }, word)),
  );

const CONTROLS = {
  bool,
  int: number,
  float: number,
  string,
  enum: choice,
  color,
  vector,
  asset,
  list,
  struct,
};

export const control = (field, label, value, changed) =>
  h("div.control", CONTROLS[field.type](field, label, value, changed));
