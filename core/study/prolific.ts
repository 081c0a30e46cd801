import { type Problem, problemAt } from "@/core/basics/outcome";
import type { Path } from "@/core/basics/paths";
import type { Design } from "./design";
import type { Ending } from "./endings";
import { earnsReward } from "./endings";
import type { CodeName } from "./pay";
import { pageSections } from "./plan";
// What Milliner's endings mean on Prolific, for its API and for setting a study up there by hand.

export interface CodePlan {
  name: CodeName;
  title: string;
  /** Only a label at Prolific. The action decides what happens. */
  type: "COMPLETED" | "NO_CONSENT" | "SCREENED_OUT" | "OTHER";
  action: "MANUALLY_REVIEW" | "REQUEST_RETURN" | "FIXED_SCREEN_OUT_PAYMENT";
  advice: string;
}

/** What a researcher who pays for screen-outs must know. */
export const slotsRunOut =
  "Prolific pauses the study when its screen-out slots run out, even if places are left. Add slots there, and start it again.";

export const codePlans: CodePlan[] = [
  {
    name: "completed",
    title: "Completed",
    type: "COMPLETED",
    action: "MANUALLY_REVIEW",
    advice: "Manually review. Approve those whose ending here has this code.",
  },
  {
    name: "noConsent",
    title: "No consent",
    type: "NO_CONSENT",
    action: "REQUEST_RETURN",
    advice: "Request a return.",
  },
  {
    name: "screenedOut",
    title: "Screened out",
    type: "SCREENED_OUT",
    action: "FIXED_SCREEN_OUT_PAYMENT",
    advice: `Pay a fixed screen-out reward, if your workspace offers it. Otherwise, manually review. ${slotsRunOut}`,
  },
  {
    name: "failedCheck",
    title: "Failed a comprehension check",
    type: "OTHER",
    action: "REQUEST_RETURN",
    advice: "Request a return. Prolific allows neither a rejection nor a screen-out for this.",
  },
  {
    name: "noGroup",
    title: "No group",
    type: "OTHER",
    action: "REQUEST_RETURN",
    advice: "Request a return, and pay their wait in a batch of bonuses.",
  },
  {
    name: "removed",
    title: "Removed",
    type: "OTHER",
    action: "MANUALLY_REVIEW",
    advice: "Manually review.",
  },
];

/** What Prolific tells someone who is asked to return their submission, by their ending. */
export const returnReasons: Partial<Record<string, string>> = {
  "no-consent": "Did not give consent",
  "failed-check": "Did not pass the comprehension check",
  "no-group": "No group could be formed. The time spent waiting is paid as a bonus",
  dropped: "Did not finish the study",
  withdrawn: "Withdrew consent",
} satisfies Partial<Record<Ending, string>>;

export type SubmissionStep = "approve" | "ask-return" | "look" | "none";

interface Submission {
  status: string;
  /** Whether they entered a code that is paid for: that for completing, or for being screened out. */
  claimsPay: boolean;
  returnRequested: boolean;
}

/** What to do with a submission. Anything on which Prolific and the study disagree is left to a person. */
export function nextForSubmission(
  ending: string | undefined,
  { status, claimsPay, returnRequested }: Submission,
): SubmissionStep {
  const awaitsReview = status === "AWAITING REVIEW";
  if (ending && earnsReward(ending)) {
    if (awaitsReview) return "approve";
    return status === "APPROVED" || status === "ACTIVE" ? "none" : "look";
  }
  if (!awaitsReview && status !== "ACTIVE") return "none";
  if (ending && returnReasons[ending] && !claimsPay) return returnRequested ? "none" : "ask-return";
  return awaitsReview ? "look" : "none";
}

/** Prolific's rules for comprehension checks: at the start, with two tries, and with no typed answer. */
export function checkProblems(design: Design): Problem[] {
  return pageSections.flatMap((section) =>
    design[section].flatMap(({ questions, attempts }, number) => {
      if (!questions.some(({ correct }) => correct)) return [];
      const typed = questions.findIndex(({ correct, type }) => correct && type !== "single");
      const rules: [broken: boolean, field: Path, rule: string][] = [
        [
          section !== "beforeLobby",
          ["questions"],
          "come at the start of a study. Move it to the pages before the lobby",
        ],
        [attempts < 2, ["attempts"], "allow at least two tries"],
        [typed >= 0, ["questions", typed, "type"], "offer choices, not a typed answer"],
      ];
      return rules
        .filter(([broken]) => broken)
        .map(([, field, rule]) =>
          problemAt(
            [section, number, ...field],
            `On Prolific, a comprehension check must ${rule}.`,
          ),
        );
    }),
  );
}

/** The query that Prolific fills in for each participant. */
export const prolificQuery =
  "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}";
