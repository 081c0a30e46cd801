import { type Outcome, succeed } from "@/core/basics/outcome";
import { pick } from "@/core/basics/random";
import { byClock } from "@/core/room/events";
import type { Account } from "@/server/accounts/accounts";
import type { Discussions } from "@/server/discussions/discussions";
import { discussionForm } from "@/server/discussions/discussions";
import type { Endpoints } from "@/server/models/endpoints";
import { logFault } from "@/server/platform/log";
import type { Peers } from "@/server/platform/peers";
import { seeded } from "@/server/platform/random";
import { newId } from "@/server/platform/tokens";
import { pseudonyms } from "@/server/rooms/create";
import type { Presence } from "@/server/rooms/presence";
import type { Room, Rooms } from "@/server/rooms/rooms";
import { Mind, usualPersonas } from "./mind";
import { play } from "./simulated-person";

interface Parts {
  discussions: Discussions;
  rooms: Rooms;
  endpoints: Endpoints;
  presence: Presence;
  peers: Peers;
}

const form = discussionForm.parse({
  question: "What shall we do for our team day?",
  minutes: 6,
  expected: 3,
  controlAccess: "anyone",
});

/** "Try it yourself": a real room in which the other two people are simulated. */
export class Trial {
  constructor(private readonly parts: Parts) {}

  /** The value is the room's id. */
  async open(host: Account): Promise<Outcome<string>> {
    const { discussions, rooms } = this.parts;
    const created = await discussions.create(host, form, true);
    if (!created.ok) return created;
    const roomId = created.value;
    const room = (await rooms.open(roomId)) as Room;
    await discussions.join(room, { host });
    const names = pseudonyms(room.state.setup, roomId);
    for (const seat of [newId(), newId()])
      await rooms.submit(roomId, byClock, { type: "join", seat, names, simulated: true });
    await this.playSeats(roomId);
    return succeed(roomId);
  }

  /** Simulated people stop with their server. The node that the host comes back to plays them again. */
  async resume(hasSockets: (roomId: string) => boolean): Promise<void> {
    for await (const ids of this.parts.rooms.sweep())
      for (const id of ids)
        if (this.unplayed(id).length > 0 && hasSockets(id)) await this.playSeats(id);
  }

  private unplayed(roomId: string): string[] {
    const { rooms, presence } = this.parts;
    const room = rooms.toRun(roomId);
    if (!room || room.inStudy || room.state.closed) return [];
    return room.state.people
      .filter(({ simulated, attendance }) => simulated && attendance !== "removed")
      .map(({ seat }) => seat)
      .filter((seat) => !presence.here(roomId).includes(seat));
  }

  private async playSeats(roomId: string): Promise<void> {
    if (this.unplayed(roomId).length === 0) return;
    const { rooms, endpoints, presence, peers } = this.parts;
    const ref = await endpoints.choose();
    const model = ref && endpoints.model(ref, rooms.clock, { purpose: "person", roomId });
    for (const seat of this.unplayed(roomId)) {
      presence.enter(roomId, seat);
      const typing = (): void => peers.tellAll("typing", roomId, seat);
      const random = seeded(seat);
      const mind = model && new Mind(model, rooms.clock, pick(usualPersonas, random) as string);
      play({ rooms, roomId, seat, mind, typing, random, paceMs: 26_000, follows: true })
        .catch(logFault("A simulated person stopped"))
        .finally(() => presence.leave(roomId, seat));
    }
  }
}
