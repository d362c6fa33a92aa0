import { post } from "../api.js";

/** Tunes fields in order. While a request is under way, a dragged slider keeps only its newest value. */
export function tuner(file, tuned, refused) {
  const waiting = new Map();
  let busy = false;
  return async (path, next) => {
    waiting.set(path, next);
    if (busy) return;
    busy = true;
    for (const [field, value] of waiting) {
      waiting.delete(field);
      await post("/api/record/tune", { file }, { field, value }).then(tuned, refused);
    }
    busy = false;
  };
}
