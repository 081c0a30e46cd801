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

/** The log of an imagined room that these people have just started, for previews and plans. */
export function startedEvents(setup: Setup, names: string[], at: number): RoomEvent[] {
  const endsAt = at + setup.durationSec * 1000;
  const events = [
    ...openingEvents(setup, at),
    ...names.map((name, number) => ({ type: "joined", seat: `seat${number}`, name })),
    { type: "started", schedule: { convergesAt: endsAt, finalCallAt: endsAt, endsAt } },
  ];
  return events.map((event, index) => ({ at, by: byClock, ...event, seq: index + 1 }) as RoomEvent);
}
