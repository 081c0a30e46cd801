import { isSettling } from "@/core/room/board";
import { nextDeadline } from "@/core/room/decide-time";
import { present } from "@/core/room/state";
import {
  citeSummary,
  noRepeat,
  onePoint,
  withinWords,
} from "@/server/facilitation/gate/draft-rules";
import { lullEnded, overtaken, questionWaiting } from "@/server/facilitation/gate/rules";
import { byFrequency } from "@/server/facilitation/toolkit/controls";
import type {
  DraftRule,
  GateRule,
  Situation,
  Trigger,
} from "@/server/facilitation/toolkit/facilitator";
import {
  latestPeoplePosts,
  peoplePostsAfter,
  silentSince,
  unread,
} from "@/server/facilitation/toolkit/reading";
import { gapMs } from "@/server/facilitation/triggers/triggers";
import { type Move, moves } from "./prompts";
import type { Settings } from "./settings";

type Rule = GateRule<Settings>;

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

/** A phase change, final call or closing is about to be posted, and will do instead. */
const announcementComing: Rule = {
  name: "announcement-coming",
  blocks: ({ room, now, trigger, settings }) => {
    const at = nextDeadline(room);
    return (
      at - now < (settings.gate.gapSec * 1000) / 4 && at < (trigger.owedBy ?? Infinity) - 1_000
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
    const theirs = room.people.reduce((sum, person) => sum + person.posts, 0);
    const scale = byFrequency(room, { rarely: 0.5, sometimes: 1, often: 2 });
    return (100 * own) / (own + theirs) >= settings.gate.sharePercent * scale;
  },
};

const nothingNew: Rule = {
  name: "nothing-new",
  blocks: (check) =>
    check.trigger.kind === "tick" &&
    check.stage === "before-call" &&
    unread(check).length < check.settings.gate.newPosts,
};

export const gate: Rule[] = [
  questionWaiting,
  lullEnded,
  phaseChanged,
  justAgreed,
  tooOld,
  overtaken<Settings>(({ gate }) => gate.staleAfterPosts),
  cooldown,
  announcementComing,
  alreadyDecided,
  leaveToNudge,
  leaveRoom,
  smallShare,
  nothingNew,
];

function ideasAreFlowing({ room, now }: Situation): boolean {
  const posts = latestPeoplePosts(room, 3).filter((post) => now - post.at < 60_000);
  const newOption = room.options.some(({ at, origin }) => origin === "person" && now - at < 60_000);
  return posts.length === 3 || newOption;
}

/** The moves that suit the moment. The model is shown no others, and others are not posted. */
export function offeredMoves(situation: Situation, trigger: Trigger): Move[] {
  const { room, language } = situation;
  const wanted = trigger.answering?.some(({ text }) => language.cue("asksIdeas").test(text ?? ""));
  const widening = !isSettling(room) || Boolean(wanted);
  const allowed: Partial<Record<Move, boolean>> = {
    answer: trigger.kind === "mention",
    "offer-idea": widening,
    "invite-ideas": widening && !ideasAreFlowing(situation),
    confirm: !room.decision,
  };
  return (Object.keys(moves) as Move[]).filter((move) => allowed[move] ?? true);
}

const moveOffered: DraftRule<Settings> = {
  name: "move-not-offered",
  blocks: (check, { move, engine, idea }) => {
    const offered = offeredMoves(check, check.trigger);
    const slipsInIdea = Boolean(idea) && !offered.includes("offer-idea");
    return engine !== "script" && (!offered.includes(move as Move) || slipsInIdea);
  },
};

const wordLimit = withinWords<Settings>(({ gate }, move, unprompted) => {
  if (!unprompted) return gate.answerWords;
  return move === "summarise" ? gate.summaryWords : gate.words;
});

export const draftRules: DraftRule<Settings>[] = [
  moveOffered,
  wordLimit,
  onePoint,
  noRepeat,
  citeSummary,
];
