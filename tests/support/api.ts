/** Returns a function that calls the API. A body that is text or bytes is sent as it is. */
export function apiAt(url, token, more = {}) {
  return async (method, path, body) => {
    const raw = typeof body === "string" || body instanceof Uint8Array;
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...more },
      body: raw ? body : JSON.stringify(body),
    });
    const { status, headers } = response;
    const bytes = Buffer.from(await response.arrayBuffer());
    const text = bytes.toString();
    const json = headers.get("content-type") === "application/json" ? JSON.parse(text) : undefined;
    return { status, headers, bytes, text, json };
  };
}
