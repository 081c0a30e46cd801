import { useEffect, useMemo, useState } from "react";
import type { Snapshot } from "@/components/sync/room-client";
import { useRefresh } from "@/components/ui/refresher";
import { withOwnNames } from "@/core/room/own-names";

/** The room with these names, by seat, in place of its pseudonyms. */
export function useOwnNames(snapshot: Snapshot, names: Record<string, string> = {}): Snapshot {
  // Each refresh of the page brings the same names in a new object.
  const listed = JSON.stringify(names);
  const rename = useMemo(() => withOwnNames(JSON.parse(listed)), [listed]);
  const room = useMemo(() => rename(snapshot.room), [rename, snapshot.room]);
  return { ...snapshot, room };
}

/**
 * The same for a page that names every seat that was taken when it was drawn.
 * Names are not in the room's log, so the page is drawn again when somebody new comes.
 */
export function useSeatNames(snapshot: Snapshot, names?: Record<string, string>): Snapshot {
  const refresh = useRefresh();
  const unnamed = names ? snapshot.room.people.filter(({ seat }) => !names[seat]) : [];
  const count = unnamed.length;
  useEffect(() => {
    if (count === 0) return;
    void refresh();
    const timer = setInterval(refresh, 3_000);
    return () => clearInterval(timer);
  }, [count, refresh]);
  // The log is loaded afresh, with a new setup, after the host has hidden a name.
  const { setup } = snapshot.room;
  const [drawnWith] = useState(setup);
  useEffect(() => {
    if (setup.ownNames && setup !== drawnWith) void refresh();
  }, [setup, drawnWith, refresh]);
  const awaited = Object.fromEntries(unnamed.map(({ seat }) => [seat, "…"]));
  return useOwnNames(snapshot, { ...names, ...awaited });
}
