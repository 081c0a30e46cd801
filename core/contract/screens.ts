import type { Ending } from "@/core/study/endings";
import type { Answers, Question } from "@/core/study/survey";
import type { TaskView } from "@/core/study/task";

export interface PageScreen {
  kind: "page";
  title: string;
  text: string;
  /** The round's task: on its reading page, and on any page that asks its question. */
  task?: TaskView & {
    folded: boolean /** A discussion follows, in which it can be read again. */;
    stays: boolean;
  };
  /** What the model wrote in the page's group step, unless that is to be ranked. Null if it wrote nothing. */
  written?: string[] | null;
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
  /** In a class, the wait is for its host, and has no limit. */
  host?: { begun: boolean; name?: string };
}

export interface EndScreen {
  kind: "end";
  ending: Ending;
  /** They were in a class, which does not call itself a study. */
  afterClass?: boolean;
  code?: string;
  returnUrl?: string;
  /** Following `returnUrl` is what grants their credit at SONA. */
  grantsCredit?: boolean;
  debrief?: string;
  /** There is a debrief, which they get once they can no longer rejoin a discussion. */
  debriefLater?: boolean;
  /** They have no code, and should return their submission at Prolific. */
  returnSubmission?: boolean;
  /** They were dropped before they had a group, and may ask for their place back. */
  mayComeBack?: boolean;
  /** They withdrew, and their outside id is kept until they have been paid. */
  awaitsPay?: boolean;
  /** The bonus that they are owed and have not been paid. */
  bonusCents?: number;
  /** The researcher pays it by hand, and not through Prolific. */
  paidByHand?: boolean;
  currency?: string;
  /** Where the study's report is, while the host shares it. */
  reportPath?: string;
}

/** What the first screen says about a study. */
export interface About {
  summary?: string;
  /** The group's size or, for a range, the smallest. */
  groupSize: number;
  /** Set in a class. */
  largestGroup?: number;
  /** Set if no group holds a discussion, or only some do. */
  chat?: "never" | "maybe";
  minutes: number;
  waitMinutes: number;
  /** The scheduled start, until it has passed. */
  startsAt?: number;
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
  /** `names` are people's own, by seat, in a class that uses them. */
  | { kind: "discussion"; roomId?: string; task?: TaskView; names?: Record<string, string> }
  | { kind: "group"; writing: boolean }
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
  /** They are ready for a round, and wait for a slow member until this time at most. */
  waitForOthers?: { until: number; paid: boolean };
  /** Their group has stopped waiting for them. */
  leftBehind?: boolean;
  /** Their group will hold no more rounds, and they are finishing their pages. */
  groupEnded?: boolean;
  /** In a class: the number by which the wall shows their group, and whether the host moved them to it. */
  inClass?: { group?: number; moved?: boolean };
  /** The computer is shared, so it can be handed over. */
  inLab?: boolean;
  /** Their seat in a lab, and whose it is on the roster. */
  seat?: { code: string; holder?: string };
}
