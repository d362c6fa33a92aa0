// Builds elements. Text only ever becomes text nodes, so nothing from a save or an asset is markup.

/**
 * h("a.link", { href }, "text"). Props are the element's own; null and false children are skipped.
 * A prop such as `onclick` adds a listener, so what it returns cannot cancel the event.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const props = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element[name] = value;
  }
  return put(element, children);
}

/** Replaces an element's children. */
export function put(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) element.append(child);
  }
  return element;
}

/** As `put`, but the children that stay are not moved, so they keep their focus and scrolling. */
export function arrange(element, children) {
  const wanted = new Set(children);
  for (const child of [...element.childNodes]) if (!wanted.has(child)) child.remove();
  let next = element.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else element.insertBefore(child, next);
  }
}

/** Wraps `make`, so that equal data gets the element that it got in the previous call. */
export function reusing(make) {
  let made = new Map();
  return (items) => {
    const keyed = items.map((item) => [JSON.stringify(item), item]);
    made = new Map(keyed.map(([key, item]) => [key, made.get(key) ?? make(item)]));
    return [...made.values()];
  };
}

/** Leaves equal text alone, so that a selection outlasts a refresh. */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, text);

export const empty = (title, ...help) =>
  h(
    "div.empty",
    h("h2", title),
    help.map((line) => h("p", line)),
  );

export const needsGame = () =>
  empty("This needs a game", [
    "Start the inspector as ",
    h("code", "keepsake inspect GAME"),
    ", or attach to a running game under Live.",
  ]);

export const failure = ({ message, offline }) =>
  h(offline ? "div.notice.bad.offline" : "div.notice.bad", { role: "alert" }, message);

export const searchBox = (label, props) =>
  h("input", { type: "search", placeholder: label, ariaLabel: label, spellcheck: false, ...props });

/** A handler for `onkeydown` that acts on Enter, unless that only ends the composing of a letter. */
export const onEnter = (action) => (event) => {
  if (event.key === "Enter" && !event.isComposing) action(event);
};

export const grid = (titles, body) =>
  h(
    "table.list",
    h(
      "thead",
      h(
        "tr",
        titles.map((title) => h("th", title)),
      ),
    ),
    body,
  );

export const row = (...cells) =>
  h(
    "tr",
    cells.map((cell) => h("td", cell)),
  );

const latest = new WeakMap();

/**
 * Shows what `make` gives, or its error, unless a later call has taken the element over. While the
 * game is too busy to answer, it asks again.
 */
export async function fill(element, make) {
  latest.set(element, make);
  put(element, h("p.waiting", "Loading…"));
  for (let again = true; again; ) {
    again = false;
    const content = await (async () => make())().catch((error) => {
      again = error.busy && element.isConnected;
      return failure(error);
    });
    if (latest.get(element) !== make) return;
    put(element, content);
  }
}

export function debounce(action, millis = 250) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, millis);
  };
}

/** Calls back once, when an element first scrolls into view. */
export function whenSeen(element, action) {
  const observer = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) {
      observer.disconnect();
      action();
    }
  });
  observer.observe(element);
  return element;
}

/** Marks one of an element's children as the chosen one. */
export function choose(list, item) {
  for (const child of list.children) child.ariaCurrent = child === item ? "true" : null;
}
