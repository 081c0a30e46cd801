import { isDeepStrictEqual } from "node:util";
import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import { checkAnswers } from "@/core/study/answers";
import type { Ending } from "@/core/study/endings";
import type { AskedPage } from "@/core/study/pages";
import type { Answers } from "@/core/study/survey";
import type { Tx } from "@/server/platform/database/database";
import { json } from "@/server/platform/database/json";
import type { Language } from "@/server/platform/language";

interface PageKey {
  participantId: string;
  step: number;
}

async function stored(
  tx: Tx,
  key: PageKey,
): Promise<{ answers: Answers; attempts: number; savedAt: number }> {
  const row = await tx.response.findUnique({ where: { participantId_step: key } });
  return {
    answers: (row?.answers ?? {}) as Answers,
    attempts: row?.attempts ?? 0,
    savedAt: Number(row?.savedAt ?? 0),
  };
}

async function store(
  tx: Tx,
  key: PageKey,
  answers: Answers,
  savedAt: number,
  attempt?: { complete: boolean; attempts: number },
): Promise<void> {
  const data = { answers: json(answers), savedAt: new Date(savedAt), ...attempt };
  await tx.response.upsert({
    where: { participantId_step: key },
    create: { ...key, ...data },
    update: data,
  });
}

/**
 * Once a comprehension check has been tried, its stored answers are those of the last try, and only
 * another try replaces them. That is how a repeat is told from a new answer.
 */
function withLastTry(
  { questions }: AskedPage,
  before: { answers: Answers; attempts: number },
  answers: Answers,
): Answers {
  if (before.attempts === 0) return answers;
  return withChecksFrom(questions, before.answers, answers);
}

function withChecksFrom(
  questions: AskedPage["questions"],
  source: Answers,
  answers: Answers,
): Answers {
  const checks = new Set(questions.flatMap(({ name, correct }) => (correct ? name : [])));
  return Object.fromEntries([
    ...Object.entries(answers).filter(([name]) => !checks.has(name)),
    ...Object.entries(source).filter(([name]) => checks.has(name)),
  ]);
}

/**
 * Lays changed answers over the stored ones, so that one device never undoes what was answered on
 * another. Null takes an answer back. Resolves to the time of this version, which always grows.
 */
export async function saveAnswers(
  tx: Tx,
  key: PageKey,
  page: AskedPage,
  changed: unknown,
  now: number,
): Promise<number> {
  const before = await stored(tx, key);
  const savedAt = Math.max(now, before.savedAt + 1);
  const { answers } = checkAnswers(page, { ...before.answers, ...(changed as object) });
  await store(tx, key, withLastTry(page, before, answers), savedAt);
  return savedAt;
}

interface Submission {
  /** Every answer that the browser shows. */
  input: unknown;
  /** The questions whose answers that browser has changed since it last saved. Absent means all. */
  edited?: string[];
  now: number;
  ui: Language["ui"];
}

/** Checks and stores a whole page. The value is the ending that its answers lead to, if they do. */
export async function finishPage(
  tx: Tx,
  key: PageKey,
  page: AskedPage,
  { input, edited, now, ui }: Submission,
): Promise<Outcome<Ending | undefined>> {
  if (page.questions.length === 0) return succeed(undefined);
  const { answers, problem, wrong, screenedOut } = checkAnswers(page, input);
  const before = await stored(tx, key);
  const tried = before.attempts > 0;
  const merged = checkAnswers(page, {
    ...(tried ? withChecksFrom(page.questions, answers, before.answers) : before.answers),
    ...Object.fromEntries((edited ?? []).map((name) => [name, answers[name]])),
  }).answers;
  const savedAt = Math.max(now, before.savedAt + 1);
  const answeredElsewhere =
    edited && Object.keys(merged).some((name) => !isDeepStrictEqual(merged[name], answers[name]));
  if (answeredElsewhere) {
    await store(tx, key, withLastTry(page, before, merged), savedAt);
    return fail(ui("study.survey.changedElsewhere"), "conflict");
  }

  const asLastTried = withLastTry(page, before, answers);
  if (problem) {
    await store(tx, key, asLastTried, savedAt);
    return fail(ui(`study.survey.${problem.kind}`, { question: problem.question }));
  }
  const repeated = tried && wrong && isDeepStrictEqual(asLastTried, answers);
  const attempts = before.attempts + (repeated ? 0 : 1);
  await store(tx, key, answers, savedAt, { complete: !wrong, attempts });
  if (screenedOut) return succeed("screened-out");
  if (!wrong) return succeed(undefined);
  if (attempts >= page.attempts) return succeed("failed-check");
  const left = { attempts: page.attempts - attempts };
  return fail(ui(repeated ? "study.survey.repeated" : "study.survey.wrong", left));
}
