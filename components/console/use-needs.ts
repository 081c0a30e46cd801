import { useCallback, useEffect, useState } from "react";
import type { StudyNeeds } from "@/core/contract/monitor";

const everyMs = 3_000;

/** Who is waiting for this researcher, kept up to date, and a way to look again at once. */
export function useNeeds(): [StudyNeeds[], () => Promise<void>] {
  const [needs, setNeeds] = useState<StudyNeeds[]>([]);
  const look = useCallback(async () => {
    try {
      const response = await fetch("/console/calls", { signal: AbortSignal.timeout(20_000) });
      if (response.status < 500) setNeeds(response.ok ? await response.json() : []);
    } catch {
      // While the server cannot be reached, whoever was waiting still is.
    }
  }, []);
  useEffect(() => {
    let mounted = true;
    // Not an interval, which a browser slows to once a minute in a tab that is out of sight.
    const keepLooking = async (): Promise<void> => {
      if (!mounted) return;
      await look();
      setTimeout(keepLooking, everyMs);
    };
    void keepLooking();
    return () => {
      mounted = false;
    };
  }, [look]);
  return [needs, look];
}
