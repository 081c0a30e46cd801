import { limits } from "@/core/basics/limits";
import { labelSeqAt, majority } from "./board";
import type { SeatCommand } from "./commands";
import type { AskingHat, GoRoundEnd, NewEvent } from "./events";
import {
  answersDueAt,
  awaited,
  goRoundMs,
  hatsOnOffer,
  openGoRound,
  optionsFor,
} from "./go-rounds";
import { type Ruling, textRefusal } from "./refusal";
import { type GoRound, present, type RoomState } from "./state";
import { quoteMark } from "./words";

type GoRoundCommand = Extract<SeatCommand, { type: `${string}-go-round` }>;

export function decideGoRound(room: RoomState, command: GoRoundCommand, now: number): Ruling {
  if (command.type === "ask-go-round") {
    const { hat } = command;
    if (room.askedGoRound?.hat === hat || openGoRound(room)?.hat === hat) return [];
    return hatsOnOffer(room, now).includes(hat) ? [{ type: "go-round-asked", hat }] : "no-go-round";
  }
  const goRound = room.goRounds.find(({ id }) => id === command.goRound);
  if (!goRound) return "gone";
  if (command.type === "skip-go-round")
    return goRound.closed ? [] : [{ type: "go-round-answered", skips: true }];
  const text = command.text?.replaceAll(quoteMark, "") || undefined;
  const option = goRound.options.find((id) => id === command.option);
  const refusal = text && textRefusal(text, limits.postChars);
  if (refusal) return refusal;
  // An answer that arrives after the go-round has closed becomes an ordinary post.
  if (goRound.closed) return asPost(room, goRound, { seq: room.seq, text, option });
  return [{ type: "go-round-answered", text, option }];
}

/** Opens a go-round on the facilitator's post, if the room allows one. If not, the post is a plain question. */
export function openOn(room: RoomState, post: number, hat: AskingHat, now: number): NewEvent[] {
  if (!hatsOnOffer(room, now).includes(hat)) return [];
  const options = optionsFor(room, hat).map(({ id }) => id);
  return [{ type: "go-round-opened", post, hat, options, endsAt: now + goRoundMs(room) }];
}

/** A pass makes no post. A gut choice points at the label that was chosen. */
function asPost(
  room: RoomState,
  { id, hat }: GoRound,
  { seq, text, option }: GoRound["answers"][string],
): NewEvent[] {
  const goRound = { id, hat, option };
  const chosen = hat === "red" && room.options.find((each) => each.id === option);
  if (!chosen) return text ? [{ type: "posted", text, goRound }] : [];
  const quotes = [{ of: labelSeqAt(chosen, seq) }];
  return [{ type: "posted", text: text ? `${quoteMark}: ${text}` : quoteMark, quotes, goRound }];
}

/** Ends the open go-round, and posts its answers in the order of the seats, so that being quick earns nothing. */
export function endGoRound(room: RoomState, reason: GoRoundEnd): NewEvent[] {
  const goRound = openGoRound(room);
  if (!goRound) return [];
  const posts = room.people.flatMap(({ seat, attendance }) => {
    const answer = attendance !== "removed" && goRound.answers[seat];
    return answer ? asPost(room, goRound, answer).map((post) => ({ ...post, by: seat })) : [];
  });
  return [{ type: "go-round-closed", reason }, ...posts];
}

/** A vote or the end of the room cuts a go-round short. */
export function settleGoRound(room: RoomState, now: number): NewEvent[] {
  const goRound = openGoRound(room);
  if (!goRound) return [];
  if (room.closed || room.motion || room.decision) return endGoRound(room, "ended");
  if (room.pausedAt) return [];
  const skippers = present(room).filter(({ seat }) => goRound.answers[seat]?.skips);
  if (skippers.length >= majority(room)) return endGoRound(room, "skipped");
  if (awaited(room, goRound).length === 0) return endGoRound(room, "answered");
  return now >= answersDueAt(room, goRound) ? endGoRound(room, "time") : [];
}
