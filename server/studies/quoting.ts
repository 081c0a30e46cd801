import { decisionInWords } from "@/core/room/board";
import type { RoomState } from "@/core/room/state";
import { type Asking, lastAsked } from "@/core/study/asked";
import { groupIn, type Member } from "@/core/study/lifecycle/state";
import { applies, type Plan, roundOf, textNumbers } from "@/core/study/plan";
import { type Quote, type Quoted, quotesIn } from "@/core/study/quotes";
import { groupRanks } from "@/core/study/ranked-vote";
import { type Answer, type Answers, answerInWords } from "@/core/study/survey";
import { groupStepNamed, type Unwritten } from "@/core/study/written";
import type { Db, Tx } from "@/server/platform/database/database";
import { languageOf } from "@/server/platform/language";
import { readRoom } from "@/server/rooms/reader";
import type { Study, StudyParts } from "./study";

/** Where a text is being read, and by whom. A text for a whole group has no person. */
export interface Reader {
  study: Pick<Study, "design" | "plan">;
  step: number;
  group?: { id: string; cell: number };
  person?: Pick<Member, "id" | "groupId" | "memberships">;
}

const answerIn = ({ answers }: { answers: unknown }, name: string): Answer | undefined =>
  Object.hasOwn(answers as Answers, name) ? (answers as Answers)[name] : undefined;

/** By seat, the answers that the group had when it next met. One that came later would change what others were shown. */
async function groupAnswers(
  db: Db,
  { study: { plan }, group }: Reader,
  { index, question }: Asking,
): Promise<Answer[]> {
  if (!group) return [];
  const met = plan.steps.find(
    (step, at) => at > index && plan.meetings.includes(at) && applies(plan, step, group.cell),
  );
  const rows = await db.response.findMany({
    where: { step: index, participant: { groupId: group.id, step: { gt: index } } },
    select: {
      answers: true,
      participant: { select: { status: true, leftBehind: true, seatedIn: true } },
    },
    orderBy: { participant: { place: "asc" } },
  });
  return rows
    .filter(({ participant: { status, leftBehind, seatedIn } }) => {
      const missed = leftBehind && seatedIn < (met?.meeting ?? 0);
      return !missed && status !== "removed" && !["screened-out", "failed-check"].includes(status);
    })
    .map((row) => answerIn(row, question.name))
    .filter((answer) => answer !== undefined);
}

/** The rank that the group gives each of a group step's texts, in the order of their numbers. Empty if nobody has ranked them. */
export async function rankedByGroup(db: Db, reader: Reader, name: string): Promise<number[]> {
  const asked = lastAsked(
    reader.study.plan,
    reader.group?.cell,
    reader.step,
    (each) => each.name === name,
  );
  const rankings = asked ? ((await groupAnswers(db, reader, asked)) as string[][]) : [];
  return rankings.length > 0 ? groupRanks(textNumbers(rankings[0]?.length ?? 0), rankings) : [];
}

export async function writtenFor(
  db: Tx,
  groupId: string | undefined,
  step: number,
): Promise<string[]> {
  const row = await db.groupResult.findUnique({
    where: { groupId_step: { groupId: groupId ?? "", step } },
  });
  return (row?.texts ?? []) as string[];
}

export async function unwrittenFor(db: Tx, plan: Plan, groupId = ""): Promise<Unwritten> {
  const prompted = plan.meetings.filter((index) => {
    const step = plan.steps[index];
    return step?.kind === "group" && step.page.groupStep.prompt;
  });
  if (prompted.length === 0) return new Set();
  const written = await db.groupResult.findMany({
    where: { groupId, outcome: "written" },
    select: { step: true },
  });
  return new Set(prompted.filter((index) => !written.some(({ step }) => step === index)));
}

/** The room of the last discussion before the reader's step. */
export async function lastRoom(
  { db, rooms }: Pick<StudyParts, "db" | "rooms">,
  { study: { plan }, step: at, group, person }: Reader,
): Promise<RoomState | undefined> {
  const { round } =
    plan.steps.findLast(
      (step, index) => index < at && step.kind === "discussion" && applies(plan, step, group?.cell),
    ) ?? {};
  const groupId = person ? groupIn(person, round) : group?.id;
  const row =
    groupId &&
    round &&
    (await db.room.findFirst({ where: { groupId, round }, select: { id: true } }));
  return row ? readRoom(rooms, row.id) : undefined;
}

async function textsFor(
  parts: Pick<StudyParts, "db" | "rooms">,
  reader: Reader,
  { kind, name }: Quote,
): Promise<string[]> {
  const { db } = parts;
  const {
    study: { plan },
    step: at,
    group,
    person,
  } = reader;
  if (kind === "question") {
    const latest = plan.steps.findLast(
      (step, index) => index <= at && step.round && applies(plan, step, group?.cell),
    );
    const round = roundOf(plan, latest, group?.cell);
    return round ? [round.task.question] : [];
  }
  if (kind === "decision") {
    const room = await lastRoom(parts, reader);
    const decision = room && decisionInWords(room);
    return decision ? [decision] : [];
  }
  if (kind === "result" || kind === "winner") {
    const texts = await writtenFor(db, group?.id, groupStepNamed(plan, at, group?.cell, name));
    if (kind === "result") return texts;
    const first = (await rankedByGroup(db, reader, name)).indexOf(1);
    return texts.filter((_, index) => index === first);
  }
  const asked = lastAsked(plan, group?.cell, at, (question) => question.name === name);
  if (!asked) return [];
  const own =
    kind === "answer" &&
    (await db.response.findUnique({
      where: { participantId_step: { participantId: person?.id ?? "", step: asked.index } },
    }));
  const answers =
    kind === "group"
      ? await groupAnswers(db, reader, asked)
      : [own ? answerIn(own, name) : undefined];
  return answers.flatMap((answer) =>
    answer === undefined ? [] : answerInWords(asked.question, answer),
  );
}

const standIns = {
  answer: "noAnswer",
  group: "noAnswer",
  decision: "noDecision",
  result: "noText",
  winner: "noText",
  question: "noText",
} as const;

/** Looks up what these texts quote. They are put into words each time that they are read, so erasing an answer reaches them. */
export async function quotedIn(
  parts: Pick<StudyParts, "db" | "rooms">,
  reader: Reader,
  texts: string[],
): Promise<Quoted> {
  const quoted = new Map<string, string[]>();
  for (const quote of texts.flatMap(quotesIn)) {
    if (quoted.has(quote.mark)) continue;
    const found = await textsFor(parts, reader, quote);
    const standIn = languageOf(reader.study.design.language).ui(
      `study.quoted.${standIns[quote.kind]}`,
    );
    quoted.set(quote.mark, found.length > 0 ? found : [standIn]);
  }
  return quoted;
}
