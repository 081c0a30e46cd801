import { InvalidArgumentError } from "commander";

export function number(min: number, max: number, whole = true): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : Number.NaN;
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${whole ? "whole " : ""}number from ${min} to ${max}.`);
  };
}

/** Reads "2,5-9", and adds it to the rows from earlier uses of the flag. */
export function rowNumbers(text: string, earlier: number[] = []): number[] {
  const rows = text.split(",").flatMap((part) => {
    const [, from, to = from] = /^\s*(\d{1,7})(?:-(\d{1,7}))?\s*$/.exec(part) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(first >= 1 && last >= first))
      throw new InvalidArgumentError("Give row numbers and ranges, such as 2,5-9.");
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
  return [...earlier, ...rows];
}

/** Reads "speaker=Who". A field that is named again gets another column, and "role=" gets none. */
export function fieldColumn(
  text: string,
  earlier: Record<string, string[]> = {},
): Record<string, string[]> {
  const [, field, title] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (!field) throw new InvalidArgumentError("Give a field and a title, such as speaker=Who.");
  const before = Object.hasOwn(earlier, field) ? (earlier[field] as string[]) : [];
  return { ...earlier, [field]: title ? [...before, title] : [] };
}

/** A title can hold characters that a terminal would obey. */
export const oneLine = (title: string): string => title.replace(/\p{Cc}+/gu, " ");
