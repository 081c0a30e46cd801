import { expectedMinutes } from "@/core/study/duration";
import type { Ending } from "@/core/study/endings";
import { longestOutageMs } from "@/core/study/lifecycle/attendance";
import { opensAt } from "@/core/study/lifecycle/time";
import type { CodeName } from "@/core/study/pay";
import type { CodePlan } from "@/core/study/prolific";
import { codePlans, prolificQuery, returnReasons } from "@/core/study/prolific";
import type { Study } from "@/server/studies/study";

export interface DraftChoices {
  /** In hundredths of the workspace's currency, like `screenOutCents`. */
  rewardCents: number;
  screenOutCents?: number;
  description: string;
  project?: string;
}

const endingOf: Partial<Record<CodeName, Ending>> = {
  noConsent: "no-consent",
  failedCheck: "failed-check",
  noGroup: "no-group",
};

/**
 * The time limit at Prolific for someone who arrives now or later: the least that Prolific allows, and
 * every wait. Nobody may be timed out by a scheduled start, the lobby, a slow member or an outage.
 */
export function timeLimitMinutes({ design, plan }: Study, now: number): number {
  const minutes = expectedMinutes(design, plan);
  const waits =
    Math.max(0, opensAt(design) - now) / 60_000 +
    design.lobby.waitMinutes +
    plan.meetings.length * design.dropout.gatherMinutes +
    longestOutageMs / 60_000;
  return Math.ceil(2 + 2 * minutes + 2 * Math.sqrt(minutes) + waits);
}

/** The body of Prolific's request to create a study. */
export function prolificDraft(
  study: Study,
  link: string,
  choices: DraftChoices,
  now: number,
): object {
  const { design, plan } = study;
  const { codes, places } = design.recruit;
  const { rewardCents, screenOutCents, description, project } = choices;
  const actionFor = ({ name, action }: CodePlan): object => {
    if (action === "REQUEST_RETURN")
      return { action, return_reason: returnReasons[endingOf[name] ?? ""] };
    if (action === "FIXED_SCREEN_OUT_PAYMENT" && screenOutCents)
      return { action, fixed_screen_out_reward: screenOutCents, slots: places };
    return { action: "MANUALLY_REVIEW" };
  };
  return {
    name: design.title,
    description,
    project,
    external_study_url: link + prolificQuery,
    prolific_id_option: "url_parameters",
    total_available_places: places,
    reward: rewardCents,
    estimated_completion_time: expectedMinutes(design, plan),
    maximum_allowed_time: timeLimitMinutes(study, now),
    completion_codes: codePlans
      .filter(({ name }) => codes[name])
      .map((each) => ({
        code: codes[each.name],
        code_type: each.type,
        actions: [actionFor(each)],
      })),
  };
}
