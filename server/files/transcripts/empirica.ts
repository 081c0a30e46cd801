import { z } from "zod";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { columnKey, columnOf } from "@/server/files/columns";
import type { Grid } from "@/server/files/grid";
import { gridOfPosts, optionalScalar, type Post, parseItems, parseJson, scalar } from "./posts";

const person = z.object({ id: optionalScalar, name: optionalScalar });

/** Empirica's own chat stores only `text` and `sender`. The rest is what experiments add to it. */
const message = z
  .object({
    text: scalar,
    sender: z.union([person, scalar.transform((name) => ({ id: name, name }))]).optional(),
    senderId: optionalScalar,
    senderName: optionalScalar,
    timestamp: optionalScalar,
    time: optionalScalar,
    createdAt: optionalScalar,
  })
  .transform(({ text, sender, senderId = sender?.id, senderName = sender?.name, ...times }) => ({
    speaker: senderName ?? senderId,
    "speaker id": senderId,
    time: times.timestamp ?? times.time ?? times.createdAt,
    text,
  }));

/** Empirica's export follows each attribute's column with one that says when it last changed. */
export function isEmpiricaHeader(cells: string[]): boolean {
  return columnOf(cells, ["id"]) >= 0 && cells.some((c) => columnKey(c).endsWith("lastchangedat"));
}

/** A list that was appended to may hold each of its items as JSON text. */
function unwrapped(item: unknown): unknown {
  const inner = typeof item === "string" ? parseJson(item) : undefined;
  return inner?.ok ? inner.value : item;
}

const looksLikeChat = (cell: string): boolean =>
  /^\s*\[/.test(cell) && /"text\\?"/.test(cell) && /"sender/.test(cell);

/** Reads Empirica's table of games, rounds or stages, in which one cell holds a whole chat. */
export function readEmpirica({ header, rows }: Grid): Outcome<Grid> {
  const id = columnOf(header, ["id"]);
  const posts: (Post & { line: number })[] = [];
  const chats = new Set(
    rows.flatMap(({ cells }) =>
      cells.flatMap((cell, column) => (looksLikeChat(cell) ? column : [])),
    ),
  );
  for (const { line, cells } of rows) {
    for (const [column, cell] of cells.entries()) {
      if (!chats.has(column) || !cell.trim()) continue;
      const list = parseJson(cell);
      if (!list.ok || !Array.isArray(list.value))
        return fail(`Line ${line}: "${header[column]}" is not a JSON list of messages.`);
      const items = list.value.map((item) => ({ line, value: unwrapped(item) }));
      const chat = parseItems({ rowName: "Line", items }, message);
      if (!chat.ok) return chat;
      const discussion = `${cells[id]} ${header[column]}`;
      for (const post of chat.value) posts.push({ ...post, discussion, line: posts.length + 1 });
    }
  }
  if (posts.length > 0) return succeed(gridOfPosts("Message", posts));
  return fail("This Empirica table holds no chat. Try the one for games, rounds or stages.");
}
