import { byKey } from "@/core/basics/collections";
import { stepsOf } from "@/core/study/analysis/scales";
import { askedPage, pairOf } from "@/core/study/asked";
import { isTurnedAway } from "@/core/study/endings";
import { groupIn } from "@/core/study/lifecycle/state";
import type { AskedPage, AskedQuestion } from "@/core/study/pages";
import type { PageStep } from "@/core/study/plan";
import type { Score } from "@/core/study/scoring";
import { scoreOf } from "@/core/study/scoring";
import type { Answer, Answers } from "@/core/study/survey";
import { answerInWords } from "@/core/study/survey";
import { withoutUnwritten } from "@/core/study/written";
import type { Db } from "@/server/platform/database/database";
import type { Masker } from "@/server/privacy/masks/masker";
import { inOwnOrder, orderSeed, shuffledList } from "@/server/studies/screens/own-order";
import type { ParticipantRecord, Scope } from "./scope";

/** One value given by one person: a whole answer, a row of a matrix, a ticked choice or a rank. */
export interface AnswerValue {
  participant: ParticipantRecord;
  /** The group that they were in at the time. */
  groupId: string | null;
  page: string;
  question: AskedQuestion;
  round?: number;
  condition?: string;
  discussionId?: string;
  /** The question of its round's task. */
  topic?: string;
  /** The row of a matrix, or the choice that was ticked or ranked. */
  item?: string;
  value: string | number;
  /** The place on a scale, from 1. */
  score?: number;
  complete: boolean;
  /** Its question's place among the page's, from 1, if those were shuffled. */
  position?: number;
  /** Its question's rows or choices as they were shown, by their numbers in the design, if they were shuffled. */
  shownOrder?: number[];
  /** A number that may identify someone. It is in no figure, as it is in no table. */
  masked?: boolean;
  /** Only on the first value of each answer. */
  whole?: WholeAnswer;
}

export interface WholeAnswer {
  answer: Answer;
  step: number;
  /** Against the question's key. */
  scored?: Score;
  /** The question that it asks again, and the same person's finished answer to that. */
  earlier?: { question: AskedQuestion; answer: Answer };
}

function parts(
  question: AskedQuestion,
  answer: Answer,
): Pick<AnswerValue, "item" | "value" | "score">[] {
  const scored = (value: string): Pick<AnswerValue, "value" | "score"> => ({
    value,
    score: stepsOf(question).indexOf(value) + 1 || undefined,
  });
  if (question.type === "likert") return [scored(answer as string)];
  if (question.type === "ranking")
    return (answer as string[]).map((item, index) => ({ item, value: index + 1 }));
  if (question.type === "multiple")
    return question.choices.map((item) => ({
      item,
      value: Number((answer as string[]).includes(item)),
    }));
  if (typeof answer !== "object") return [{ value: answer }];
  const rows = answer as Record<string, string>;
  return question.rows.flatMap((item) =>
    Object.hasOwn(rows, item) ? { item, ...scored(rows[item] as string) } : [],
  );
}

function orderOf(
  question: AskedQuestion,
  own: AskedPage,
  step: PageStep,
): Pick<AnswerValue, "position" | "shownOrder"> {
  const at = own.questions.findIndex(({ name }) => name === question.name);
  // A ballot's ranking starts from the group's decision.
  const list = step.source === "ballot" ? undefined : shuffledList(question);
  return {
    position: own.shuffleQuestions ? at + 1 : undefined,
    shownOrder: list && own.questions[at]?.[list].map((each) => question[list].indexOf(each) + 1),
  };
}

const peopleInAPage = 50;

/** Each participant's answers up to the step that they had reached, a page of people at a time. Nobody who was turned away has any. */
export async function* readResponses(
  db: Db,
  { study, participants, groups, rooms, round: only }: Scope,
  masker?: Masker,
): AsyncGenerator<AnswerValue[][]> {
  const cellOf = new Map(groups.map(({ id, cell }) => [id, cell]));
  const roomOf = new Map(rooms.map(({ id, groupId, round }) => [`${groupId} ${round}`, id]));
  const isMasked = (answer: Answer | undefined): boolean =>
    typeof answer === "number" && Boolean(masker?.masksNumber(answer));
  const failures = study?.plan.steps.some(({ kind }) => kind === "group")
    ? await db.groupResult.findMany({
        where: { group: { studyId: study.id }, outcome: "failed" },
        select: { groupId: true, step: true },
      })
    : [];
  // The first release did not draw its orders from a seed.
  const ordersKnown = rooms.every(({ version }) => version !== "0.1.0");
  const failuresOf = byKey(failures, ({ groupId }) => groupId);
  for (let from = 0; study && from < participants.length; from += peopleInAPage) {
    const people = participants
      .slice(from, from + peopleInAPage)
      .filter((person) => !isTurnedAway(person));
    const rows = await db.response.findMany({
      where: { participantId: { in: people.map(({ id }) => id) } },
      orderBy: { step: "asc" },
    });
    const own = byKey(rows, ({ participantId }) => participantId);
    yield people.map((participant) => {
      const pages = own.get(participant.id) ?? [];
      const answerTo = (name: string, at: number): Answer | undefined => {
        const answers = (pages.find(({ step }) => step === at)?.answers ?? {}) as Answers;
        return Object.hasOwn(answers, name) ? answers[name] : undefined;
      };
      return pages.flatMap(({ step: index }) => {
        const step = study.plan.steps[index];
        if (step?.kind !== "page" || index > participant.step) return [];
        const { round } = step;
        const groupId = groupIn(participant, round ?? only);
        const cellNumber = cellOf.get(groupId ?? "");
        const page = askedPage(study.plan, step, cellNumber);
        if (only && round && round !== only) return [];
        // In a between-groups design, the pages after the last round also belong to the group's condition.
        const throughout =
          study.design.assignment.conditions === "between" && index > study.plan.lobbyStep;
        const cell = study.plan.cells[cellNumber ?? -1];
        const condition = cell?.[(round ?? Number(throughout)) - 1]?.condition.name;
        const where = {
          participant,
          groupId,
          page: page.title,
          round,
          condition,
        };
        // Earlier releases asked about a text even if the model had failed to write it.
        const failed = new Set(failuresOf.get(groupId ?? "")?.map((each) => each.step));
        const answerable = withoutUnwritten(study.plan, step, cellNumber, failed, page).questions;
        const shown = inOwnOrder(page, orderSeed(participant.id, index));
        const discussionId = roomOf.get(`${groupId} ${round}`);
        return page.questions.flatMap((question) => {
          const answer = answerTo(question.name, index);
          if (answer === undefined) return [];
          const pair = pairOf(study.plan, cellNumber, { index, step, question });
          const before = pair && answerTo(pair.question.name, pair.index);
          const masked = isMasked(answer);
          const comparable = pair && before !== undefined && !masked && !isMasked(before);
          const earlier = comparable ? { question: pair.question, answer: before } : undefined;
          const whole = { answer, step: index, scored: scoreOf(question, answer), earlier };
          const complete = index < participant.step && answerable.includes(question);
          const order = ordersKnown && orderOf(question, shown, step);
          return parts(question, answer).map((part, number) => ({
            discussionId,
            question,
            masked,
            topic: cell?.[(round ?? 0) - 1]?.task.question,
            whole: number === 0 ? whole : undefined,
            complete,
            ...order,
            ...where,
            ...part,
          }));
        });
      });
    });
  }
}

export interface Ballots {
  returned: number;
  yes: number;
  choices: string[];
  /** They were chosen from fixed options, so two that differ are different decisions. */
  fixed?: boolean;
  /** One of them, as it was given. */
  answer?: Answer;
}

/** Adds finished ballots to their discussions' counts. An unfinished one is missing, not a no. */
export function countBallots(ballots: Map<string, Ballots>, answers: AnswerValue[]): void {
  for (const { question, value, whole, discussionId, complete } of answers) {
    if (!complete || !whole || !discussionId || !question.name.startsWith("ballot_")) continue;
    const count = ballots.get(discussionId) ?? { returned: 0, yes: 0, choices: [] };
    ballots.set(discussionId, count);
    if (question.name === "ballot_choice") {
      count.choices.push(answerInWords(question, whole.answer));
      if (question.type !== "text") Object.assign(count, { fixed: true, answer: whole.answer });
    }
    if (question.name !== "ballot_decided") continue;
    count.returned++;
    if (value === question.choices[0]) count.yes++;
  }
}

export async function readBallots(db: Db, scope: Scope): Promise<Map<string, Ballots>> {
  const ballots = new Map<string, Ballots>();
  for await (const people of readResponses(db, scope)) countBallots(ballots, people.flat());
  return ballots;
}
