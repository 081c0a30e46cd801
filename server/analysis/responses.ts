import { byKey } from "@/core/basics/collections";
import type { DesignQuestion } from "@/core/study/pages";
import type { Answer, Answers } from "@/core/study/survey";
import type { Db } from "@/server/platform/database/database";
import type { ParticipantRecord, Scope } from "./scope";

/** One value given by one person: a whole answer, a row of a matrix, a ticked choice or a rank. */
export interface AnswerValue {
  participant: ParticipantRecord;
  page: string;
  question: DesignQuestion;
  round?: number;
  condition?: string;
  discussionId?: string;
  /** The row of a matrix, or the choice that was ticked or ranked. */
  item?: string;
  value: string | number;
  /** The place on a scale, from 1. */
  score?: number;
  complete: boolean;
}

export function scale({ choices, unscored }: DesignQuestion): string[] {
  return choices.filter((choice) => !unscored.includes(choice));
}

function parts(
  question: DesignQuestion,
  answer: Answer,
): Pick<AnswerValue, "item" | "value" | "score">[] {
  const scored = (value: string): Pick<AnswerValue, "value" | "score"> => ({
    value,
    score: scale(question).indexOf(value) + 1 || undefined,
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

const peopleInAPage = 50;

/** Each participant's answers up to the step that they had reached, a page of people at a time. */
export async function* readResponses(
  db: Db,
  { study, participants, groups, rooms, round: only }: Scope,
): AsyncGenerator<AnswerValue[][]> {
  const cellOf = new Map(groups.map(({ id, cell }) => [id, study?.plan.cells[cell]]));
  const roomOf = new Map(rooms.map(({ id, groupId, round }) => [`${groupId} ${round}`, id]));
  for (let from = 0; study && from < participants.length; from += peopleInAPage) {
    const people = participants.slice(from, from + peopleInAPage);
    const rows = await db.response.findMany({
      where: { participantId: { in: people.map(({ id }) => id) } },
      orderBy: { step: "asc" },
    });
    const own = byKey(rows, ({ participantId }) => participantId);
    yield people.map((participant) =>
      (own.get(participant.id) ?? []).flatMap(({ step: index, answers }) => {
        const step = study.plan.steps[index];
        if (step?.kind !== "page" || index > participant.step) return [];
        const { round, page } = step;
        if (only && round && round !== only) return [];
        // Between groups there is one condition throughout, which the pages at the end follow too.
        const throughout =
          study.design.assignment.conditions === "between" && index > study.plan.lobbyStep;
        const cell = cellOf.get(participant.groupId ?? "");
        const condition = cell?.[(round ?? Number(throughout)) - 1]?.condition.name;
        const where = {
          participant,
          page: page.title,
          round,
          condition,
          complete: index < participant.step,
        };
        const discussionId = roomOf.get(`${participant.groupId} ${round}`);
        return page.questions.flatMap((question) => {
          const given = Object.hasOwn(answers as Answers, question.name)
            ? (answers as Answers)[question.name]
            : undefined;
          return given === undefined
            ? []
            : parts(question, given).map((part) => ({ discussionId, question, ...where, ...part }));
        });
      }),
    );
  }
}

export interface Ballots {
  returned: number;
  yes: number;
  choices: string[];
}

/** Adds finished ballots to their discussions' counts. An unfinished one is missing, not a no. */
export function countBallots(ballots: Map<string, Ballots>, answers: AnswerValue[]): void {
  for (const { question, value, discussionId, complete } of answers) {
    if (!complete || !discussionId || !question.name.startsWith("ballot_")) continue;
    const count = ballots.get(discussionId) ?? { returned: 0, yes: 0, choices: [] };
    ballots.set(discussionId, count);
    if (question.name === "ballot_choice") count.choices.push(String(value));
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
