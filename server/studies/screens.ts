import type { EndScreen, Screen } from "@/core/contract/screens";
import { publicQuestion } from "@/core/study/answers";
import type { Design } from "@/core/study/design";
import { codeFor, opensAt, returnUrl, waitingSince } from "@/core/study/pay";
import type { Step } from "@/core/study/plan";
import type { Answers, Ending } from "@/core/study/survey";

export function endScreen(
  design: Design,
  ending: Ending,
  tookPart: boolean,
  outsideId?: string | null,
): EndScreen {
  const debrief = (tookPart && design.debrief) || undefined;
  return {
    kind: "end",
    ending,
    debrief,
    code: codeFor(design, ending),
    returnUrl: returnUrl(design, ending, outsideId),
  };
}

interface Waiting {
  lobbyAt: Date | null;
  checkEndsAt: Date | null;
  ready: boolean;
  away: boolean;
}

export interface ScreenDetails {
  now: number;
  waiting: Waiting;
  answers?: Answers;
  roomId?: string;
  brief?: string;
}

export function stepScreen(
  design: Design,
  step: Step,
  { now, waiting, answers = {}, roomId, brief }: ScreenDetails,
): Screen {
  if (step.kind === "consent") return { kind: "consent", text: design.consent };
  if (step.kind === "discussion") return { kind: "discussion", roomId, brief };
  if (step.kind === "page") {
    const { title, text, questions } = step.page;
    return { kind: "page", title, text, questions: questions.map(publicQuestion), answers };
  }
  const { checkEndsAt, ready, away } = waiting;
  const state = away ? "away" : !checkEndsAt ? "waiting" : ready ? "ready" : "check";
  const until = Number(
    checkEndsAt ?? waitingSince(design, waiting) + design.lobby.waitMinutes * 60_000,
  );
  return { kind: "lobby", state, now, until, opensAt: opensAt(design) };
}
