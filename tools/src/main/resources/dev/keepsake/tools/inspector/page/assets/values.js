// The values of fields, as the server sends them and as they are typed.

/** Stands for a field that is to follow its base again. */
export const REVERTED = Symbol("reverted");

export const at = (values, path) =>
  path
    .split(".")
    .reduce(
      (owner, name) => (owner && Object.hasOwn(owner, name) ? owner[name] : undefined),
      values,
    );

/** The paths of the fields that are no structs. */
export const paths = (fields) =>
  fields.flatMap(({ name, type, fields: inner }) =>
    type === "struct" ? paths(inner).map((path) => `${name}.${path}`) : [name],
  );

/** A number is the same as the text that was typed for it. */
export function same(a, b) {
  if (typeof a === "object" && typeof b === "object") {
    const keys = Object.keys(a);
    return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
  }
  const [number, text] = typeof a === "number" ? [a, b] : [b, a];
  return a === b || (typeof text === "string" && text.trim() !== "" && Number(text) === number);
}
