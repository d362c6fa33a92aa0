// Buttons, and the ways in which their outcome is told.
import { post } from "./api.js";
import { failure, h, put } from "./dom.js";
import { redraw } from "./route.js";

const TOAST_MILLIS = 3500;

export function toast(text) {
  const note = h("div.toast", text);
  put(document.querySelector("#toasts"), note);
  setTimeout(() => note.remove(), TOAST_MILLIS);
}

/** Ignores a second click while the first is at work. */
function unrepeated(action) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    await action(event).finally(() => (busy = false));
  };
}

/**
 * Shows a dialog. Each choice is { label, tone, action }, and Enter takes the last. The dialog stays
 * open, with the error, if the action throws. Resolves once it has closed.
 */
export function ask(title, body, choices, dismiss = "Cancel") {
  const problem = h("div");
  const take = (choice) => async () => {
    try {
      await choice.action();
      dialog.close();
    } catch (error) {
      put(problem, failure(error));
    }
  };
  const buttons = choices.map((choice, index) =>
    h(
      `button.${choice.tone ?? "plain"}`,
      {
        type: index === choices.length - 1 ? "submit" : "button",
        onclick: unrepeated(take(choice)),
      },
      choice.label,
    ),
  );
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, dismiss);
  const form = h(
    "form",
    h("h2", title),
    h("div.body", body, problem),
    h("footer", cancel, buttons),
  );
  const dialog = h("dialog", { ariaLabel: title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.remove())));
}

export async function reloadFiles() {
  await post("/api/reload");
  redraw();
}

export function refused(error) {
  const reload = { label: "Reload", tone: "primary", action: reloadFiles };
  return ask("Nothing was changed", failure(error), error.conflict ? [reload] : [], "Close");
}

/** Wraps an event handler, so that what it throws is shown. */
export const guarded = (action) => async (event) => {
  try {
    await action(event);
  } catch (error) {
    refused(error);
  }
};

export const button = (label, action, tone = "plain", props = {}) =>
  h(`button.${tone}`, { type: "button", onclick: unrepeated(guarded(action)), ...props }, label);

/** A button that asks for a file. */
export function fileButton(label, accept, action) {
  const input = h("input", { type: "file", accept, hidden: true });
  input.onchange = guarded(() => {
    const [file] = input.files;
    input.value = "";
    return file && action(file);
  });
  return h(
    "span",
    button(label, () => input.click()),
    input,
  );
}
