import type { SeatCommand } from "@/core/room/commands";
import { openGoRound } from "@/core/room/go-rounds";
import { type GoRound, personAt, type RoomState } from "@/core/room/state";
import { sleepUntil } from "@/server/platform/clock";
import type { Rooms } from "@/server/rooms/rooms";
import type { Mind } from "./mind";
import { openVote, playedAnswer, playedMove } from "./played-moves";
import { type Sitter, scriptedAnswer, scriptedClick, scriptedMove } from "./scripted-moves";

interface Player extends Sitter {
  rooms: Rooms;
  roomId: string;
  /** Without one, the person follows a script. */
  mind?: Mind;
  /** The usual time between this person's posts. */
  paceMs: number;
  /** They stop at this time, as if the tab had closed. */
  quitAt?: number;
  typing?(): void;
}

const lookEveryMs = 2_000;
/** A model should see the facilitator's opening before it first speaks. */
const readOpeningMs = 6_000;
/** The part of a person's usual time between posts that it takes them to answer one. */
const readAndTypeShare = 0.45;

async function takeTurn(room: RoomState, player: Player, replyTo?: number): Promise<void> {
  const { rooms, roomId, seat, mind, follows } = player;
  const played = mind && (await playedMove(room, player, mind, rooms.clock.now()));
  // A rehearsal's data must not pass a script off as the model. Someone who is only trying Milliner wants company.
  const move = played ?? (!mind || follows ? scriptedMove(room, player) : undefined);
  const { text, option, backsOption, clicks = [] } = move ?? {};
  const posted = text
    ? await rooms.submit(roomId, seat, { type: "post", text, replyTo })
    : undefined;
  if (option && room.setup.board && !room.setup.options && !room.decision) {
    const post = posted?.ok ? posted.seq : undefined;
    const added = await rooms.submit(roomId, seat, { type: "add-option", text: option, post });
    if (added.ok && added.seq && backsOption)
      await rooms.submit(roomId, seat, { type: "set-stance", option: added.seq, stance: "back" });
  }
  const unanswered = mind && !played && follows && scriptedClick(room, player);
  for (const click of unanswered ? [unanswered] : clicks) await rooms.submit(roomId, seat, click);
}

/** Someone whose model fails passes, so that the others are not kept waiting. */
async function answer(room: RoomState, goRound: GoRound, player: Player): Promise<void> {
  const { rooms, roomId, seat, mind, follows } = player;
  const played = mind && (await playedAnswer(room, goRound, player, mind, rooms.clock.now()));
  const otherwise: SeatCommand =
    !mind || follows
      ? scriptedAnswer(room, goRound, player)
      : { type: "answer-go-round", goRound: goRound.id };
  await rooms.submit(roomId, seat, played ?? otherwise);
}

/** Plays one seat until the room closes, through the same commands that a browser sends. */
export async function play(player: Player): Promise<void> {
  const { rooms, roomId, seat, random, paceMs, mind, quitAt = Infinity } = player;
  const { clock } = rooms;
  const thinkMs = 4_000 + 10_000 * random();
  let speakAt = 0;
  let seen = 0;
  let prompted = "";
  let replyTo: number | undefined;
  while (clock.now() < quitAt) {
    const room = (await rooms.open(roomId))?.state;
    if (!room || room.closed || personAt(room, seat)?.attendance === "removed") return;
    const goRound = !room.pausedAt && openGoRound(room);
    if (goRound) {
      if (!goRound.answers[seat] && clock.now() >= goRound.openedAt + thinkMs)
        await answer(room, goRound, player);
      // The person reads the go-round's answers before speaking again.
      speakAt = clock.now() + readOpeningMs + paceMs * 0.35 * random();
    } else if (room.status === "running" && !room.pausedAt) {
      speakAt ||= clock.now() + (mind ? readOpeningMs : 0) + paceMs * 0.35 * random();
      const asked = room.posts.slice(seen).findLast(({ to }) => to?.includes(seat));
      seen = room.posts.length;
      // A reply to the facilitator would oblige it to answer in turn.
      if (asked?.kind === "person" && !personAt(room, asked.by)?.simulated) replyTo = asked.seq;
      // Played people name each other in most posts. Answering at once, they would talk at three times a real group's pace.
      if (asked) speakAt = Math.min(speakAt, clock.now() + paceMs * readAndTypeShare);
      // A model is asked once, and soon, about each new vote and about others' wish to finish.
      const finishing = room.finishers.length > 0 && !room.finishers.includes(seat);
      const prompt = String(openVote(room, seat) ?? (finishing || ""));
      if (replyTo || (mind && prompt && prompt !== prompted))
        speakAt = Math.min(speakAt, clock.now() + 2 * lookEveryMs);
      prompted = prompt;
      const click = !mind && scriptedClick(room, player);
      if (click) await rooms.submit(roomId, seat, click);
      if (clock.now() + lookEveryMs >= speakAt) player.typing?.();
      if (clock.now() >= speakAt) {
        await takeTurn(room, player, replyTo);
        replyTo = undefined;
        speakAt = clock.now() + paceMs * (0.3 + 1.4 * random());
      }
    }
    // Everyone looks at the same moments, so that a rehearsal's writes share their commits.
    await sleepUntil(clock, (Math.floor(clock.now() / lookEveryMs) + 1) * lookEveryMs);
  }
}
