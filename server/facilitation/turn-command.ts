import type { Facilitate } from "@/core/room/commands";
import { isConversational } from "@/core/room/lanes";
import type { Verdict } from "./gate/gate";
import { pointAtQuotes } from "./quotes";
import type { Draft } from "./toolkit/draft";
import type { Check } from "./toolkit/facilitator";
import { isUnprompted, questionsOf } from "./toolkit/trigger";

/** Turns a verdict into a command. What was read from the room counts even if nothing is said. */
export function commandFor(
  { room, seen, trigger, language }: Check<unknown>,
  { spoken, outcome, urgent }: Verdict,
  read: Draft | undefined,
): Facilitate {
  const { options: found = [], offers, ...steps } = read?.board ?? {};
  // Someone who put a post on the board while the model was reading has worded that option already.
  const options = found.filter(
    ({ post }) => !room.options.some((option) => option.id > seen.seq && option.post === post),
  );
  const command: Facilitate = {
    type: "facilitate",
    options,
    offers,
    ...(outcome !== "stale" && steps),
  };
  if (!spoken || spoken.type === "silence") return command;

  const target = (questionsOf(trigger).at(-1) ?? seen.lastPersonPost)?.seq;
  if (spoken.type === "reaction") {
    const { agent, emoji } = spoken;
    return target ? { ...command, reaction: { agent, post: target, emoji } } : command;
  }
  const { agent, engine, move, text, marks, to, idea, goRound, proposal } = spoken;
  const conversational = isConversational(trigger.lane);
  const inThread =
    (conversational && !goRound && target && room.controls.placement === "thread") || undefined;
  const held = (isUnprompted(trigger) && room.controls.askFirst) || undefined;
  const post = {
    ...(engine === "model" ? { text: text.trim() } : pointAtQuotes(text, [seen, room], language)),
    voice: { agent, engine, ...marks, inThread, held },
    cause: { trigger: trigger.kind, move, urgent },
    replyTo: inThread || trigger.kind === "mention" ? target : undefined,
    to,
  };
  const raised = idea ? [{ label: idea }] : [];
  return { ...command, post, options: [...options, ...raised], goRound, proposal };
}
