import type { EndScreen, Screen } from "@/core/contract/screens";
import { publicQuestion } from "@/core/study/answers";
import type { Design } from "@/core/study/design";
import type { Step } from "@/core/study/plan";
import type { Answers, Ending } from "@/core/study/survey";

export function codeFor({ recruit: { codes } }: Design, ending: string): string | undefined {
  const byEnding: Partial<Record<Ending, string>> = {
    completed: codes.completed,
    "group-ended": codes.completed,
    "no-consent": codes.noConsent,
    "screened-out": codes.screenedOut,
    "no-group": codes.noGroup,
    removed: codes.removed || codes.screenedOut,
  };
  return byEnding[ending as Ending] || undefined;
}

function returnUrl(design: Design, ending: Ending, outsideId?: string | null): string | undefined {
  const { source, creditUrl } = design.recruit;
  const code = codeFor(design, ending);
  if (source === "prolific" && code)
    return `https://app.prolific.com/submissions/complete?cc=${code}`;
  const earned = ["completed", "group-ended", "no-group"].includes(ending);
  if (source !== "sona" || !creditUrl || !outsideId || !earned) return undefined;
  const url = new URL(creditUrl);
  url.searchParams.set("survey_code", outsideId);
  return url.href;
}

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

export function opensAt({ lobby }: Design): number {
  return lobby.opensAt ? Date.parse(lobby.opensAt) : 0;
}

/** When this person's wait for a group began to count. */
export function waitingSince(design: Design, { lobbyAt }: Pick<Waiting, "lobbyAt">): number {
  return Math.max(Number(lobbyAt), opensAt(design));
}

/** The wait that is paid for: until they were last seen in the lobby. */
export function waitedMs(
  person: Pick<Waiting, "lobbyAt"> & { seenAt: Date | null },
  design: Design,
): number {
  return person.seenAt ? Math.max(0, Number(person.seenAt) - waitingSince(design, person)) : 0;
}

export interface Particulars {
  now: number;
  waiting: Waiting;
  answers?: Answers;
  roomId?: string;
  brief?: string;
}

export function stepScreen(
  design: Design,
  step: Step,
  { now, waiting, answers = {}, roomId, brief }: Particulars,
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
