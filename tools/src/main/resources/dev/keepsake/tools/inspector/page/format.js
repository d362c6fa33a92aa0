// Numbers and times, for people.

export function bytes(size) {
  if (size < 1000) return `${size} B`;
  return size < 999950 ? `${(size / 1e3).toFixed(1)} kB` : `${(size / 1e6).toFixed(1)} MB`;
}

export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const time = (millis) =>
  new Date(millis).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** Cuts a long fraction, which only flickers, but never so far that a small number looks like 0. */
export const rounded = (number) =>
  Number(Math.abs(number) < 1 ? number.toPrecision(3) : number.toFixed(3));

export function duration(seconds) {
  const twoDigits = (part) => String(Math.floor(part) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

/** A data asset's value on one line. */
export function value(held) {
  if (Array.isArray(held)) return `[${held.map(value).join(", ")}]`;
  if (typeof held !== "object") return String(held);
  return `{${Object.entries(held)
    .map(([name, each]) => `${name} = ${value(each)}`)
    .join(", ")}}`;
}
