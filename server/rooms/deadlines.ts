import { nextDeadline } from "@/core/room/decide-time";
import { byClock } from "@/core/room/events";
import { Alarms } from "@/server/platform/clock";
import { logFault } from "@/server/platform/log";
import type { Rooms } from "./rooms";

/** Changes phase, makes the final call and closes each loaded room on time. Returns a function that stops it. */
export function keepDeadlines(rooms: Rooms): () => void {
  const { clock } = rooms;
  const alarms = new Alarms(clock, (id) => {
    rooms.submit(id, byClock, { type: "advance" }).then(
      () => arm(id),
      (error) => {
        logFault("A deadline could not be stored")(error);
        alarms.set(id, clock.now() + 1_000);
      },
    );
  });
  const arm = (id: string): void => {
    const room = rooms.toRun(id);
    if (room) alarms.set(id, nextDeadline(room.state));
  };
  rooms.onChange(({ room }) => arm(room.id));
  rooms.onReleased((id) => alarms.clear(id));
  return () => alarms.stop();
}
