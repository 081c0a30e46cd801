import { isSettling } from "@/core/room/board";
import type { AskingHat } from "@/core/room/events";
import { openGoRound } from "@/core/room/go-rounds";
import { present, type RoomState } from "@/core/room/state";
import {
  citeSummary,
  noRepeat,
  onePoint,
  withinWords,
} from "@/server/facilitation/gate/draft-rules";
import { lullEnded, overtaken, questionWaiting } from "@/server/facilitation/gate/rules";
import { byFrequency } from "@/server/facilitation/toolkit/controls";
import type {
  Check,
  DraftRule,
  GateRule,
  Situation,
} from "@/server/facilitation/toolkit/facilitator";
import {
  latestPeoplePosts,
  peoplePostsAfter,
  silentSince,
} from "@/server/facilitation/toolkit/reading";
import { isAhead, questionsOf, type Trigger } from "@/server/facilitation/toolkit/trigger";
import { gapMs } from "@/server/facilitation/triggers/triggers";
import { endsInTime, hatsToOffer, occasionOf } from "./go-rounds";
import { nextMilestoneAt } from "./milestone-times";
import { isMilestone } from "./milestones";
import { type Move, moves } from "./prompts";
import type { Settings } from "./settings";

type Rule = GateRule<Settings>;

export const peoplesPostCount = (room: RoomState): number =>
  room.people.reduce((sum, { posts }) => sum + posts, 0);

const phaseChanged: Rule = {
  name: "phase-changed",
  stale: true,
  blocks: ({ room, seen }) => room.phase !== seen.phase || room.finalCall !== seen.finalCall,
};

const justAgreed: Rule = {
  name: "just-agreed",
  stale: true,
  blocks: ({ room, seen, trigger }) =>
    trigger.kind === "tick" &&
    (room.decision !== seen.decision || isSettling(room) > isSettling(seen)),
};

const goRoundOpen: Rule = {
  name: "go-round-open",
  stale: true,
  blocks: ({ room, seen }) =>
    Boolean(openGoRound(room)) || room.goRounds.length > seen.goRounds.length,
};

const tooOld: Rule = {
  name: "too-old",
  stale: true,
  blocks: ({ now, began, settings, trigger }) =>
    trigger.owedBy === undefined && now - began > settings.gate.staleAfterSec * 1000,
};

const cooldown: Rule = {
  name: "cooldown",
  blocks: (check) =>
    check.now - (check.room.lastFacilitatorPost?.at ?? 0) <
    gapMs(check, check.settings.gate.gapSec),
};

/** A phase change, final call or closing is about to be posted, and takes the point with it. */
const announcementComing: Rule = {
  name: "announcement-coming",
  blocks: ({ room, now, trigger, settings }) => {
    const at = Math.min(nextMilestoneAt(room), room.schedule.endsAt);
    return (
      at - now < settings.gate.gapSec * 1000 * (trigger.kind === "tick" ? 0.75 : 0.5) &&
      at < (trigger.owedBy ?? Infinity) - 1_000
    );
  },
};

const alreadyDecided: Rule = {
  name: "already-decided",
  blocks: ({ room, trigger }) => trigger.kind === "tick" && Boolean(room.decision),
};

/** A post now would start a cooldown that outlasts the time by which a nudge is owed. */
const leaveToNudge: Rule = {
  name: "leave-to-nudge",
  blocks: ({ room, now, trigger, settings: { triggers, gate } }) => {
    const spareSec = Math.max(triggers.nudgeWithinSec - gate.gapSec - 5, 10);
    return trigger.kind === "tick" && now - silentSince(room) > spareSec * 1000;
  },
};

const leaveRoom: Rule = {
  name: "leave-room",
  blocks: ({ room, trigger, settings }) =>
    trigger.kind === "tick" &&
    peoplePostsAfter(room, room.lastFacilitatorPost?.seq ?? 0).length <
      present(room).length * settings.gate.postsPerPerson,
};

const smallShare: Rule = {
  name: "small-share",
  blocks: ({ room, trigger, settings }) => {
    if (trigger.kind !== "tick") return false;
    const own = room.posts.filter((post) => post.cause?.trigger === "tick").length + 1;
    const theirs = peoplesPostCount(room);
    const scale = byFrequency(room, { rarely: 0.5, sometimes: 1, often: 2 });
    return (100 * own) / (own + theirs) >= settings.gate.sharePercent * scale;
  },
};

/** How many urgent posts are left. More are earned as people talk, and one is kept for the last minutes. */
export function allowance({ room, settings: { gate } }: Situation<Settings>): number {
  if (!room.setup.usesModel || gate.urgentAtFirst === 0) return 0;
  const scale = byFrequency(room, { rarely: 0.5, sometimes: 1, often: 2 });
  const earned =
    Math.floor(peoplesPostCount(room) / gate.urgentEveryPosts) + (room.finalCall ? 1 : 0);
  return (
    Math.floor(scale * (gate.urgentAtFirst + earned)) -
    room.posts.filter(({ cause }) => cause?.urgent).length
  );
}

export function allowsUrgent(check: Check<Settings>): boolean {
  const { room, now, trigger, settings } = check;
  const rested = now - (room.lastFacilitatorPost?.at ?? 0) >= settings.gate.urgentGapSec * 1000;
  return trigger.kind === "tick" && rested && allowance(check) > 0;
}

const unlessUrgent = (rule: Rule): Rule => ({ ...rule, yieldsToUrgent: true });

export const gate: Rule[] = [
  questionWaiting,
  lullEnded,
  phaseChanged,
  justAgreed,
  goRoundOpen,
  tooOld,
  overtaken<Settings>(({ gate }) => 2 * gate.staleAfterPosts),
  ...[
    overtaken<Settings>(({ gate }) => gate.staleAfterPosts),
    cooldown,
    announcementComing,
    alreadyDecided,
    leaveToNudge,
    leaveRoom,
    smallShare,
  ].map(unlessUrgent),
];

function ideasAreFlowing({ room, now }: Situation): boolean {
  const posts = latestPeoplePosts(room, 3).filter((post) => now - post.at < 60_000);
  const newOption = room.options.some(({ at, origin }) => origin === "person" && now - at < 60_000);
  return posts.length === 3 || newOption;
}

/** The hats in which this turn may open a go-round. */
export function offeredHats(situation: Situation, trigger: Trigger): AskingHat[] {
  const { room, now } = situation;
  if (trigger.kind === "go-round") return [occasionOf(situation)?.hat ?? []].flat();
  const hasTalked = now - (room.goRounds.at(-1)?.closed?.at ?? 0) >= 30_000;
  const mayOpen =
    trigger.kind === "mention" || (hasTalked && !isMilestone(trigger) && endsInTime(room, now));
  return mayOpen ? hatsToOffer(situation) : [];
}

/** The moves that suit the moment. The model is shown no others, and others are not posted. */
export function offeredMoves(situation: Situation, trigger: Trigger): Move[] {
  const { room, language } = situation;
  const wanted = questionsOf(trigger).some(({ text }) =>
    language.cue("asksIdeas").test(text ?? ""),
  );
  const widening = !room.setup.options && (!(isSettling(room) || isMilestone(trigger)) || wanted);
  if (trigger.kind === "go-round" && occasionOf(situation)?.hat) return ["go-round"];
  const allowed: Partial<Record<Move, boolean>> = {
    "go-round": offeredHats(situation, trigger).length > 0,
    answer: trigger.kind === "mention",
    "offer-idea": widening,
    "invite-ideas": widening && !ideasAreFlowing(situation),
    confirm: !room.decision,
    // It presses a question once, and then lets it go.
    "follow-up": room.lastFacilitatorPost?.cause?.move !== "follow-up",
  };
  return moves.filter((move) => allowed[move] ?? true);
}

const moveOffered: DraftRule<Settings> = {
  name: "move-not-offered",
  blocks: (check, { move, engine, idea }) => {
    const offered = offeredMoves(check, check.trigger);
    const slipsInIdea = Boolean(idea) && !offered.includes("offer-idea");
    return (
      engine !== "script" &&
      !isMilestone(check.trigger) &&
      (!offered.includes(move as Move) || slipsInIdea)
    );
  },
};

const milestoneMoves = ["open", "converge", "final-call", "go-round"];

const wordLimit = withinWords<Settings>(({ gate }, move, unprompted) => {
  if (move === "close") return Infinity;
  if (!unprompted) return milestoneMoves.includes(move) ? gate.words + 20 : gate.answerWords;
  return move === "summarise" ? gate.summaryWords : gate.words;
});

/** The announcement of convergence follows at once, and takes this draft's point with it. */
const mergedWithAnnouncement: DraftRule<Settings> = {
  name: "merged-with-announcement",
  blocks: ({ trigger, room }, { board }) =>
    trigger.kind === "tick" && board?.converge === "ready" && room.phase === "divergent",
};

/** A question for a go-round, or a summary of one, is of no use once a vote has begun. */
const votingMeanwhile: DraftRule<Settings> = {
  name: "vote-begun",
  blocks: ({ trigger, room }, { goRound }) =>
    Boolean((goRound || trigger.kind === "go-round") && (room.motion || room.decision)),
};

const decidedMeanwhile: DraftRule<Settings> = {
  name: "just-agreed",
  blocks: ({ trigger, room, seen }) => isAhead(trigger) && room.decision !== seen.decision,
};

export const draftRules: DraftRule<Settings>[] = [
  mergedWithAnnouncement,
  decidedMeanwhile,
  votingMeanwhile,
  moveOffered,
  wordLimit,
  onePoint,
  noRepeat,
  citeSummary,
];
