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
      .map(String)
      .includes(value ?? "")
  );
}

export const endings = [
  "completed",
  "no-consent",
  "screened-out",
  "no-group",
  "group-ended",
  "dropped",
  "removed",
  "withdrawn",
] as const;
export type Ending = (typeof endings)[number];
