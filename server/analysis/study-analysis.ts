import type { Estimate, Flow, Reliability } from "@/core/contract/results";
import { outcomesOf, type StudyOutcome } from "@/core/study/analysis/outcomes";
import { type Scale, scalesOf } from "@/core/study/analysis/scales";
import { type AnalysisSet, isIn } from "./analysis-set";
import { Estimator } from "./estimates";
import type { Facts } from "./facts";
import { FlowCount } from "./flow";
import { answerValues, codebookOutcomes, discussionValues, type Observation } from "./observations";
import type { AnswerValue } from "./responses";
import type { StudyScope } from "./scope";
import { scaleScores } from "./scores";
import { cronbachsAlpha } from "./statistics";
import type { StoredDiscussion } from "./stored-discussions";

/** A study's figures. Results and the export each pass it the answers and discussions as they read them. */
export class StudyAnalysis {
  /** By name, the primary first. */
  readonly outcomes: Map<string, StudyOutcome>;
  readonly scales: Scale[];
  private readonly estimator: Estimator;
  private readonly flowCount = new FlowCount();
  private readonly itemScores: Map<Scale, number[][]>;

  constructor(
    readonly scope: StudyScope,
    readonly set: AnalysisSet,
  ) {
    const { design } = scope.study;
    const talking = design.conditions.filter((it) => !it.skipDiscussion).map(({ name }) => name);
    const all = [
      ...(set.plan.primary ? [set.plan.primary] : []),
      ...outcomesOf(design),
      ...codebookOutcomes(scope.codebook?.codes ?? [], talking),
    ];
    this.outcomes = new Map(all.map((outcome) => [outcome.name, outcome]));
    this.scales = scalesOf(design);
    this.itemScores = new Map(this.scales.map((scale) => [scale, []]));
    this.estimator = new Estimator(set);
  }

  /** All of one person's answers. */
  addAnswers(answers: AnswerValue[]): Observation[] {
    const participantId = answers[0]?.participant.id ?? "";
    const excluded = this.set.people.get(participantId);
    if (!isIn("assigned", excluded)) return [];
    const scores = scaleScores(this.scales, answers);
    for (const { scale, items } of excluded ? [] : scores)
      if (!items.includes(undefined)) this.itemScores.get(scale)?.push(items as number[]);
    const observe = (
      { groupId, condition, round, discussionId }: AnswerValue,
      values: Values,
    ): Observation[] =>
      groupId && condition
        ? this.count({ groupId, condition, round, discussionId, participantId, excluded }, values)
        : [];
    return [
      ...answers.flatMap((it) => (it.complete ? observe(it, answerValues(it)) : [])),
      ...scores.flatMap(({ scale, given, score }) =>
        observe(given, [[`scale.${scale.name}`, score]]),
      ),
    ];
  }

  /** A discussion counts once it has ended, however it ended. */
  addDiscussion(discussion: StoredDiscussion, facts: Facts): Observation[] {
    const { id: discussionId, groupId, condition, round, room } = discussion;
    if (discussion.emptied) return [];
    this.flowCount.addDiscussion(discussion, facts);
    if (!room.startedAt || !room.closed || !groupId || !condition) return [];
    return this.count(
      { groupId, condition, round, discussionId, excluded: this.set.groups.get(groupId) },
      discussionValues(facts, this.scope.codebook?.codes ?? []),
    );
  }

  estimates(): Estimate[] {
    return [...this.outcomes.values()].flatMap((outcome) => this.estimator.estimatesOf(outcome));
  }

  flow(): Flow {
    return this.flowCount.of(this.scope, this.set);
  }

  reliability(): Reliability[] {
    return [...this.itemScores].map(([{ name, items }, rows]) => ({
      name,
      items: items.length,
      reversed: items.filter(({ reversed }) => reversed).length,
      n: rows.length,
      alpha: cronbachsAlpha(rows),
    }));
  }

  private count(where: Omit<Observation, "outcome" | "value">, values: Values): Observation[] {
    const observations = values.flatMap(([outcome, value]) =>
      value !== undefined && this.outcomes.get(outcome)?.conditions.includes(where.condition)
        ? { outcome, value, ...where }
        : [],
    );
    for (const observation of observations) {
      this.estimator.add(observation);
      if (observation.outcome === this.set.plan.primary?.name)
        this.flowCount.addAnalysed(observation);
    }
    return observations;
  }
}

type Values = ReturnType<typeof answerValues>;
