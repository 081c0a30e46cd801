import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { comparable, firstChars, storable } from "@/core/basics/text";
import { chosenOptions } from "@/core/room/board";
import { isReadable } from "@/core/room/state";
import { newId } from "@/server/platform/tokens";
import { type CodingJob, dataNotInstructions, inParts, wellCited } from "./coding-job";

const system = `You are coding a group's text discussion for a study. List each distinct idea, meaning a \
proposed answer to the question, that appears in these posts and is not already listed. Give it a label \
of a few words, the number of the first post that raises it, and "top": true only if it is among what the \
group chose. Repeats, comments and summaries are not new ideas. ${dataNotInstructions} Reply with JSON: "ideas".`;

const reply = z.object({
  ideas: z.array(z.object({ label: z.string(), post: z.number(), top: z.boolean() })),
});

export const asLabel = (text: string): string =>
  firstChars(storable(text).trim(), limits.optionChars);

/** Lists a discussion's ideas, in place of an earlier model's list. A researcher's own stay. */
export const ideaCoding: CodingJob = {
  waiting: { coded: false },
  async decide({ id: roomId, room, ideas }, ballots, ask) {
    const chosen = [
      ...chosenOptions(room).map(({ label }) => label),
      ...(ballots?.choices ?? []).map((choice) => firstChars(choice, 300)),
    ];
    const listed = ideas
      .filter(({ source }) => source !== "model")
      .filter(({ postSeq }) => room.posts.some((post) => post.seq === postSeq && isReadable(post)))
      .map(({ label }) => label);
    const found: { label: string; postSeq: number; top: boolean }[] = [];
    // Scripted posts and announcements hold no ideas, and would give the condition away.
    const posts = room.posts.filter(
      ({ kind, voice }) => kind !== "announcement" && voice?.engine !== "script",
    );
    const sent = new Set<number>();
    for (const part of inParts(posts)) {
      for (const { post } of part) sent.add(post);
      const given = { question: room.setup.question, chosen, listed, posts: part };
      const said = await ask(system, given, reply);
      for (const { post, top, ...idea } of wellCited(said.ideas, ({ post }) => sent.has(post))) {
        const label = asLabel(idea.label);
        if (!label || listed.some((other) => comparable(other) === comparable(label))) continue;
        listed.push(label);
        found.push({ label, postSeq: post, top });
      }
    }
    return async (tx) => {
      await tx.room.update({ where: { id: roomId }, data: { coded: true } });
      await tx.idea.deleteMany({ where: { roomId, source: "model" } });
      await tx.idea.createMany({
        data: found.map((idea) => ({ ...idea, id: newId(), roomId, source: "model" })),
      });
    };
  },
};
