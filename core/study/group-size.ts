import { z } from "zod";
import { limits } from "@/core/basics/limits";

/** A number of people, or a range written as "4-5". */
export type GroupSize = number | string;

export interface SizeRange {
  min: number;
  max: number;
}

export function sizeRange(size: GroupSize): SizeRange {
  const [min = Number.NaN, max = min] = String(size).split("-").map(Number);
  return { min, max };
}

/** How many must remain for a group that the lobby formed to go on. */
export function membersNeeded({
  groupSize,
  dropout,
}: {
  groupSize: GroupSize;
  dropout: { rule: string; minimum: number };
}): number {
  const { min } = sizeRange(groupSize);
  return dropout.rule === "end" ? min : Math.min(dropout.minimum, min);
}

/** Each size has one stored form, however it was typed: "4 to 5" is "4-5", and "4-4" is 4. */
function tidySize(given: unknown): unknown {
  const typed = typeof given === "string" ? given.normalize("NFKC").trim() : "";
  const [, min, max = min] = /^(\d{1,3})(?:\s*(?:[-–—~〜]|to)\s*(\d{1,3}))?$/.exec(typed) ?? [];
  if (min === undefined) return given;
  return Number(min) === Number(max) ? Number(min) : `${Number(min)}-${Number(max)}`;
}

function isSize(given: unknown): boolean {
  if (!Number.isInteger(given) && !(typeof given === "string" && /^\d+-\d+$/.test(given)))
    return false;
  const { min, max } = sizeRange(given as GroupSize);
  return min >= 1 && min <= max && max <= limits.roomPeople;
}

export const groupSizeSchema = z
  .unknown()
  .overwrite(tidySize)
  .refine(isSize, {
    error: ({ input }) =>
      typeof input === "number" && !Number.isInteger(input)
        ? "Enter a whole number"
        : `Enter a number from 1 to ${limits.roomPeople}, or a range such as 4-5`,
  })
  .default(3)
  .meta({
    type: ["integer", "string"],
    pattern: "^\\s*\\d",
    title: "People in a group",
    description: "A number or, if a host starts everyone, a range such as 4-5.",
  }) as z.ZodType<GroupSize>;

/**
 * How many groups these people make, with nobody left over. Where no split fits the range, it is
 * the one that misses by least, and of two that miss equally, the one with larger groups.
 */
export function groupCount(people: number, { min, max }: SizeRange): number {
  const count = Math.ceil(people / max);
  if (count <= 1) return count;
  const short = min - Math.floor(people / count);
  const largest = Math.ceil(people / (count - 1));
  return short >= largest - max && largest <= limits.roomPeople ? count - 1 : count;
}
