// Shows the page that the address names.
import { get } from "./api.js";
import { assetsPage } from "./assets/page.js";
import { fill, h } from "./dom.js";
import { acceptDrops } from "./drop.js";
import { noteHome } from "./home.js";
import { livePage } from "./live/page.js";
import { showGame } from "./play.js";
import { problemsPage } from "./problems.js";
import { current } from "./route.js";
import { savesPage } from "./saves/page.js";
import { offerThemes } from "./theme.js";

const pages = new Map([
  ["saves", savesPage],
  ["live", livePage],
  ["assets", (context) => assetsPage("record", context)],
  ["tables", (context) => assetsPage("table", context)],
  ["problems", problemsPage],
]);
const main = document.querySelector("main");
let leaving = new AbortController();

function show(status, dropped) {
  const { page, params } = current();
  const name = pages.has(page) ? page : status.mode ? "live" : "saves";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  leaving.abort();
  leaving = new AbortController();
  const holder = h("div.page");
  main.replaceChildren(holder);
  fill(holder, () => pages.get(name)({ status, params, dropped, signal: leaving.signal }));
}

noteHome();
offerThemes(document.querySelector("#theme"));
const status = await get("/api/status");
showGame(document.querySelector("#game"), status);
addEventListener("hashchange", ({ newURL }) => {
  // The page that is being left may have rewritten the address since the click.
  history.replaceState(null, "", newURL);
  show(status);
});
addEventListener("stale", () => show(status));
acceptDrops((file) => {
  history.pushState(null, "", "#saves");
  show(status, file);
});
show(status);
