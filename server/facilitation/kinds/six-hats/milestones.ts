import { apparentAgreement, taking } from "@/core/room/board";
import { openGoRound } from "@/core/room/go-rounds";
import { present, type RoomState } from "@/core/room/state";
import type { Situation } from "@/server/facilitation/toolkit/facilitator";
import type { Trigger } from "@/server/facilitation/toolkit/trigger";
import { closing, isRunning, once } from "@/server/facilitation/triggers/triggers";
import { gutChoices } from "./go-rounds";
import { convergesByClock, nextMilestoneAt } from "./milestone-times";

/** How long the model has to word a milestone. The script covers for it after that. */
const openingMs = 5_000;
const wordingMs = 10_000;
/** Backing must stand this long before Blue asks, so that a slip of the finger starts nothing. */
const agreementSettleMs = 3_000;

export const isMilestone = ({ lane }: Trigger): boolean =>
  lane === "opening" || lane === "phase" || lane === "final-call" || lane === "closing";

/** When agreement brings convergence, the request to confirm has said so already. */
const isAnnounced = ({ phaseChange, setup }: RoomState): boolean =>
  !setup.phasesHidden && Boolean(phaseChange) && phaseChange?.reason !== "agreed";

/** The model is asked a little early, so that the post goes out on the dot. */
function ahead({ room, now }: Situation): Trigger | undefined {
  const until = nextMilestoneAt(room);
  if (until === Infinity || now >= until) return undefined;
  const kind = convergesByClock(room) ? "phase" : "final-call";
  const wanted = (then: RoomState): boolean =>
    then.status === "running" &&
    (kind === "phase" ? isAnnounced(then) && !then.finalCall : Boolean(then.finalCall));
  return {
    kind,
    lane: kind,
    at: until - wordingMs,
    owedBy: until + 1_000,
    postAt: until,
    wanted,
  };
}

/** The opening, each phase change and the final call. With `worded`, a model gets the first try at each. */
export function milestone(situation: Situation, worded: boolean): Trigger | undefined {
  const { room } = situation;
  const { finalCall, phaseChange, schedule } = room;
  if (!isRunning(situation) || situation.now >= schedule.endsAt) return undefined;
  const opening = once(situation, "opening");
  if (opening) return worded ? { ...opening, owedBy: room.startedAt + openingMs } : opening;
  if (finalCall) return once(situation, "final-call", finalCall);
  const phase =
    phaseChange && isAnnounced(room) ? once(situation, "phase", phaseChange.seq) : undefined;
  if (!worded) return phase;
  if (phase)
    return phaseChange?.reason === "ready"
      ? { ...phase, owedBy: phaseChange.at + wordingMs }
      : phase;
  return ahead(situation);
}

export function wordedClosing(situation: Situation): Trigger | undefined {
  const trigger = closing(situation);
  const { closed, setup } = situation.room;
  return trigger && closed && setup.usesModel
    ? { ...trigger, owedBy: closed.at + wordingMs }
    : trigger;
}

export function agreement(situation: Situation): Trigger | undefined {
  const { room, cursor } = situation;
  const { backingChangedAt, motion, decision, goRounds } = room;
  if (!isRunning(situation) || !backingChangedAt || motion || decision || openGoRound(room))
    return undefined;
  const last = goRounds.at(-1);
  const changedAt = Math.max(backingChangedAt, last?.closed?.at ?? 0);
  const agreed = (cursor.agreement?.at ?? 0) <= changedAt && apparentAgreement(room);
  if (!agreed) return undefined;
  // Someone's gut has since chosen otherwise, which the group must talk over first.
  const gut = last && changedAt > backingChangedAt ? gutChoices(room, last) : [];
  if (gut.some((option) => !agreed.includes(option))) return undefined;
  // While ideas are being gathered, a mere majority is no reason to call a vote.
  const everyone = agreed.every(
    (option) => taking(room, option, "back").length === present(room).length,
  );
  // Nor is anyone's first lean among fixed options, before they have shared what they know.
  if (room.phase === "divergent" && (!everyone || room.setup.options)) return undefined;
  return { kind: "phase", lane: "agreement", at: changedAt + agreementSettleMs };
}
