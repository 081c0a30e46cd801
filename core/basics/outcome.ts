import { type Path, pathText } from "./paths";

/** Why a request was refused, for a program. `docs/reference.md` explains each. */
export type RefusalCode =
  | "signed-out"
  | "no-access"
  | "read-only"
  | "invalid"
  | "not-found"
  | "conflict"
  | "too-large"
  | "throttled"
  | "not-ready"
  | "needs-model"
  | "model-failed"
  | "unavailable";

/** What a person's request came to: a value, or a reason that they can act on. */
export type Outcome<T = undefined> = { ok: true; value: T } | Failure;
export type Failure = {
  ok: false;
  code: RefusalCode;
  /** The reason in words, for a person. No code reads it. */
  error: string;
  /** Given if the refusal is about particular fields. */
  problems?: Problem[];
};

export interface Problem {
  /** Empty if the problem is with no one field. */
  path: Path;
  message: string;
  /** The problem's details as data, so that no program has to parse the message. */
  params?: {
    minimum?: number;
    maximum?: number;
    options?: string[];
    quote?: string;
    failedModel?: string;
  };
}

export const problemAt = (path: Path, message: string): Problem => ({ path, message });

export const problemText = ({ path, message }: Problem): string =>
  path.length > 0 ? `${pathText(path)}: ${message}` : message;

export function succeed(): Outcome;
export function succeed<T>(value: T): Outcome<T>;
export function succeed(value?: unknown): Outcome<unknown> {
  return { ok: true, value };
}

/** Most refusals are of input that is wrong in itself, so that is the code unless one is given. */
export function fail(error: string, code: RefusalCode = "invalid"): Failure {
  return { ok: false, code, error };
}

/** Caps a refusal's problems, since a file of nonsense can have one for every few characters. */
const mostProblems = 500;
const mostLines = 20;

/** A refusal for these problems, each given once. `say` puts one into words. */
export function refuse(
  found: Problem[],
  code: RefusalCode = "invalid",
  say: (problem: Problem) => string = problemText,
): Failure {
  const distinct = [...new Map(found.map((each) => [problemText(each), each])).values()];
  const more = distinct.length - mostLines;
  const lines = [
    ...distinct.slice(0, mostLines).map(say),
    ...(more > 0 ? [`And ${more} more.`] : []),
  ];
  return { ...fail(lines.join("\n"), code), problems: distinct.slice(0, mostProblems) };
}

/** Any refusal as a list of problems. */
export const problemsIn = ({ error, problems }: Failure): Problem[] =>
  problems ?? [problemAt([], error)];
