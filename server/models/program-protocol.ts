import { z } from "zod";

// What passes between Milliner and a researcher's own program. docs/reference.md describes it.

/** A name goes into settings, designs and datasets, so it cannot be the program's URL. */
export const programName = z
  .string()
  .trim()
  .max(60)
  .regex(/^[\p{L}\p{M}\p{N} _-]*$/u, "Give a name of letters, digits and spaces, not a URL");

export interface ProgramRequest {
  trigger: "tick" | "mention" | "test";
  mustPost: boolean;
  /** The ids of the posts that wait for an answer. */
  answering: number[];
  name: string;
  question: string;
  material: string | null;
  /** The researcher's private brief for the facilitator. */
  brief: string | null;
  answer: "one" | "several" | "ranking";
  language: string;
  phase: "divergent" | "convergent";
  elapsedSec: number;
  leftSec: number;
  people: string[];
  postsLeftOut: number;
  posts: {
    id: number;
    atSec: number;
    from: string;
    role: "participant" | "facilitator" | "researcher";
    replyTo: number | null;
    text: string;
  }[];
  options: { label: string; backedBy: string[]; objectedToBy: string[]; decided: boolean }[];
}

/** A `text` of null is silence. */
export const programReply = z.object({
  text: z.string().nullable(),
  reasoning: z.string().nullish(),
});

/** A test has the form of any other request, so that a program needs no special case for it. */
export const testRequest: ProgramRequest = {
  trigger: "test",
  mustPost: false,
  answering: [],
  name: "Facilitator",
  question: "Where should we hold the team day?",
  material: null,
  brief: null,
  answer: "one",
  language: "en",
  phase: "divergent",
  elapsedSec: 60,
  leftSec: 540,
  people: ["Otter"],
  postsLeftOut: 0,
  posts: [
    { id: 4, atSec: 20, from: "Otter", role: "participant", replyTo: null, text: "The coast?" },
  ],
  options: [],
};
