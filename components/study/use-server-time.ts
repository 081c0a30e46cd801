import { useMemo } from "react";
import { useNow } from "@/components/room/parts/use-now";

/** The server's time, counted on from when it drew the page. The device's own clock is never read. */
export function useServerTime(drawnAt: number): number {
  const clock = useMemo(() => {
    const ahead = drawnAt - performance.now();
    return () => performance.now() + ahead;
  }, [drawnAt]);
  return useNow(clock);
}
