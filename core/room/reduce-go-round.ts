import type { RoomEvent } from "./events";
import { goRoundMs, openGoRound } from "./go-rounds";
import type { GoRound, RoomState } from "./state";

export function updateGoRound(room: RoomState, edit: (open: GoRound) => Partial<GoRound>): void {
  const open = openGoRound(room);
  if (open) room.goRounds = room.goRounds.with(-1, { ...open, ...edit(open) });
}

/** Applies an event about a go-round to the reducer's working copy of the room. */
export function reduceGoRound(
  room: RoomState,
  event: Extract<RoomEvent, { type: `go-round-${string}` }>,
): void {
  const { seq, at } = event;
  switch (event.type) {
    case "go-round-asked":
      room.askedGoRound = { seq, at, hat: event.hat };
      break;
    case "go-round-opened": {
      const { post: id, hat, options, endsAt } = event;
      room.goRounds = [...room.goRounds, { id, hat, options, openedAt: at, endsAt, answers: {} }];
      room.askedGoRound = undefined;
      break;
    }
    case "go-round-answered": {
      const { by, text, option, skips } = event;
      // Someone who has answered, and is tired of waiting, does not lose their answer by skipping.
      updateGoRound(room, ({ answers }) => ({
        answers: {
          ...answers,
          [by]: skips ? { seq, ...answers[by], skips } : { seq, text, option },
        },
      }));
      break;
    }
    case "go-round-closed":
      // The answers are posts from here on, and their words are kept nowhere else.
      updateGoRound(room, ({ answers, endsAt }) => ({
        answers: Object.fromEntries(
          Object.entries(answers).map(([seat, answer]) => [seat, { seq: answer.seq }]),
        ),
        closed: {
          seq,
          at,
          reason: event.reason,
          tookMs: goRoundMs(room) - Math.max(0, endsAt - (room.pausedAt ?? at)),
        },
      }));
      break;
  }
}
