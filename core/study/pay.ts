import { tasksIn } from "./cells";
import type { Design } from "./design";
import type { Ending } from "./endings";
import { earnsReward } from "./endings";
import { pageSections } from "./plan";
export type CodeName = keyof Design["recruit"]["codes"];

/** Which of a design's completion codes goes with each ending. The others get none. */
const codeNames: Partial<Record<string, CodeName>> = {
  completed: "completed",
  "group-ended": "completed",
  "left-behind": "completed",
  "no-consent": "noConsent",
  "screened-out": "screenedOut",
  "failed-check": "failedCheck",
  "no-group": "noGroup",
  removed: "removed",
} satisfies Partial<Record<Ending, CodeName>>;

/**
 * The completion code for an ending. A missing code has no fallback, because a recruiter may pay
 * for any code without asking.
 */
export function codeFor({ recruit: { codes } }: Design, ending: string): string | undefined {
  const name = codeNames[ending];
  return (name && codes[name]) || undefined;
}

/** Whether this ending earns the reward or credit for taking part. On Prolific a wait is paid as a bonus. */
export function earnsCredit({ recruit }: Design, ending: string): boolean {
  return earnsReward(ending) || (ending === "no-group" && recruit.source !== "prolific");
}

/** The address that takes someone back to where they were recruited, with their code or credit. */
export function returnUrl(
  design: Design,
  ending: Ending,
  outsideId?: string | null,
): string | undefined {
  const { source, creditUrl } = design.recruit;
  const code = codeFor(design, ending);
  if (source === "prolific" && code)
    return `https://app.prolific.com/submissions/complete?cc=${code}`;
  if (source !== "sona" || !creditUrl || !outsideId || !earnsCredit(design, ending))
    return undefined;
  const url = new URL(creditUrl);
  url.searchParams.set("survey_code", outsideId);
  return url.href;
}

/** Only Prolific pays for waiting. */
export function paysForWaiting({ recruit }: Design): boolean {
  return recruit.source === "prolific" && recruit.waitPayPerHour > 0;
}

/** What someone is owed for waiting, in hundredths of the study's currency. */
export function waitPayCents(waitedMs: number, design: Design): number {
  return paysForWaiting(design)
    ? Math.round((design.recruit.waitPayPerHour * waitedMs) / 36_000)
    : 0;
}

/** Whether a score can earn money. */
export function hasScoreBonus(design: Design): boolean {
  const questions = pageSections.flatMap((section) =>
    design[section].flatMap((page) => page.questions),
  );
  const tasks = design.conditions.flatMap((condition) => tasksIn(design, condition));
  return [...questions, ...tasks].some(({ bonus }) => bonus);
}

/** The ledger's reasons for an amount. Any other reason is the ending that earned the study's reward, or a code. */
export const bonusReasons = ["waiting", "outage", "score", "adjustment"];

export const isReward = ({ reason }: { reason: string }): boolean => !bonusReasons.includes(reason);

export const totalCents = (entries: { cents: number }[]): number =>
  entries.reduce((sum, { cents }) => sum + cents, 0);

/** A design without its completion codes and SONA's address, with which a reader could claim pay. */
export function withoutClaimsToPay({
  recruit: { codes: _codes, creditUrl: _url, ...recruit },
  ...design
}: Design) {
  return { ...design, recruit };
}
