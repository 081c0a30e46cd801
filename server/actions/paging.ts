import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { text } from "./inputs";

interface Page<Item> {
  items: Item[];
  /** What to give as `after` for the following page, if there is one. */
  next: string | null;
}

const notACursor = "Give the value of `next` from the page before";

export const paging = z.object({
  limit: z.int().min(1).max(limits.apiPageItems).default(50).describe("How many a page holds."),
  after: text(500).optional().describe("The value of `next` on the page before."),
});
type Paging = z.output<typeof paging>;

function pageOf<Item>(rest: Item[], limit: number, cursorOf: (item: Item) => string): Page<Item> {
  const items = rest.slice(0, limit);
  return { items, next: rest.length > limit ? cursorOf(items.at(-1) as Item) : null };
}

/** A page of a short list that is read whole. A cursor is encoded, so that it is safe in a URL. */
export function pageOfList<Item>(
  all: Item[],
  { limit, after }: Paging,
  keyOf: (item: Item) => string,
): Outcome<Page<Item>> {
  const cursorOf = (item: Item): string => Buffer.from(keyOf(item)).toString("base64url");
  const start = all.findIndex((item) => cursorOf(item) === after) + 1;
  if (after && start === 0) return fail(`after: ${notACursor}`);
  return succeed(pageOf(all.slice(start), limit, cursorOf));
}

interface Query {
  where: { OR?: [{ createdAt: { lt: Date } }, { createdAt: Date; id: { lt: string } }] };
  orderBy: [{ createdAt: "desc" }, { id: "desc" }];
  take: number;
}

/**
 * A page of a table's rows, the latest first. The cursor is a place in that order and not a count,
 * so rows that are added or deleted between pages cause no other to be repeated or missed.
 */
export async function pageOfRows<Row extends { id: string; createdAt: Date }>(
  { limit, after }: Paging,
  read: (query: Query) => Promise<Row[]>,
): Promise<Outcome<Page<Row>>> {
  const [, ms, id] = /^(\d{1,13})-(\w+)$/.exec(after ?? "") ?? [];
  if (after && !id) return fail(`after: ${notACursor}`);
  const createdAt = new Date(Number(ms));
  const rows = await read({
    where: id ? { OR: [{ createdAt: { lt: createdAt } }, { createdAt, id: { lt: id } }] } : {},
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return succeed(pageOf(rows, limit, (row) => `${Number(row.createdAt)}-${row.id}`));
}
