// The part of the address after #, such as "#assets?file=enemies/fast.aedata".

export function current() {
  const [page, query] = location.hash.slice(1).split("?");
  return { page, params: new URLSearchParams(query) };
}

export const href = (page, params) => `#${page}?${new URLSearchParams(params)}`;

/** Where an asset is edited, or null for any other file. */
export function editorOf(file, params = {}) {
  const page = /\.aedata$/i.test(file) ? "assets" : /\.aetable$/i.test(file) ? "tables" : null;
  return page && href(page, { file, ...params });
}

/** Makes a reload come back to what is shown. */
export const remember = (page, params) => history.replaceState(null, "", href(page, params));

/** Likewise for one parameter, beside the others. */
export function rememberAlso(name, value) {
  const { page, params } = current();
  params.set(name, value);
  remember(page, params);
}

/** Has the page fetched and drawn anew. */
export const redraw = () => dispatchEvent(new Event("stale"));
