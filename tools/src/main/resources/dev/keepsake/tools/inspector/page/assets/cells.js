// The columns of the table editor: how a cell looks, and how it is edited.
import { ask } from "../actions.js";
import { h } from "../dom.js";
import * as format from "../format.js";
import { control } from "./controls.js";

const WIDTHS = { bool: 90, int: 100, float: 100, enum: 120, color: 130 };
const COMPOUND = ["list", "struct", "vector"];

/** Tabulator reads a dot in a name as a path, so the cells of a row go by position. */
export const toCells =
  (fields) =>
  ({ id, values, own }) => ({
    id,
    own,
    ...Object.fromEntries(fields.map((field, index) => [`c${index}`, values[field.name]])),
  });

/** A button, so that the keyboard can sort too. */
const heading = (name, type) => h("button.heading", { type: "button" }, name, h("small", type));

function look(field, cell) {
  const value = cell.getValue();
  const swatch = field.type === "color" && h("span.swatch");
  if (swatch) swatch.style.background = value;
  const isSet = cell.getData().own.includes(field.name);
  return h(
    isSet ? "span" : "span.unset",
    { title: isSet ? "" : "The default" },
    swatch,
    format.value(value),
  );
}

/** Edits in the cell. Leaving a box empty gives the field its default, as in a CSV file. */
function inPlace(field, save) {
  return (cell, onRendered, success, cancel) => {
    const before = String(cell.getValue());
    const words = field.type === "bool" ? ["true", "false"] : field.values;
    const input =
      words.length > 0
        ? h(
            "select",
            words.map((word) => h("option", { selected: word === before }, word)),
          )
        : h("input", { value: before, spellcheck: false });
    input.ariaLabel = field.name;
    if (field.type === "asset") input.setAttribute("list", "asset-files");
    let ended = false;
    function end(keep) {
      if (ended) return;
      ended = true;
      const text = input.value;
      // After Tab, the open editor is the next cell's.
      if (input.isConnected) cancel();
      if (keep)
        save(
          cell.getRow(),
          field,
          text === "" ? undefined : field.type === "bool" ? text === "true" : text,
        );
    }
    input.onblur = () => end(input.value !== before);
    input.onkeydown = (event) => {
      // Tabulator would take Home, End and the arrows for itself.
      event.stopPropagation();
      if (event.key === "Escape") end(false);
      if (event.key === "Enter") end(input.value !== before || cell.getRow().isSelected());
      if (event.key === "Tab" && (event.shiftKey ? cell.navigatePrev() : cell.navigateNext())) {
        event.preventDefault();
        input.onblur();
      }
    };
    onRendered(() => {
      input.focus();
      input.select?.();
    });
    return input;
  };
}

function inDialog(field, cell, save) {
  let value = cell.getValue();
  const editor = control(field, field.name, value, (next) => (value = next));
  return ask(`${field.name} of ${cell.getData().id}`, editor, [
    { label: "Use the default", action: () => save(cell.getRow(), field, undefined) },
    { label: "Save", tone: "primary", action: () => save(cell.getRow(), field, value) },
  ]);
}

/** `save(row, field, value)` may throw, and `refused` shows that where no dialog can. */
export function columns(fields, editable, save, refused) {
  const needsDialog = (field, cell) =>
    COMPOUND.includes(field.type) || /[\r\n]/.test(cell.getValue());
  const editor = (field) => {
    const simple = inPlace(field, (...change) => save(...change).catch(refused));
    return (cell, ...callbacks) => {
      if (!needsDialog(field, cell)) return simple(cell, ...callbacks);
      const opener = h("button.quiet", { type: "button" }, "Edit…");
      const [onRendered, , cancel] = callbacks;
      opener.onblur = () => cancel();
      opener.onclick = (event) => {
        event.stopPropagation();
        inDialog(field, cell, save);
      };
      onRendered(() => opener.focus());
      return opener;
    };
  };
  const column = (field, index) => ({
    field: `c${index}`,
    title: field.name,
    titleFormatter: () => heading(field.name, field.type),
    formatter: (cell) => look(field, cell),
    editor: editable && editor(field),
    minWidth: Math.max(WIDTHS[field.type] ?? 160, 50 + 9 * field.name.length),
    widthGrow: WIDTHS[field.type] ? 1 : 2,
    hozAlign: ["int", "float"].includes(field.type) ? "right" : "left",
  });
  const id = {
    field: "id",
    title: "id",
    titleFormatter: () => heading("id", "row"),
    formatter: (cell) => h("b", cell.getValue()),
    minWidth: 140,
  };
  const tick = {
    formatter: "rowSelection",
    titleFormatter: "rowSelection",
    headerSort: false,
    width: 40,
    resizable: false,
  };
  return [...(editable ? [tick] : []), id, ...fields.map(column)];
}
