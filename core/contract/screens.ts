import type { Answers, Ending, Question } from "@/core/study/survey";

export interface PageScreen {
  kind: "page";
  title: string;
  text: string;
  questions: Question[];
  answers: Answers;
}

export interface LobbyScreen {
  kind: "lobby";
  state: "waiting" | "check" | "ready" | "away";
  now: number;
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
}

/** All that a participant's browser is told about where they are in a study. */
export type Screen =
  | { kind: "consent"; text: string }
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
}
