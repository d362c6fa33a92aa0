// The way back from a game's page to the inspector that attached to it.
import { h } from "./dom.js";
import { current, href, remember } from "./route.js";

/** Leads to a game's page. What follows the # is never sent to its server. */
export const attachTo = (address) =>
  address + href("live", { home: location.origin + location.pathname + location.search });

/** Takes the inspector's address out of this page's, and keeps it for as long as the tab. */
export function noteHome() {
  const { page, params } = current();
  const home = params.get("home") ?? "";
  if (!/^http:\/\/(127\.0\.0\.1|localhost):\d+\//.test(home)) return;
  sessionStorage.setItem("home", home);
  remember(page, {});
}

/** What to do once this page's server has gone. */
export function disconnected(status) {
  const home = sessionStorage.getItem("home");
  const text = status.mode
    ? "The game has stopped, and will have another address when it starts again. "
    : "The inspector has stopped. Start it again, and open the new address.";
  const way = home
    ? h("a", { href: `${home}#live` }, "Back to the running games")
    : ["Open the one that it prints, or find it under Live in ", h("code", "keepsake inspect"), "."];
  return h("div.notice.bad", { role: "alert" }, text, Boolean(status.mode) && way);
}
