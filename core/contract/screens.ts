import type { Ending } from "@/core/study/endings";
import type { Answers, Question } from "@/core/study/survey";

export interface PageScreen {
  kind: "page";
  title: string;
  text: string;
  questions: Question[];
  answers: Answers;
  /** When those answers were stored, so that a page can tell newer ones from older. */
  savedAt: number;
}

export interface LobbyScreen {
  kind: "lobby";
  state: "waiting" | "check" | "ready" | "away";
  opensAt: number;
  /** When the wait, or the ready check, runs out. */
  until: number;
}

export interface EndScreen {
  kind: "end";
  ending: Ending;
  code?: string;
  returnUrl?: string;
  debrief?: string;
  /** They have no code, and should return their submission at Prolific. */
  returnSubmission?: boolean;
  /** They were dropped before they had a group, and may ask for their place back. */
  mayComeBack?: boolean;
  /** They withdrew, and their outside id is kept until they have been paid. */
  awaitsPay?: boolean;
}

/** What the first screen says about a study. */
export interface About {
  summary?: string;
  groupSize: number;
  minutes: number;
  waitMinutes: number;
}

/** One message between a participant and the researchers. */
export interface HelpMessage {
  id: string;
  byResearcher: boolean;
  text: string;
  /** A call that has not been dealt with, or a reply that has not been read. */
  open: boolean;
  /** Set if it reports a post. */
  postSeq?: number;
  roomId?: string;
}

/** All that a participant's browser is told about where they are in a study. */
export type Screen =
  | { kind: "consent"; text: string; about: About }
  | PageScreen
  | LobbyScreen
  | { kind: "discussion"; roomId?: string; brief?: string }
  | EndScreen;

export interface CurrentStep {
  title: string;
  language: string;
  step: number;
  steps: number;
  screen: Screen;
  /** The server's time, from which pages count down. */
  now: number;
  /** Their group is ready, and will start without them at this time. */
  groupWaitsUntil?: number;
  /** Their group has gone on without them. */
  leftBehind?: boolean;
  /** The computer is shared, so it can be handed over. */
  inLab?: boolean;
}
