import { withoutSpelling } from "@/core/basics/spelling";
import type { Answer } from "./survey";

export interface Score {
  /** From 0 to 1, where 1 is the key itself. */
  score: number;
  /** For a ranking: by how many places its items are off, in all. */
  distance?: number;
}

/** Why this key cannot score this kind of question, if it cannot. */
export function keyProblem(type: string, choices: string[], key: string[]): string | undefined {
  if (type === "likert" || type === "matrix") return "A scale has no right answer";
  if (type === "task") return "Give the key in the task";
  if (type === "text") return undefined;
  if (type === "number")
    return key.every((each) => Number.isFinite(Number(each))) ? undefined : "Give a number";
  const stranger = key.find((each) => !choices.includes(each));
  if (stranger) return `"${stranger}" is not among the choices`;
  if (new Set(key).size < key.length) return "Each must be different";
  return type === "ranking" && key.length < choices.length
    ? `Put all ${choices.length} in order`
    : undefined;
}

function rankScore(order: string[], key: string[]): Score {
  const distance = order.reduce((sum, item, place) => sum + Math.abs(key.indexOf(item) - place), 0);
  // No order is further from the key than its reverse.
  const furthest = Math.floor(key.length ** 2 / 2);
  return { score: 1 - distance / furthest, distance };
}

/** An exact match, a match of sets, or a distance between rankings, by the kind of question. */
export function scoreOf(
  { type, key = [] }: { type: string; key?: string[] },
  answer: Answer | undefined,
): Score | undefined {
  if (key.length === 0 || answer === undefined) return undefined;
  const given = [answer].flat().map(String);
  if (type === "ranking") return given.length === key.length ? rankScore(given, key) : undefined;
  const [only = ""] = given;
  const right =
    type === "multiple"
      ? given.length === key.length && given.every((each) => key.includes(each))
      : type === "number"
        ? key.some((each) => Number(each) === answer)
        : type === "text"
          ? key.some((each) => withoutSpelling(each) === withoutSpelling(only))
          : key.includes(only);
  return { score: Number(right) };
}

export function bonusCents(bonus: number | undefined, scored: Score | undefined): number {
  return Math.round(100 * (bonus ?? 0) * (scored?.score ?? 0));
}
