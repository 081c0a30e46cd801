import type { Answer, Answers } from "@/core/study/survey";

// Answers that the server has not confirmed wait in the browser, so that closing the tab while offline loses none.

export type Edits = Record<string, Answer | null>;

export interface PageOf {
  participant: string;
  step: number;
}

interface Unsent {
  step: number;
  edits: Edits;
  /** The stored answers over which they were typed. */
  over: Answers;
}

const keyOf = (participant: string): string => `unsent answers ${participant}`;

/** A browser can refuse storage, or have none left. The answers are then kept only while the page is open. */
function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

const read = (participant: string): Unsent | undefined =>
  ifAllowed(() => JSON.parse(localStorage.getItem(keyOf(participant)) ?? "null")) ?? undefined;

export function keepUnsent({ participant, step }: PageOf, all: Edits, stored: Answers): void {
  const typed = Object.entries(all).filter(([, answer]) => !Number.isNaN(answer));
  const over = Object.fromEntries(Object.entries(stored).filter(([name]) => name in all));
  const unsent: Unsent = { step, edits: Object.fromEntries(typed), over };
  ifAllowed(() =>
    typed.length > 0
      ? localStorage.setItem(keyOf(participant), JSON.stringify(unsent))
      : localStorage.removeItem(keyOf(participant)),
  );
}

/** What was typed on this page and never sent, but for questions that were answered since on another device. */
export function unsentOn({ participant, step }: PageOf, stored: Answers): Edits {
  const unsent = read(participant);
  if (unsent?.step !== step) return {};
  const untouched = (name: string): boolean =>
    JSON.stringify(stored[name]) === JSON.stringify(unsent.over[name]);
  return Object.fromEntries(Object.entries(unsent.edits).filter(([name]) => untouched(name)));
}

/** Drops what was typed on a page that its writer has left behind. */
export function dropUnsentBefore(participant: string, step: number): void {
  if ((read(participant)?.step ?? step) < step) localStorage.removeItem(keyOf(participant));
}
