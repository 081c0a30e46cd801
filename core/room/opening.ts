import { byClock, type NewEvent, type RoomEvent, type Setup } from "./events";

/** How every room's log begins: its creation, and then its fixed options. */
export function openingEvents(setup: Setup, at: number): RoomEvent[] {
  const options = (setup.board && setup.options) || [];
  const events: NewEvent[] = [
    { type: "created", setup },
    ...options.map(
      (text): NewEvent => ({ type: "option-added", origin: "task", raisedBy: byClock, text }),
    ),
  ];
  return events.map((event, index) => ({ seq: index + 1, at, by: byClock, ...event }));
}
