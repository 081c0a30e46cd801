import { z } from "zod";
import { type Outcome, succeed } from "@/core/basics/outcome";
import type { Grid } from "@/server/files/grid";
import { gridOfPosts, type Items, optionalScalar, type Post, parseItems, scalar } from "./posts";

const utterance = z
  .object({
    conversation_id: optionalScalar,
    speaker: optionalScalar,
    // Older corpora have these two names for the two above.
    root: optionalScalar,
    user: optionalScalar,
    timestamp: optionalScalar,
    text: scalar.nullable(),
    meta: z.object({ role: optionalScalar.catch(undefined) }).nullish(),
  })
  .transform(
    (each): Post => ({
      discussion: each.conversation_id ?? each.root,
      speaker: each.speaker ?? each.user,
      role: each.meta?.role,
      time: each.timestamp,
      text: each.text ?? "",
    }),
  );

/** Reads a corpus's `utterances.jsonl`. */
export function readConvokit(items: Items): Outcome<Grid> {
  const posts = parseItems(items, utterance);
  return posts.ok ? succeed(gridOfPosts(items.rowName, posts.value)) : posts;
}
