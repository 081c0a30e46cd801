import { capitalised } from "@/core/basics/text";
import { tasksIn } from "@/core/study/cells";
import type { Condition, Design } from "@/core/study/design";
import type { DesignQuestion } from "@/core/study/pages";
import type { Task } from "@/core/study/task";
import { type PlacedQuestion, questionsIn, scalesOf, stepsOf } from "./scales";

/** Something on which a study's conditions can be compared. */
export interface StudyOutcome {
  /** Its name in a plan and in the dataset. */
  name: string;
  title: string;
  about: string;
  /** What is measured. The unit of analysis is always the group. */
  of: "discussion" | "person";
  /** Each measurement of a rate is 0 or 1. */
  kind: "rate" | "mean";
  min?: number;
  max?: number;
  /** It is shown as a percentage, and stored from 0 to 1. */
  percent?: boolean;
  digits: number;
  /** A higher value is plainly better. */
  good?: boolean;
  /** A group that breaks up scores 0 on it, and is not missing. */
  countsFailure?: boolean;
  /** The same measure among only the groups that have a result, which is shown beside this one. */
  beside?: string;
  /** Which groups it counts depends on what they did, so it cannot be the primary outcome. */
  selective?: boolean;
  /** It is measured before the discussion, so it shows only whether the conditions began alike. */
  baseline?: boolean;
  /** The conditions in which it is measured. */
  conditions: string[];
}

type Described = Omit<StudyOutcome, "name" | "of" | "conditions">;

interface OfDiscussions extends Described {
  needs?: "key" | "ballot" | "board" | "facilitator" | "company";
}

const score = { kind: "rate", min: 0, max: 1, digits: 2, good: true } as const;
const rate = { ...score, percent: true, digits: 0 } as const;
const count = { kind: "mean", min: 0, digits: 1 } as const;

/** The first of these that suits a design is its primary outcome by default. */
const ofDiscussions = {
  group_score: {
    ...score,
    title: "Score of the group's decision",
    about: "From 0 to 1, where 1 matches the key. A group that decides nothing scores 0.",
    needs: "key",
    countsFailure: true,
    beside: "decision_score",
  },
  decision_score: {
    ...score,
    title: "Score among groups that decided",
    about: "It leaves out groups with no decision, so it favours whatever slows agreement.",
    needs: "key",
    selective: true,
  },
  reached_consensus: {
    ...rate,
    title: "Consensus",
    about:
      "Every closing ballot names the same decision. A group with no such record did not reach one.",
    needs: "ballot",
    countsFailure: true,
    beside: "consensus",
  },
  consensus: {
    ...rate,
    title: "Consensus among groups with ballots to compare",
    about: "It leaves out groups that broke up, returned under two ballots, or had one withdrawn.",
    needs: "ballot",
    selective: true,
  },
  ratified: {
    ...rate,
    title: "Decided on the board",
    about: "The group reached a decision on the board before its discussion ended.",
    needs: "board",
    countsFailure: true,
  },
  said_decided: {
    ...rate,
    title: "Said that they decided",
    about:
      "Every closing ballot says so, whatever it names. A group with no such record did not say so.",
    needs: "ballot",
    countsFailure: true,
  },
  evenness: {
    kind: "mean",
    min: 0,
    max: 1,
    digits: 2,
    title: "Evenness of participation",
    about: "1 if everyone posts equally often, and 0 if one person makes every post.",
    needs: "company",
  },
  people_posts: { ...count, title: "Posts by people", about: "In each discussion." },
  decided_sec: {
    ...count,
    title: "Seconds to a decision on the board",
    about: "Among discussions that reached one, without pauses.",
    needs: "board",
    selective: true,
  },
  facilitator_share: {
    ...count,
    max: 1,
    percent: true,
    title: "The facilitator's share of posts",
    about: "Of all the posts that the group saw.",
    needs: "facilitator",
  },
  ideas: {
    ...count,
    title: "Ideas (model-labelled)",
    about: "In each discussion, once a model has coded its ideas.",
  },
} satisfies Record<string, OfDiscussions>;

export type DiscussionOutcome = keyof typeof ofDiscussions;

const keyedTasks = (design: Design, condition: Condition): Task[] =>
  tasksIn(design, condition).filter((task) => task.key?.length > 0);

/** A ranking earns part of a score. Any other answer is right or wrong. */
const kindOfTasks = (design: Design): StudyOutcome["kind"] =>
  design.conditions.some((each) =>
    keyedTasks(design, each).some(({ answer }) => answer === "ranking"),
  )
    ? "mean"
    : "rate";

function discussionOutcomes(design: Design): StudyOutcome[] {
  const has = (condition: Condition): Record<NonNullable<OfDiscussions["needs"]>, boolean> => ({
    key: keyedTasks(design, condition).length > 0 && (condition.board || !design.skipBallot),
    ballot: !design.skipBallot,
    board: condition.board,
    facilitator: design.conditions.some(({ facilitator }) => facilitator !== "none"),
    company: design.groupSize !== 1,
  });
  return Object.entries<OfDiscussions>(ofDiscussions).map(([name, { needs, ...outcome }]) => ({
    ...outcome,
    name,
    of: "discussion",
    kind: needs === "key" ? kindOfTasks(design) : outcome.kind,
    conditions: design.conditions
      .filter((each) => !each.skipDiscussion && (!needs || has(each)[needs]))
      .map((each) => each.name),
  }));
}

/** A title as a researcher reads it, with no answer in the place of its quotes. */
export function withoutQuotes(title = "", design?: Design): string {
  const tasks = design?.conditions.flatMap((condition) => tasksIn(design, condition)) ?? [];
  const questions = new Set(tasks.map(({ question }) => question));
  const [only = "[The question]"] = questions.size === 1 ? questions : [];
  return title.replace(/\{\{\s*(.*?)\s*\}\}/g, (_, name) => (name === "question" ? only : "[…]"));
}

const inWords = (name: string): string => capitalised(name.replaceAll("_", " "));

export const rowTitle = (name: string, row: string): string => `${inWords(name)}: ${row}`;

/** The name of the outcome that is an answer's number, or that of one row of a matrix. */
export function answerOutcome(
  { name, rows }: Pick<DesignQuestion, "name" | "rows">,
  row?: string,
): string {
  return row === undefined ? `answer.${name}` : `answer.${name}.${rows.indexOf(row) + 1}`;
}

const onScale = (steps: number): Pick<Described, "kind" | "min" | "max" | "digits"> => ({
  kind: "mean",
  min: 1,
  max: steps,
  digits: 2,
});

/** What one question measures, by name. */
function measuredBy(
  design: Design,
  { page, question }: PlacedQuestion,
  askedBefore: boolean,
): [string, Described][] {
  const { name, type, rows, key, correct, attention, min, max } = question;
  if (correct || attention) return [];
  const title = withoutQuotes(question.title, design);
  const steps = stepsOf(question).length;
  const about = `From 1 to ${steps}.`;
  if (type === "matrix")
    return rows.map((row) => [
      answerOutcome(question, row),
      { ...onScale(steps), title: rowTitle(name, row), about },
    ]);

  const keyed =
    type === "task"
      ? design.conditions.some((each) => keyedTasks(design, each).length > 0)
      : key.length > 0;
  const own: [string, Described][] = [];
  if (type === "likert") own.push([`answer.${name}`, { ...onScale(steps), title, about }]);
  if (type === "number")
    own.push([`answer.${name}`, { kind: "mean", min, max, digits: 2, title, about: "A number." }]);
  const onPage = `${title} (${withoutQuotes(page.title)})`;
  if (keyed)
    own.push([
      `score.${name}`,
      {
        ...score,
        kind: type === "task" ? kindOfTasks(design) : type === "ranking" ? "mean" : "rate",
        title: `Own score: ${onPage}`,
        about: "From 0 to 1, where 1 matches the key.",
      },
    ]);
  const [, repeated] = own.at(-1) ?? [];
  if (!repeated || !askedBefore) return own;
  const span = (repeated.max ?? Number.NaN) - (repeated.min ?? Number.NaN) || undefined;
  const change: Described = {
    kind: "mean",
    min: span && -span,
    max: span,
    digits: 2,
    good: keyed,
    title: `${keyed ? "Gain" : "Change"}: ${onPage}`,
    about: "The later answer less the same person's earlier one, for those who gave both.",
  };
  return [...own, [`change.${name}`, change]];
}

function personOutcomes(design: Design): StudyOutcome[] {
  const between = design.assignment.conditions === "between";
  // An answer is an outcome only where it follows from one condition.
  const asked = questionsIn(design).filter(
    ({ section }) => section !== "beforeLobby" && (section !== "atEnd" || between),
  );
  const firstOfTask = asked.find(({ question }) => question.type === "task");
  const scales = scalesOf(design);
  const found = new Map<string, StudyOutcome>();
  for (const placed of asked) {
    const { section, page, question } = placed;
    const conditions = design.conditions.filter(
      ({ name }) => page.onlyIn.length === 0 || page.onlyIn.includes(name),
    );
    const again = question.type === "task" && page !== firstOfTask?.page;
    const measured = measuredBy(design, placed, again || Boolean(question.pairedWith));
    const scale = scales.find(({ name }) => name === question.scale);
    if (scale)
      measured.unshift([
        `scale.${scale.name}`,
        {
          ...onScale(scale.steps),
          title: `${inWords(scale.name)} (scale)`,
          about: `The mean of ${scale.items.length} items, from 1 to ${scale.steps}.`,
        },
      ]);
    for (const [name, described] of measured) {
      const names = [...(found.get(name)?.conditions ?? []), ...conditions.map((it) => it.name)];
      found.set(name, {
        ...described,
        name,
        of: "person",
        baseline: section === "beforeEachRound" && !conditions.some((it) => it.skipDiscussion),
        conditions: [...new Set(names)],
      });
    }
  }
  return [...found.values()];
}

/** Every outcome that a design measures. The editor also calls this on a design that is half typed. */
export function outcomesOf(design: Design): StudyOutcome[] {
  return [...discussionOutcomes(design), ...personOutcomes(design)].filter(
    ({ conditions }) => conditions.length > 0,
  );
}
