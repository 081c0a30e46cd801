import { setImmediate } from "node:timers/promises";
import { byKey } from "@/core/basics/collections";
import type { ChartSection, DiscussionRow } from "@/core/contract/charts";
import type { DifferingBallots } from "@/core/contract/coding";
import type { Findings } from "@/core/contract/results";
import { chosenOptions } from "@/core/room/board";
import type { RoomState } from "@/core/room/state";
import { readAnalysisSet } from "@/server/analysis/analysis-set";
import { namesIn } from "@/server/analysis/exclusions";
import { factsOf } from "@/server/analysis/facts";
import { findingsOf } from "@/server/analysis/findings";
import {
  type AnswerValue,
  type Ballots,
  countBallots,
  readResponses,
} from "@/server/analysis/responses";
import { isOfStudy, readScope } from "@/server/analysis/scope";
import { readStoredDiscussions, type StoredDiscussion } from "@/server/analysis/stored-discussions";
import { StudyAnalysis } from "@/server/analysis/study-analysis";
import type { Database } from "@/server/platform/database/database";
import { Masker } from "@/server/privacy/masks/masker";
import { codebookSection } from "./codebook-charts";
import { conditionSections } from "./condition-charts";
import type { Arm, Charted } from "./figures";
import { outcomeCharts } from "./outcome-charts";
import { stepsSection, surveySections } from "./survey-charts";
import { controlsSection, treatmentSection } from "./treatment-charts";

interface Results extends Findings {
  /** The estimates as charts. */
  lead: ChartSection;
  sections: ChartSection[];
  discussions: DiscussionRow[];
  /** Someone in a group has finished a page of one of its rounds. */
  answered: boolean;
  /** Only for someone who may read typed answers. */
  differing: DifferingBallots[];
  /** The groups and people that could be excluded, by id and name. */
  excludable: [id: string, name: string][];
}

function endingOf({ closed, startedAt }: RoomState): Charted["ending"] | undefined {
  if (closed?.reason === "dropout") return startedAt ? "cut-short" : "not-begun";
  if (!startedAt) return undefined;
  return closed ? "finished" : "running";
}

/** A set or a ranking is one decision. Of a ranking, only the top is counted, since few are alike throughout. */
function ratifiedIn(room: RoomState, mask: Masker["mask"]): string[] {
  const labels = chosenOptions(room).flatMap(({ label }) => (label ? mask(label) : []));
  if (!room.setup.answer || labels.length === 0) return labels;
  return [room.setup.answer === "ranking" ? `${labels[0]} first` : labels.join(", ")];
}

function troubles({ facts, ending }: Charted): string[] {
  const counts = {
    "failed turns": facts.failures.length,
    interventions: facts.interventions,
    dropouts: facts.dropouts,
    withdrawals: facts.withdrawn,
    "seconds of outage": Math.round(facts.outageSec),
  };
  const notes = {
    finished: [],
    "cut-short": ["ended by a dropout"],
    "not-begun": ["never began"],
    running: ["still running"],
  };
  return [
    ...notes[ending],
    ...Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${what}: ${count}` : [])),
  ];
}

/** The primary outcome has every group that began, and the others what is left after all exclusions. */
function leadOf({ outcomes, estimates, samples, primary }: Findings): ChartSection {
  const byOutcome = byKey(estimates, ({ outcome }) => outcome);
  return {
    title: "The outcomes as charts",
    about: "n counts groups. The intervals are 95%, with no correction for several comparisons.",
    charts: outcomes.flatMap((outcome) => {
      const wanted = samples.at(outcome.name === primary ? 0 : -1);
      const rows = byOutcome.get(outcome.name)?.filter(({ sample }) => sample === wanted);
      return outcomeCharts(outcome, rows ?? []);
    }),
  };
}

/** A study's figures, worked out from the same rows as its export. `masker` is for what goes into charts, which get published. */
export async function resultsOf(
  database: Database,
  studyId: string,
  { showTexts = false, masker = new Masker({}) } = {},
): Promise<Results | undefined> {
  const scope = await readScope(database, studyId);
  if (!scope || !isOfStudy(scope)) return undefined;
  const { study } = scope;
  const set = await readAnalysisSet(database, scope);
  const analysis = new StudyAnalysis(scope, set);
  const ballots = new Map<string, Ballots>();
  const answers: AnswerValue[] = [];
  for await (const people of readResponses(database.db, scope, masker)) {
    for (const own of people) {
      countBallots(ballots, own);
      analysis.addAnswers(own);
      answers.push(...own.filter((it) => it.complete && !set.people.has(it.participant.id)));
    }
  }

  const numbers = new Map(scope.groups.map(({ id, number }) => [id, number]));
  const charted: Charted[] = [];
  const discussions: DiscussionRow[] = [];
  const differing: DifferingBallots[] = [];
  const add = (discussion: StoredDiscussion, ending: Charted["ending"]): void => {
    const { id, round, room } = discussion;
    const facts = factsOf(discussion, scope, ballots.get(id));
    analysis.addDiscussion(discussion, facts);
    const one: Charted = {
      groupId: discussion.groupId ?? "",
      condition: discussion.condition ?? "",
      topic: discussion.task?.question ?? room.setup.question,
      ratified: room.setup.board ? ratifiedIn(room, masker.mask) : undefined,
      ending,
      facts,
    };
    charted.push(one);
    const { checkedBy, consensus: same, consensusState } = facts;
    if (showTexts && (checkedBy || consensusState === "unchecked"))
      differing.push({ id, choices: facts.ballots?.choices ?? [], same, checkedBy });
    discussions.push({
      id,
      group: numbers.get(one.groupId) ?? 0,
      round,
      condition: one.condition,
      posts: facts.peoplePosts,
      consensus: consensusState,
      troubles: troubles(one),
    });
  };
  for await (const page of readStoredDiscussions(database, scope)) {
    for (const discussion of page) {
      const ending = endingOf(discussion.room);
      if (ending && !discussion.emptied) add(discussion, ending);
    }
  }

  const armsOf = (all: Charted[]): Arm[] =>
    study.design.conditions.map(({ name }) => ({
      name,
      discussions: all.filter(({ condition }) => condition === name),
    }));
  const hasEnded = ({ ending }: Charted): boolean => ["finished", "cut-short"].includes(ending);
  const arms = armsOf(charted.filter((one) => hasEnded(one) && !set.groups.has(one.groupId)));
  const sections: ChartSection[] = [];
  for (const make of [
    () => surveySections(study, scope, answers, showTexts),
    () => [...conditionSections(arms), controlsSection(arms)],
    () => [codebookSection(arms, scope.codebook?.codes ?? [])],
    () => [treatmentSection(study, scope, armsOf(charted)), stepsSection(scope)],
  ]) {
    sections.push(...make());
    // Live rooms get a turn in between.
    await setImmediate();
  }
  const findings = await findingsOf(database.db, analysis);
  return {
    ...findings,
    lead: leadOf(findings),
    sections: sections.filter(({ charts }) => charts.length > 0),
    discussions,
    answered: answers.some(({ round }) => round),
    // In the order of their random ids, which says nothing of their conditions.
    differing: differing.sort((a, b) => a.id.localeCompare(b.id)),
    excludable: [...namesIn(scope)].filter(([id]) => !set.groups.has(id) && !set.people.has(id)),
  };
}
