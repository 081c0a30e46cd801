import { Runner } from "@/server/facilitation/runner";
import { countTurn } from "@/server/platform/metrics";
import { briefingOf } from "@/server/studies/screens/briefing";
import type { Services } from "./services";

/** What takes facilitators' turns on a node. It is no service, so that commands start without loading it. */
export function runnerOf(services: Services): Runner {
  const { rooms, library, presence, clock, flags } = services;
  return new Runner({
    rooms,
    facilitator: library.loader(clock),
    typingUntil: (roomId) => presence.typingUntil(roomId),
    briefing: (roomId) => briefingOf(services, roomId),
    onAbuse: flags.raiseForModel,
    onTurn: countTurn,
  });
}
