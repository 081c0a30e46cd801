"use client";

import { useRouter } from "next/navigation";
import { createContext, use, useCallback, useEffect, useRef } from "react";
import { serverIsUp } from "./server-is-up";

/** How a page that is drawn from data brings itself up to date. */
export const OwnRefresh = createContext<(() => Promise<void>) | undefined>(undefined);

/** Asks the server to draw the page again. With the server down, Next would leave for an error page. */
export function useRefresh(): () => Promise<void> {
  const router = useRouter();
  const asking = useRef(false);
  const redraw = useCallback(async () => {
    if (asking.current) return;
    asking.current = true;
    const up = await serverIsUp();
    asking.current = false;
    if (up) router.refresh();
  }, [router]);
  return use(OwnRefresh) ?? redraw;
}

export function Refresher({ everyMs }: { everyMs: number }): null {
  const refresh = useRefresh();
  useEffect(() => {
    const timer = setInterval(refresh, everyMs);
    return () => clearInterval(timer);
  }, [refresh, everyMs]);
  return null;
}
