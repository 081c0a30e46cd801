export const questionTypes = [
  "likert",
  "matrix",
  "single",
  "multiple",
  "ranking",
  "number",
  "text",
] as const;

/** A question as a participant may see it: without its right answer or what screens people out. */
export interface Question {
  name: string;
  type: (typeof questionTypes)[number];
  title: string;
  choices: string[];
  /** Words for the choices, where those are only numbers. */
  labels?: Record<string, string>;
  /** Choices that cannot be ticked together with any other. */
  exclusive?: string[];
  rows: string[];
  required: boolean;
  min?: number;
  max?: number;
  /** Shown only if the earlier question `showIf` got the answer `equals`. */
  showIf?: string;
  equals?: string;
}

export type Answer = string | number | string[] | Record<string, string>;
export type Answers = Record<string, Answer>;

export function hasAnswer(answer: Answer | undefined, value: string | undefined): boolean {
  return (
    answer !== undefined &&
    [answer]
      .flat()
      .map((each) => String(each).trim())
      .includes(value ?? "")
  );
}

export function goTogether({ exclusive }: Pick<Question, "exclusive">, ticked: string[]): boolean {
  return ticked.length < 2 || !ticked.some((each) => exclusive?.includes(each));
}

/** Ticks a choice, and unticks whichever cannot go with it. */
export function withTicked(question: Question, ticked: string[], choice: string): string[] {
  return [
    ...ticked.filter((each) => each !== choice && goTogether(question, [each, choice])),
    choice,
  ];
}

/** An answer as one text. Two people who gave the same answer get the same words. */
export function answerInWords({ type, choices, rows }: Question, answer: Answer): string {
  if (typeof answer !== "object") return String(answer);
  if (!Array.isArray(answer))
    return rows
      .flatMap((row) => (Object.hasOwn(answer, row) ? `${row}: ${answer[row]}` : []))
      .join(", ");
  return type === "ranking"
    ? answer.join(" > ")
    : choices.filter((each) => answer.includes(each)).join(", ");
}

/** Whether a question has been answered in full. */
export function isWhole({ type, choices, rows }: Question, answer: Answer | undefined): boolean {
  if (answer === undefined || (typeof answer === "string" && !answer.trim())) return false;
  const wanted = { matrix: rows.length, ranking: choices.length }[type as string] ?? 1;
  return typeof answer !== "object" || Object.keys(answer).length >= wanted;
}

/** The questions that these answers lead to. A hidden question's answer leads to nothing. */
export function shownQuestions<Q extends Question>(questions: Q[], answers: Partial<Answers>): Q[] {
  const shown: Q[] = [];
  for (const question of questions) {
    const { showIf, equals } = question;
    if (
      !showIf ||
      (shown.some(({ name }) => name === showIf) && hasAnswer(answers[showIf], equals))
    )
      shown.push(question);
  }
  return shown;
}
