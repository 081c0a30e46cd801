import type { CatchUp, Position } from "@/core/contract/protocol";
import { type Viewer, view } from "@/core/room/view";
import type { Rooms } from "./rooms";

/** What a viewer lacks of a room's log, for a socket that resumes and for a page's first render. */
export async function catchUp(
  rooms: Rooms,
  roomId: string,
  from: Position,
  viewer: Viewer,
): Promise<CatchUp | undefined> {
  const cached = await rooms.open(roomId);
  if (cached?.epoch === from.epoch && cached.state.seq === from.seq) {
    return { epoch: from.epoch, events: [], now: rooms.clock.now() };
  }
  const stored = cached && (await rooms.store.read(roomId, from));
  if (!stored) return undefined;
  // Whether a post is withheld is judged on a state at least as new as the events.
  const current = rooms.cached(roomId);
  const behind = !current || current.epoch !== stored.epoch || current.state.seq < stored.seq;
  const room = behind ? await rooms.refresh(roomId) : current;
  if (!room) return undefined;
  const events = stored.events.map((event) => view(event, viewer, room.state));
  return { epoch: stored.epoch, events, now: rooms.clock.now() };
}
