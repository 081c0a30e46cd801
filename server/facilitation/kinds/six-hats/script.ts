import { plain } from "@/core/basics/text";
import { apparentAgreement, chosenOptions, openOptions, rankedOptions } from "@/core/room/board";
import { type Option, type RoomState, timeLeft } from "@/core/room/state";
import { gap } from "@/core/room/words";
import type { Draft, Situation, Trigger, Turn } from "@/server/facilitation/toolkit/facilitator";
import { isRunning, once } from "@/server/facilitation/triggers/triggers";
import type { Language } from "@/server/platform/language";

/** Backing must stand this long before Blue asks, so that a slip of the finger starts nothing. */
const agreementSettleMs = 3_000;

export function quoted(language: Language, options: Option[]): string {
  return language.list(
    options.map(({ label }) => language.say("quote", { label: label ? plain(label) : gap })),
  );
}

/** Chooses between the forms of a line that mentions the board. */
export function boardState(room: RoomState): "none" | "empty" | "yes" {
  return !room.setup.board ? "none" : openOptions(room).length === 0 ? "empty" : "yes";
}

/** The opening, each phase change and the final call. None of them needs a model. */
export function milestone(situation: Situation): Trigger | undefined {
  const { finalCall, phaseChange, schedule } = situation.room;
  if (!isRunning(situation) || situation.now >= schedule.endsAt) return undefined;
  const opening = once(situation, "opening");
  if (opening) return opening;
  if (finalCall) return once(situation, "final-call", finalCall);
  // When agreement brings convergence, the request to confirm has said so already.
  const announced = phaseChange && phaseChange.reason !== "agreed";
  return announced ? once(situation, "phase", phaseChange.seq) : undefined;
}

export function agreement(situation: Situation): Trigger | undefined {
  const { room, cursor } = situation;
  const changedAt = room.backingChangedAt;
  if (!isRunning(situation) || !changedAt || room.motion || room.decision) return undefined;
  if ((cursor.agreement?.at ?? 0) > changedAt || !apparentAgreement(room)) return undefined;
  return { kind: "phase", lane: "agreement", at: changedAt + agreementSettleMs };
}

export function scripted({ room, trigger, language, now }: Turn): Draft {
  const { say } = language;
  const left = language.duration(timeLeft(room, now));
  const post = (move: string, text: string): Draft => ({
    engine: "script",
    agent: "blue",
    move,
    text,
  });
  const board = boardState(room);
  const decision = quoted(language, chosenOptions(room));

  if (trigger.lane === "agreement") {
    const options = apparentAgreement(room) ?? [];
    const motion = options.flatMap(({ label }) => label ?? []);
    const text = say("script.confirm", { options: quoted(language, options) });
    return { ...post("confirm", text), motion, converge: "agreed" };
  }
  if (trigger.kind === "opening") return post("open", say("script.opening", { left, board }));
  if (trigger.kind === "final-call") {
    return post(
      "final-call",
      say(decision ? "script.finalCallDecided" : "script.finalCall", { left, board, decision }),
    );
  }
  if (trigger.kind === "closing") {
    const undecided = room.setup.board ? "script.closingOpen" : "script.closingNoBoard";
    return post("close", say(room.decision ? "script.closingDecided" : undecided, { decision }));
  }
  if (room.phase === "divergent") return post("reopen", say("script.reopened", { left }));
  const listable = openOptions(room).length > 1 && openOptions(room).length <= 4;
  const options = listable ? quoted(language, rankedOptions(room)) : "";
  const brief = options && options.length < 100;
  return post(
    "converge",
    say(brief ? "script.convergeOn" : "script.converge", { left, board, options }),
  );
}
