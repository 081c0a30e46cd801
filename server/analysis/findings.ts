import { type Findings, type Flow, primaryBySample } from "@/core/contract/results";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import type { Db } from "@/server/platform/database/database";
import { listExclusions } from "./exclusions";
import { afterExclusions, headline } from "./headline";
import { readRaterAgreement } from "./rater-agreement";
import type { StudyScope } from "./scope";
import type { StudyAnalysis } from "./study-analysis";

function isInterim({ study, simulated, participants }: StudyScope): boolean {
  const { status, design } = study;
  const completed = participants.filter((person) => person.status === "completed").length;
  return (
    status === "open" &&
    !simulated &&
    pacingOf(design).isExperiment &&
    completed < design.recruit.places
  );
}

function troublesIn({ all, outage, intervention, failedTurn }: Flow["ended"]): string | false {
  const met = [
    outage && `${outage} met an outage`,
    intervention && `${intervention} had a researcher step in`,
    failedTurn && `${failedTurn} had a turn in which the model failed`,
  ].filter(Boolean);
  return met.length > 0 && `Of the ${all} discussions that have ended, ${met.join(", and ")}.`;
}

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
    isInterim(scope) &&
      `The study is still taking people, for ${design.recruit.places} places. Stopping it because of what this shows makes a false finding likelier.`,
    troublesIn(flow.ended),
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
    !pacingOf(design).isExperiment &&
      "In a class, people can be moved and mixed, so groups may share members.",
  ].filter((each) => typeof each === "string");
}

/** What Results opens on, and what the dataset's `methods.md` reports. */
export async function findingsOf(db: Db, analysis: StudyAnalysis): Promise<Findings> {
  const { scope, set } = analysis;
  const [estimates, flow] = [analysis.estimates(), analysis.flow()];
  const { primary: outcome, contrasts } = set.plan;
  const compared = { estimates, contrasts, primary: outcome?.name, samples: set.samples };
  const [first = [], ...narrower] = primaryBySample(compared).map(([, rows]) => rows);
  const last = narrower.at(-1);
  const measured = new Set(estimates.map(({ outcome }) => outcome));
  return {
    ...compared,
    headline: headline(outcome, first),
    afterExclusions: last && afterExclusions(outcome, first, last),
    interim: isInterim(scope),
    cautions: cautionsOf(analysis, flow),
    declared: set.plan.declared,
    outcomes: [...analysis.outcomes.values()].filter(({ name }) => measured.has(name)),
    flow,
    exclusions: listExclusions(scope, set),
    scales: analysis.reliability(),
    raters: await readRaterAgreement(db, scope.id),
  };
}
