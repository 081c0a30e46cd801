import { useEffect, useState } from "react";

/** The time by the given clock, redrawn often enough for a display of seconds. */
export function useNow(now: () => number): number {
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw(Math.floor(now() / 250)), 250);
    return () => clearInterval(timer);
  }, [now]);
  return now();
}
