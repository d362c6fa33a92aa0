import { guarded } from "../actions.js";

/** Acts on Ctrl or Cmd with a letter, unless a dialog is open or the focus is within `except`. */
export function shortcut(letter, action, signal, except) {
  const listener = guarded((event) => {
    if (event.key?.toLowerCase() !== letter || !(event.ctrlKey || event.metaKey)) return;
    if (event.altKey || (except && event.target.closest(except))) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    return action(event);
  });
  addEventListener("keydown", listener, { signal });
}
