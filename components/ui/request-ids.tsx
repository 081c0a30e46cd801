"use client";

import { nanoid } from "nanoid";
import { useEffect } from "react";

/** The same request this soon after its answer is the second half of a double click. */
const doubleClickMs = 1_000;

function describe(body: unknown): string {
  if (!(body instanceof FormData)) return String(body);
  const named = (part: FormDataEntryValue): unknown =>
    part instanceof File ? [part.name, part.size, part.lastModified] : part;
  return JSON.stringify([...body.values()].map(named));
}

/** Gives each server action an id. A double click, and another try after a lost answer, keep the first one's. */
function withRequestIds(send: typeof fetch): typeof fetch {
  const unanswered = new Map<string, string>();
  let last = { request: "", id: "", at: 0 };
  return async (url, options) => {
    const headers = new Headers(options?.headers);
    if (!headers.has("next-action")) return send(url, options);
    const request = describe(options?.body);
    const isRepeat = last.request === request && Date.now() - last.at < doubleClickMs;
    const id = unanswered.get(request) ?? (isRepeat ? last.id : nanoid());
    unanswered.set(request, id);
    headers.set("idempotency-key", id);
    const response = await send(url, { ...options, headers });
    // A proxy answers with one of these when it has lost the server's own answer.
    if (response.status < 502) unanswered.delete(request);
    last = { request, id, at: Date.now() };
    return response;
  };
}

/** Next sends server actions itself, and takes no headers for them, so this wraps the browser's `fetch`. */
export function RequestIds(): null {
  useEffect(() => {
    const plain = window.fetch;
    window.fetch = withRequestIds(plain.bind(window));
    return () => {
      window.fetch = plain;
    };
  }, []);
  return null;
}
