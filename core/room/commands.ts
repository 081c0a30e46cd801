import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { storable } from "@/core/basics/text";
import { type ControlChange, type Controls, controlChoices, writtenControls } from "./controls";
import type { Quote, ReviewVerdict, Source } from "./events";
import {
  type AskingHat,
  type Attendance,
  askingHats,
  type Cause,
  type CloseReason,
  type Emoji,
  reactionEmoji,
  type Voice,
} from "./events";

const text = z.string().transform((value) => storable(value).trim());
const id = z.int().positive();

const controlShape = Object.fromEntries(
  Object.entries(controlChoices).map(([name, values]) => [name, z.literal([...values])]),
) as unknown as { [Name in keyof Controls]: z.ZodType<Controls[Name]> };
export const controlsSchema = z.strictObject(controlShape);

const changeControls = z.object({
  type: z.literal("change-controls"),
  change: controlsSchema.partial(),
  /** An empty text clears that control. */
  written: z.partialRecord(z.enum(writtenControls), text).optional(),
});
const answerProposal = z.object({
  type: z.literal("answer-proposal"),
  proposal: id,
  yes: z.boolean(),
});
const start = z.object({ type: z.literal("start") });
const tidyOption = [
  z.object({ type: z.literal("rename-option"), option: id, text }),
  z.object({ type: z.literal("remove-option"), option: id }),
  z.object({ type: z.literal("restore-option"), option: id }),
] as const;
const askGoRound = z.object({ type: z.literal("ask-go-round"), hat: z.enum(askingHats) });
/** The last event that the sender's screen showed. */
const seen = id.optional();

export const seatCommand = z.discriminatedUnion("type", [
  z.object({ type: z.literal("post"), text, replyTo: id.optional() }),
  z.object({ type: z.literal("react"), post: id, emoji: z.enum(reactionEmoji), on: z.boolean() }),
  z.object({ type: z.literal("release-post"), post: id, shown: z.boolean() }),
  z.object({ type: z.literal("add-option"), text, post: id.optional() }),
  z.object({ type: z.literal("merge-options"), option: id, into: id }),
  z.object({
    type: z.literal("set-stance"),
    option: id,
    stance: z.enum(["back", "object", "none"]),
    text: text.optional(),
    seen,
  }),
  z.object({ type: z.literal("move"), options: z.array(id).min(1).max(limits.roomOptions), seen }),
  z.object({ type: z.literal("vote"), motion: id, yes: z.boolean() }),
  z.object({ type: z.literal("reopen") }),
  askGoRound,
  z.object({
    type: z.literal("answer-go-round"),
    goRound: id,
    text: text.optional(),
    option: id.optional(),
  }),
  z.object({ type: z.literal("skip-go-round"), goRound: id }),
  z.object({ type: z.literal("finish-reading") }),
  z.object({ type: z.literal("finish"), yes: z.boolean() }),
  z.object({ type: z.literal("finish-anyway") }),
  ...tidyOption,
  changeControls,
  answerProposal,
  start,
]);

const keep = z
  .array(id)
  .max(limits.roomEvents)
  .optional()
  .describe("The texts that stay, of those that would go too. By default, what others support.");

export const staffCommand = z.discriminatedUnion("type", [
  start,
  z.object({ type: z.literal("announce"), text }),
  z.object({
    type: z.literal("speak"),
    text,
    agent: z.string().max(100),
    fromDraft: z.boolean(),
    /** Post only if this is still the number of the facilitator's last post. */
    after: z.int().optional(),
  }),
  z.object({ type: z.literal("pause"), paused: z.boolean() }),
  z.object({ type: z.literal("extend"), seconds: z.int().min(1).max(3_600) }),
  z.object({ type: z.literal("converge") }),
  askGoRound,
  z.object({ type: z.literal("end-go-round"), goRound: id }),
  z.object({ type: z.literal("end") }),
  z.object({ type: z.literal("hide-post"), post: id, keep }),
  z.object({ type: z.literal("hide-phrase"), phrase: id, keep }),
  z.object({ type: z.literal("unhide"), target: id }),
  z.object({ type: z.literal("remove"), seat: z.string().max(100), lock: z.boolean().optional() }),
  z.object({ type: z.literal("lock"), locked: z.boolean() }),
  ...tidyOption,
  changeControls,
  answerProposal,
]);

export type SeatCommand = z.infer<typeof seatCommand>;
export type StaffCommand = z.infer<typeof staffCommand>;

/** Commands that only the server issues. */
export type ClockCommand =
  | { type: "advance" }
  | {
      type: "join";
      seat: string;
      names: readonly string[];
      host?: boolean;
      simulated?: boolean;
      /** The person came by the invite link, which a locked room refuses. */
      byLink?: boolean;
    }
  | {
      type: "attend";
      seat: string;
      attendance: Attendance;
      forGood?: boolean;
      /** The person was taken out to join another group. */
      moved?: boolean;
      reinstated?: boolean;
    }
  | { type: "erase-words"; seat: string; from?: number }
  | { type: "mark-edited"; post: number }
  | { type: "borrow"; text: string; from: Source }
  | { type: "begin" }
  /** Everyone who is yet to answer has lost their connection. */
  | { type: "end-go-round"; goRound: number }
  | { type: "close"; reason: CloseReason };

/** Everything that one turn of a facilitator does to the room. */
export interface Facilitate {
  type: "facilitate";
  post?: {
    text: string;
    voice: Voice;
    cause: Cause;
    replyTo?: number;
    to?: string[];
    quotes?: Quote[];
  };
  /** The post is this hat's question to everyone. */
  goRound?: AskingHat;
  reaction?: { agent: string; post: number; emoji: Emoji };
  /** Options read in the chat. One without a post is raised by this turn's own post. */
  options?: { label: string; post?: number }[];
  /** What to offer the authors of these posts: to back an option with this label, or to add these words. */
  offers?: ({ post: number } & ({ backs: string } | { words: [from: number, to: number] }))[];
  /** The labels of the options that the group is asked to confirm. */
  motion?: string[];
  converge?: "ready" | "agreed";
  proposal?: ControlChange;
}

/** A review comes from an action and never straight from a socket, because the action must then purge stored text. */
export interface Review {
  type: "review";
  target: number;
  verdict: ReviewVerdict | "adopt";
}

export type Command = SeatCommand | StaffCommand | Review | ClockCommand | Facilitate;
