import { post } from "../api.js";
import { inTurn } from "./turns.js";

/**
 * The values that the game has not taken, by path: each is on its way, or has an `error`. While a
 * request is under way, a dragged slider keeps only its newest value.
 */
export class Tuner extends Map {
  /** `answered` gets the record, or nothing after a refusal. */
  constructor(file, answered) {
    super();
    Object.assign(this, { file, answered });
  }

  tune(field, value) {
    const attempt = { value };
    this.set(field, attempt);
    inTurn(async () => {
      if (this.get(field) !== attempt) return;
      const record = await post("/api/record/tune", { file: this.file }, { field, value }).catch(
        (error) => void (attempt.error = error.message),
      );
      if (record && this.get(field) === attempt) this.delete(field);
      this.answered(record);
    });
  }

  reset(field) {
    this.delete(field);
    return inTurn(() =>
      post("/api/record/reset", { file: this.file }, { field }).then(this.answered),
    );
  }
}
