import type { ControlAccess, ControlChange, Controls } from "./controls";

export const reactionEmoji = ["👍", "❤️", "😄", "🤔", "✅", "👎"] as const;
export type Emoji = (typeof reactionEmoji)[number];

export const decisionRules = ["unanimity", "majority", "top-n"] as const;
export type DecisionRule = (typeof decisionRules)[number];

/** What a decision is made of: one option, any number of them, or all of them in order. */
export const answerForms = ["one", "several", "ranking"] as const;

/** The hats that put a question to everyone. Blue sums up. */
export const askingHats = ["white", "green", "yellow", "black", "red"] as const;
export type AskingHat = (typeof askingHats)[number];
export type GoRoundEnd = "answered" | "time" | "skipped" | "ended";

export type Phase = "divergent" | "convergent";
export type Engine = "model" | "rules" | "script" | "human";
export type Stance = "back" | "object" | "none";
export type Attendance = "in" | "left" | "removed";
export type CloseReason = "time" | "finished" | "ended" | "dropout";
export type PhaseReason = "time" | "ready" | "agreed" | "reopened" | "host";
export type TriggerKind =
  | "opening"
  | "phase"
  | "final-call"
  | "closing"
  | "mention"
  | "tick"
  | "lull"
  | "post"
  | "go-round";

export interface Agent {
  id: string;
  name: string;
  aliases?: string[];
  /** Any use of the agent's name calls it, even in talk about it. */
  eager?: boolean;
  /** The agent puts questions to the group, so a reply to it is an answer unless it asks something back. */
  asks?: boolean;
}

/** All that participants may know of how their room runs. It is fixed when the room is made. */
export interface Setup {
  question: string;
  language: string;
  durationSec: number;
  expected: number;
  /** How long someone may be disconnected before they count as having left. */
  graceSec: number;
  convergeAtPercent: number;
  finalCallAtPercent: number;
  board: boolean;
  earlyFinish: boolean;
  rule: DecisionRule;
  topN: number;
  /** Absent where the rule alone says how many options are chosen. */
  answer?: "several" | "ranking";
  /** The only options that there are. They are on the board from the start. */
  options?: string[];
  /** A ratified decision can earn money. */
  rewarded?: boolean;
  /** The room starts once everyone has said that they have read its material. */
  reading?: boolean;
  agents: Agent[];
  /** The room's facilitator holds go-rounds. */
  goRounds?: boolean;
  /** A single discussion whose people are shown by their own names, which are stored outside its log. */
  ownNames?: boolean;
  /** The discussion is held in Slack, which does not say who is connected, so nobody is ever counted as away. */
  inSlack?: boolean;
  /**
   * The agent that "@facilitator" reaches, and that word in the room's language. In Slack the word
   * is the app's name. Absent where no agent answers.
   */
  contact?: { agent: string; word: string };
  /** Whether posts go to a language model. Without one, controls over its style are not shown. */
  usesModel: boolean;
  /** Participants are not told of phases or of the final call. */
  phasesHidden?: boolean;
  controlAccess: ControlAccess;
  controls: Controls;
}

export interface Schedule {
  convergesAt: number;
  finalCallAt: number;
  endsAt: number;
}

/** How a facilitator's post appears. */
export interface Voice {
  agent: string;
  engine: Engine;
  cites?: number[];
  unverified?: boolean;
  /** What the post puts in quotation marks was found in the shared material. */
  quotesMaterial?: boolean;
  /** A scripted post that holds a copy of what it quotes, in place of a pointer. */
  copies?: boolean;
  /** A scripted post that tells where people stand. It is held back if one of them withdraws. */
  tellsStances?: boolean;
  inThread?: boolean;
  /** Kept back until someone agrees to hear it. */
  held?: boolean;
  /** Agents that weighed speaking and let this one go ahead. */
  passed?: string[];
}

/** What a scripted post quotes: the text of event `of`. */
export interface Quote {
  of: number;
}

/** A researcher's word on a text: fit to publish, not after all, or to be erased. */
export type ReviewVerdict = "clear" | "hold" | "erase";

/** Why a facilitator's post was made. For researchers only. */
export interface Cause {
  trigger: TriggerKind;
  move: string;
  /** The post went out sooner than an ordinary one could have, and so drew on the allowance of urgent posts. */
  urgent?: boolean;
}

/** A guess at what someone meant, which one tap of theirs would put on the board. Only they see it. */
export interface Offer {
  seat: string;
  post: number;
  /** The option that the post seems to back, or else the words in it that could become one. */
  option?: number;
  words?: [from: number, to: number];
}

/** The go-round that a post answers, and the option that the answer is about. */
export interface Answering {
  id: number;
  hat: AskingHat;
  option?: number;
}

export interface Source {
  room: string;
  label: number;
}

export type EventBody =
  | { type: "created"; setup: Setup }
  /** `place` says which private brief is theirs, in a room that has its own reading. */
  | {
      type: "joined";
      seat: string;
      name: string;
      host?: boolean;
      simulated?: boolean;
      place?: number;
    }
  | { type: "material-read" }
  | {
      type: "attendance-changed";
      seat: string;
      attendance: Attendance;
      forGood?: boolean;
      moved?: boolean;
    }
  | { type: "started"; schedule: Schedule }
  | { type: "lock-set"; locked: boolean }
  | { type: "paused" }
  | { type: "resumed"; schedule: Schedule }
  | { type: "extended"; schedule: Schedule; seconds: number }
  | { type: "phase-changed"; phase: Phase; reason: PhaseReason }
  | { type: "final-call" }
  | { type: "closed"; reason: CloseReason }
  | {
      type: "posted";
      replyTo?: number;
      to?: string[];
      voice?: Voice;
      cause?: Cause;
      quotes?: Quote[];
      goRound?: Answering;
    }
  | { type: "go-round-asked"; hat: AskingHat }
  /** `post` has the question, and its number is the go-round's id. */
  | { type: "go-round-opened"; post: number; hat: AskingHat; options: number[]; endsAt: number }
  /** An answer with neither text nor an option is a pass. Browsers are sent neither field. */
  | { type: "go-round-answered"; option?: number; skips?: boolean }
  | { type: "go-round-closed"; reason: GoRoundEnd }
  | { type: "reacted"; post: number; emoji: Emoji; on: boolean; agent?: string }
  /** Here and below, `keeps` has the numbers of the texts that would have gone too, but stay. */
  | { type: "post-hidden"; post: number; keeps: number[] }
  | { type: "phrase-hidden"; phrase: number; keeps: number[] }
  | { type: "unhidden"; target: number }
  /** Its author has changed it in Slack. The new wording is a post of its own. */
  | { type: "post-edited"; post: number }
  /** An option from elsewhere is adopted when its source goes after this group has backed it. */
  | { type: "reviewed"; target: number; verdict: ReviewVerdict | "adopt"; keeps: number[] }
  /** `from` is the number of the seat's first text, recorded because the events that held its texts are erased. */
  | { type: "words-erased"; seat: string; from?: number; keeps: number[] }
  /** What is left of a stance, a vote or a reaction of someone who withdrew. */
  | { type: "erased" }
  | { type: "post-released"; post: number; shown: boolean }
  | {
      type: "option-added";
      post?: number;
      origin: "person" | "ai" | "task" | "elsewhere";
      /** For an option from elsewhere: the room and the label that it is a copy of. */
      from?: Source;
      raisedBy: string;
      /** A model worded the label itself, so it may repeat anything in the room. */
      paraphrase?: boolean;
    }
  /** The stances of the `carried` seats count for `into` as well, unless they have their own on it. */
  | { type: "options-merged"; option: number; into: number; carried: string[] }
  | { type: "option-renamed"; option: number }
  | ({ type: "offered" } & Offer)
  /** A persona or instructions for the AI. A change to the controls points at it. */
  | { type: "instruction-written" }
  | { type: "option-removed"; option: number }
  /** Undoes a merge or a removal. */
  | { type: "option-restored"; option: number }
  | { type: "stance-set"; option: number; stance: Stance }
  | { type: "motion-opened"; options: number[]; reopens?: boolean }
  | { type: "motion-voted"; yes: boolean }
  | { type: "motion-dropped"; decisionStands?: boolean; overObjection?: boolean }
  | { type: "decided"; options: number[]; among: string[]; confirmedBy: string[] }
  /** A vote took the decision back or, with `ideasOnly`, one person asked for more ideas before any. */
  | { type: "reopened"; ideasOnly?: boolean }
  | { type: "finish-voted"; yes: boolean }
  | { type: "change-proposed"; change: ControlChange }
  | { type: "change-voted"; yes: boolean }
  | { type: "change-dropped"; lapsed?: boolean }
  | { type: "controls-changed"; change: ControlChange; madeBy: string[] };

/** `text` holds an event's only free text. It is stored apart, and is absent once erased. */
export type NewEvent = EventBody & {
  text?: string;
  /** Whose event it is, if not that of whoever gave the command. */
  by?: Actor;
};

export type RoomEvent = NewEvent & { seq: number; at: number; by: Actor; commandId?: string };

/** A seat's id, `staff:` and an account's id, `clock` or `facilitator`. */
export type Actor = string;

export const byClock: Actor = "clock";
export const byFacilitator: Actor = "facilitator";
export const byStaff = (accountId: string): Actor => `staff:${accountId}`;
export const isStaff = (actor: Actor): boolean => actor.startsWith("staff:");
