import { useCallback, useEffect, useRef, useState } from "react";
import { serverIsUp } from "@/components/ui/server-is-up";
import { type OwnPage, ownPageElement } from "@/core/contract/own-page";

/** Resolves to nothing while the server cannot be reached. A browser that has lost its key reloads, to be told why. */
async function fetchPage(id: string): Promise<OwnPage | undefined> {
  const response = await fetch(`/p/${id}/data`, { signal: AbortSignal.timeout(30_000) });
  if (response.status === 404 && (await serverIsUp())) location.reload();
  return response.ok ? response.json() : undefined;
}

/** What a participant's page shows, and a way to bring it up to date. It starts from `drawn`, or from the data in the frame. */
export function useOwnPage(drawn?: OwnPage): [OwnPage | undefined, () => Promise<void>] {
  const [page, setPage] = useState(drawn);
  useEffect(() => {
    const json = document.getElementById(ownPageElement)?.textContent;
    if (json) setPage((shown) => shown ?? JSON.parse(json));
  }, []);
  const id = page?.id ?? "";
  const turns = useRef({ asked: 0, shown: 0 });
  const refresh = useCallback(async () => {
    const turn = ++turns.current.asked;
    const fresh = await fetchPage(id).catch(() => undefined);
    // A slow answer must not take the page back to an earlier step.
    if (!fresh || turn < turns.current.shown) return;
    turns.current.shown = turn;
    setPage(fresh);
  }, [id]);
  return [page, refresh];
}
