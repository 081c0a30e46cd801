import type { CatchUp, Position } from "@/core/contract/protocol";
import { replayLog } from "@/core/room/reduce";
import type { RoomState } from "@/core/room/state";
import type { Viewer } from "@/core/room/view";
import { view } from "@/core/room/view";
import type { Rooms } from "./rooms";
import type { RoomStore, StoredRoom } from "./store";
import { beginning } from "./store";

// Reading a room never loads it among the running ones, so looking at a room cannot change it.

async function stateFromStore(store: RoomStore, roomId: string): Promise<RoomState | undefined> {
  const stored = await store.read(roomId, beginning);
  return stored && replayLog(stored.events);
}

export async function readRoom(rooms: Rooms, roomId: string): Promise<RoomState | undefined> {
  return rooms.cached(roomId)?.state ?? stateFromStore(rooms.store, roomId);
}

/** What a viewer lacks of a room's log, for a socket that resumes and for a page's first render. */
export async function catchUp(
  rooms: Rooms,
  roomId: string,
  from: Position,
  viewer: Viewer,
): Promise<CatchUp | undefined> {
  const cached = rooms.cached(roomId);
  if (cached?.epoch === from.epoch && cached.state.seq === from.seq) {
    return { epoch: from.epoch, events: [], now: rooms.clock.now() };
  }
  const stored = await rooms.store.read(roomId, from);
  const state = stored && (await stateCovering(rooms, roomId, stored));
  if (!stored || !state) return undefined;
  const events = stored.events.map((event) => view(event, viewer, state));
  return { epoch: stored.epoch, events, now: rooms.clock.now() };
}

/** Whether a post is withheld must be judged on a state that is at least as new as the events. */
async function stateCovering(
  rooms: Rooms,
  roomId: string,
  { epoch, seq, events }: StoredRoom,
): Promise<RoomState | undefined> {
  const cached = rooms.cached(roomId);
  if (cached?.epoch === epoch && cached.state.seq >= seq) return cached.state;
  if (cached) return (await rooms.refresh(roomId))?.state;
  return events[0]?.type === "created" ? replayLog(events) : stateFromStore(rooms.store, roomId);
}
