import { useCallback, useEffect, useState } from "react";

/** The list at this address, kept up to date, and a way to look again at once. */
export function usePolled<Item>(url: string, everyMs: number): [Item[], () => Promise<void>] {
  const [items, setItems] = useState<Item[]>([]);
  const look = useCallback(async () => {
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(20_000) });
      if (response.status < 500) setItems(response.ok ? await response.json() : []);
    } catch {
      // While the server cannot be reached, the last list stays on screen.
    }
  }, [url]);
  useEffect(() => {
    let mounted = true;
    // A browser would slow `setInterval` to once a minute in a tab that is out of sight.
    const keepLooking = async (): Promise<void> => {
      if (!mounted) return;
      await look();
      setTimeout(keepLooking, everyMs);
    };
    void keepLooking();
    return () => {
      mounted = false;
    };
  }, [look, everyMs]);
  return [items, look];
}
