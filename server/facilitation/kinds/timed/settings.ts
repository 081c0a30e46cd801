import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { storable } from "@/core/basics/text";
import { languageOf } from "@/server/platform/language";

export const english = languageOf("en").catalogue.facilitator.timed;

const post = z
  .strictObject({
    text: z.string().overwrite(storable).trim().min(1).max(limits.promptChars).meta({
      title: "Text",
      description: "{elapsed} and {left} become the time gone and the time left.",
      widget: "textarea",
    }),
    atPercent: z.number().min(0).max(99).meta({ title: "Time (% of the length)" }),
    marks: z
      .enum(["nothing", "phase", "final-call"])
      .default("nothing")
      .meta({
        title: "It marks",
        description: "The room's phase changes with a post that marks it.",
        labels: { phase: "The end of gathering ideas", "final-call": "The final call" },
      }),
  })
  .meta({ title: "Post" });

export type TimedPost = z.infer<typeof post>;

/** The posts of PTFA's control. */
export const usualPosts = {
  opening: { text: english.opening, atPercent: 0, marks: "nothing" },
  halfway: { text: english.halfway, atPercent: 50, marks: "phase" },
  finalCall: { text: english.finalCall, atPercent: 85, marks: "final-call" },
} satisfies Record<string, TimedPost>;

function marksEachOnce(posts: TimedPost[]): boolean {
  const marked = posts.map(({ marks }) => marks).filter((marks) => marks !== "nothing");
  return new Set(marked).size === marked.length;
}

export const settings = z.strictObject({
  posts: z
    .array(post)
    .min(1, "Give it at least one post")
    .max(200)
    .refine(marksEachOnce, "Only one post can mark each change of phase")
    .default(Object.values(usualPosts))
    .meta({ title: "Posts", description: "They go out in the order of their times." }),
});

export type Settings = z.infer<typeof settings>;
