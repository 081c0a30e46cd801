import type { Findings, Flow } from "@/core/contract/results";
import type { Db } from "@/server/platform/database/database";
import { listExclusions } from "./exclusions";
import { headline } from "./headline";
import { readRaterAgreement } from "./rater-agreement";
import type { StudyAnalysis } from "./study-analysis";

/** What a reader must know before trusting the primary comparison. */
function cautionsOf({ scope, set }: StudyAnalysis, flow: Flow): string[] {
  const { design } = scope.study;
  const outcome = set.plan.primary;
  const lacking = flow.conditions
    .filter(({ name, began, analysed }) => {
      return outcome?.conditions.includes(name) && analysed.groups < began.groups;
    })
    .map(({ name, began, analysed }) => `${began.groups - analysed.groups} in “${name}”`);
  return [
    flow.running > 0 &&
      `Discussions that are still running, and not counted yet: ${flow.running}. Groups that agree finish first, so wait for them.`,
    flow.running === 0 &&
      lacking.length > 0 &&
      `Groups that began and have no value for this outcome: ${lacking.join(", ")}. If that depends on the condition, the comparison is biased.`,
    outcome?.name === "reached_consensus" &&
      scope.rooms.some(({ ballotCheck }) => ballotCheck?.source === "model") &&
      "Some ballots were compared by a model, so this figure is partly model-labelled.",
    design.shareOptions &&
      "The rooms learnt from each other, so groups are not independent, as these intervals assume.",
    design.lobby.hosted &&
      "In a class, people can be moved and mixed, so groups may share members.",
  ].filter((each) => typeof each === "string");
}

/** What Results opens on, and what the dataset's `methods.md` reports. */
export async function findingsOf(db: Db, analysis: StudyAnalysis): Promise<Findings> {
  const { scope, set } = analysis;
  const [estimates, flow] = [analysis.estimates(), analysis.flow()];
  const primary = estimates.filter((row) => row.primary);
  const measured = new Set(estimates.map(({ outcome }) => outcome));
  return {
    headline: headline(set.plan.primary, primary),
    cautions: cautionsOf(analysis, flow),
    declared: set.plan.declared,
    primary: set.plan.primary?.name,
    contrasts: set.plan.contrasts,
    samples: set.samples,
    outcomes: [...analysis.outcomes.values()].filter(({ name }) => measured.has(name)),
    estimates,
    flow,
    exclusions: listExclusions(scope, set),
    scales: analysis.reliability(),
    raters: await readRaterAgreement(db, scope.id),
  };
}
