import type { RoomState } from "./state";

/** Turns a time into milliseconds on the room's own clock, which starts with it and stops in a pause. */
export function runningTime({ notices, startedAt }: RoomState): (at: number) => number {
  const changes = notices.filter(({ type }) => type === "paused" || type === "resumed");
  const pauses = changes.flatMap(({ type, at }, index) =>
    type === "paused" ? { from: at, to: changes[index + 1]?.at ?? Infinity } : [],
  );
  return (at) =>
    pauses.reduce(
      (ran, { from, to }) => ran - Math.max(0, Math.min(at, to) - from),
      at - startedAt,
    );
}
