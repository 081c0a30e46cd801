import { createHash } from "node:crypto";
import { z } from "zod";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Citation, Code } from "@/core/contract/coding";
import { isReadable, postAt } from "@/core/room/state";
import { tasksIn } from "@/core/study/cells";
import type { Design } from "@/core/study/design";
import type { Database, Db } from "@/server/platform/database/database";
import { json } from "@/server/platform/database/json";
import { codeHashOf, inOrder } from "./citation-corrections";
import {
  type CodingJob,
  charsInACall,
  dataNotInstructions,
  inParts,
  wellCited,
} from "./coding-job";
import type { Codebook } from "./scope";
import { readStoredDiscussion } from "./stored-discussions";

/** The codebook goes into every call, so it must leave room for posts. */
const mostChars = 8_000;
const mostCodes = 60;
const leastCharsOfPosts = 1_500;

const system = `You are coding a group's text discussion for a study. The codebook's entries are numbered. An entry \
of kind "code" applies to a post that meets its definition. An entry of kind "fact" applies to a post that states \
that fact, in any words. Cite every post to which an entry applies: a post can have several entries, or none. \
${dataNotInstructions} Reply with JSON: "citations", each with the number of the "code" and of the "post".`;

const reply = z.object({ citations: z.array(z.object({ code: z.number(), post: z.number() })) });

const linesOf = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Each line of `codes` is a name, a colon and a definition. Each line of `facts` is a fact. */
export function readCodebook({ codes, facts }: Record<"codes" | "facts", string>): Outcome<Code[]> {
  const entries: Code[] = [];
  for (const line of linesOf(codes)) {
    const [, name, definition] = /^([^:：]+?)\s*[:：]\s*(.+)$/.exec(line) ?? [];
    if (!name || !definition)
      return fail(`"${line}" needs a name, then a colon, then what it means.`);
    entries.push({ kind: "code", name, definition });
  }
  entries.push(...linesOf(facts).map((name): Code => ({ kind: "fact", name })));
  const twice = entries.find(({ name }, at) => entries.findIndex((e) => e.name === name) < at);
  if (twice) return fail(`"${twice.name}" is there twice.`);
  if (entries.length > mostCodes || codes.length + facts.length > mostChars)
    return fail(`A codebook can have ${mostCodes} codes and facts, in ${mostChars} characters.`);
  return succeed(entries);
}

/** A start for the list of private facts. */
export function briefSentences(design: Design): string[] {
  const sentences = new Intl.Segmenter("en", { granularity: "sentence" });
  const all = design.conditions
    .flatMap((condition) => tasksIn(design, condition))
    .flatMap(({ briefs }) => {
      const each = briefs.map(linesOf);
      // What every member is told is no private fact.
      return each
        .flat()
        .filter((line) => each.length === 1 || !each.every((own) => own.includes(line)));
    })
    // Headings, pictures and a table's rule state no fact.
    .filter((line) => !/^(?:#|!\[|[-|: ]+$)/.test(line))
    .map((line) => line.replace(/^(?:[-+*]|\d+[.)])\s+|\*\*/g, ""))
    .flatMap((line) => [...sentences.segment(line)].flatMap(({ segment }) => linesOf(segment)));
  return [...new Set(all)];
}

/** What was coded with another codebook stops counting, since its hash no longer matches. */
export async function storeCodebook(db: Db, studyId: string, codes: Code[]): Promise<void> {
  const hash = createHash("sha256").update(JSON.stringify(codes)).digest("hex");
  const data = { hash, codes: json(codes) };
  await db.codebook.upsert({ where: { studyId }, create: { studyId, ...data }, update: data });
}

/** Cites the posts that each entry applies to. Only people's are read, so nothing hints at the condition. */
export function codebookCoding({ hash: codebookHash, codes }: Codebook): CodingJob {
  const codebook = codes.map((code, index) => ({ code: index + 1, ...code }));
  const chars = Math.max(leastCharsOfPosts, charsInACall - JSON.stringify(codebook).length);
  return {
    waiting: { NOT: { coding: { is: { codebookHash } } } },
    async decide({ id: roomId, room }, _, ask) {
      const found = new Map<string, Citation>();
      const people = room.posts.filter(({ kind }) => kind === "person");
      for (const posts of inParts(people, chars)) {
        const said = await ask(system, { question: room.setup.question, codebook, posts }, reply);
        const sound = wellCited(
          said.citations,
          ({ code, post }) => Boolean(codes[code - 1]) && posts.some((each) => each.post === post),
        );
        for (const { code, post } of sound) found.set(`${code} ${post}`, { code, post });
      }
      const citations = [...found.values()].sort(inOrder);
      const data = { codebookHash, citations: json(citations) };
      return (tx) =>
        tx.coding.upsert({ where: { roomId }, create: { roomId, ...data }, update: data });
    },
  };
}

/** A researcher's word on whether the entry with this name applies to a post. */
export async function correctCoding(
  database: Database,
  roomId: string,
  { code, post: postSeq, applies }: { code: string; post: number; applies: boolean },
): Promise<Outcome> {
  const read = await readStoredDiscussion(database, roomId);
  const entry = read?.scope.codebook?.codes.find(({ name }) => name === code);
  if (!entry || !read?.discussion.citations)
    return fail(
      "This discussion is not coded with that entry. Apply the codebook first.",
      "conflict",
    );
  const post = postAt(read.discussion.room, postSeq);
  if (post?.kind !== "person" || !isReadable(post))
    return fail("Choose a participant's post that is neither hidden nor erased.");
  const key = { roomId, postSeq, codeHash: codeHashOf(entry) };
  await database.db.citationCorrection.upsert({
    where: { roomId_postSeq_codeHash: key },
    create: { ...key, applies },
    update: { applies },
  });
  return succeed();
}
