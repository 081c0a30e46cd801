import { byClock } from "@/core/events";
import { type Outcome, succeed } from "@/core/outcome";
import type { Account } from "../auth/accounts";
import type { Discussions } from "../discussions";
import type { Endpoints } from "../llm/endpoints";
import { logged } from "../log";
import { seeded } from "../random";
import type { Peers } from "../realtime/peers";
import type { Presence } from "../realtime/presence";
import { pseudonyms } from "../rooms/create";
import type { Room, Rooms } from "../rooms/rooms";
import { newId } from "../tokens";
import { play } from "./simulated-person";

interface Parts {
  discussions: Discussions;
  rooms: Rooms;
  endpoints: Endpoints;
  presence: Presence;
  peers: Peers;
}

const form = {
  question: "What shall we do for our team day?",
  minutes: 6,
  expected: 3,
  controlAccess: "anyone",
};

/** "Try it yourself": a real room in which the other two people are simulated. */
export class Trial {
  constructor(private readonly parts: Parts) {}

  /** The value is the room's id. */
  async open(host: Account): Promise<Outcome<string>> {
    const { discussions, rooms, endpoints, presence, peers } = this.parts;
    const created = await discussions.create(host, form, true);
    if (!created.ok) return created;
    const roomId = created.value;
    const room = (await rooms.open(roomId)) as Room;
    await discussions.join(room, { host });
    const ref = await endpoints.choose();
    const model = ref && endpoints.model(ref, rooms.clock);
    const names = pseudonyms(room.state.setup, roomId);
    for (const seat of [newId(), newId()]) {
      await rooms.submit(roomId, byClock, { type: "join", seat, names, simulated: true });
      presence.enter(roomId, seat);
      const typing = (): void => peers.tellAll("typing", roomId, seat);
      play({
        rooms,
        roomId,
        seat,
        model,
        typing,
        random: seeded(seat),
        paceMs: 26_000,
        follows: true,
      })
        .catch(logged("A simulated person stopped"))
        .finally(() => presence.leave(roomId, seat));
    }
    return succeed(roomId);
  }
}
