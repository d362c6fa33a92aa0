// Requests to the server that gave this page.
const token = new URLSearchParams(location.search).get("token");

/** An address with the token. A parameter that is a list is repeated. */
export function url(path, params = {}) {
  const pairs = Object.entries({ ...params, token }).flatMap(([name, value]) =>
    [value].flat().map((each) => [name, each]),
  );
  return `${path}?${new URLSearchParams(pairs)}`;
}

export async function request(path, params, options) {
  const response = await fetch(url(path, params), options).catch(() => {
    const text = "The game or the inspector has stopped.\nStart it again, and open the new address.";
    throw Object.assign(new Error(text), { offline: true });
  });
  if (!response.ok) {
    const refusal = await response.json().catch(() => ({ error: response.statusText }));
    const { status } = response;
    throw Object.assign(new Error(refusal.error), {
      gone: status === 404,
      conflict: status === 409,
      busy: status === 503,
    });
  }
  return response;
}

export const get = async (path, params) => (await request(path, params)).json();

/** Sends a file as it is, and anything else as JSON. */
export async function post(path, params, body = {}) {
  const isFile = body instanceof Blob;
  const response = await request(path, params, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  });
  return response.json();
}

/** Repeats some work until the signal aborts, pausing between rounds and while the tab is hidden. */
export async function poll(signal, millis, work, failed) {
  while (!signal.aborted) {
    if (!document.hidden) await work().catch(failed);
    await new Promise((resolve) => setTimeout(resolve, millis));
  }
}
