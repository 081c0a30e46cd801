import { z } from "zod";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import type { Grid } from "@/server/files/grid";

/** A value in a JSON file, with its number among the lines or in the list. */
export interface Item {
  line: number;
  value: unknown;
}

export interface Items {
  rowName: Grid["rowName"];
  items: Item[];
}

/** What another program's record says of a post, and why to leave it out if it is none. */
export type Post = Partial<Record<(typeof header)[number] | "reason", string>>;

const header = ["discussion", "speaker", "speaker id", "role", "time", "text"] as const;

/** Programs write ids and times as text or as numbers. */
export const scalar = z.union(
  [z.string(), z.number().transform(String)],
  "Must be text or a number",
);
export const optionalScalar = scalar.nullish().transform((value) => value ?? undefined);

/** Lays posts out as a table, so that every format takes the same choices and the same checks. */
export function gridOfPosts(rowName: Grid["rowName"], posts: (Post & { line: number })[]): Grid {
  const used = header.filter((title) => title === "text" || posts.some((post) => post[title]));
  const rows = posts.map(({ line, reason, ...post }) => ({
    line,
    reason,
    cells: used.map((title) => post[title] ?? ""),
  }));
  return { rowName, header: used, rows };
}

export function parseItems<T extends object>(
  { rowName, items }: Items,
  schema: z.ZodType<T>,
): Outcome<(T & { line: number })[]> {
  const parsed: (T & { line: number })[] = [];
  for (const { line, value } of items) {
    const row = parse(schema, value);
    if (!row.ok) return fail(`${rowName} ${line}: ${row.error}`);
    parsed.push({ ...row.value, line });
  }
  return succeed(parsed);
}

/** Python writes a missing number as a bare NaN, which JSON does not allow. Strings are matched so as to be passed over. */
const withoutNaN = (text: string): string =>
  /NaN|Infinity/.test(text)
    ? text.replace(/("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN|-?Infinity/gs, (_, quoted) => quoted ?? "null")
    : text;

export function parseJson(text: string): Outcome<unknown> {
  try {
    return succeed(JSON.parse(withoutNaN(text)));
  } catch (error) {
    return fail(`${(error as Error).message.replace(/\s+/g, " ")}.`);
  }
}

/** Reads a JSON list, one JSON value, or a value on each line. */
export function readItems(text: string): Outcome<Items> {
  const whole = parseJson(text);
  if (whole.ok && Array.isArray(whole.value)) {
    const items = whole.value.map((value, index) => ({ line: index + 1, value }));
    return succeed({ rowName: "Message", items });
  }
  if (whole.ok) return succeed({ rowName: "Line", items: [{ line: 1, value: whole.value }] });
  if (/^\s*(?:\[|\{\n)/.test(text)) return fail(`The file is not valid JSON. ${whole.error}`);
  const items: Item[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    if (!line.trim()) continue;
    const one = parseJson(line);
    if (!one.ok) return fail(`Line ${index + 1} is not valid JSON. ${one.error}`);
    items.push({ line: index + 1, value: one.value });
  }
  return succeed({ rowName: "Line", items });
}
