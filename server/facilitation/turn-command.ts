import type { Facilitate } from "@/core/room/commands";
import { isConversational } from "@/core/room/lanes";
import type { Verdict } from "./gate/gate";
import { hasWords } from "./gate/gate";
import { pointAtQuotes } from "./quotes";
import type { Check, Draft } from "./toolkit/facilitator";
import { isUnprompted } from "./toolkit/facilitator";
/** Turns a verdict into a command. What was read from the room counts even if nothing is said. */
export function commandFor(
  { room, seen, trigger, language }: Check<unknown>,
  { spoken, outcome, urgent }: Verdict,
  read: Draft | undefined,
): Facilitate {
  const current = outcome === "stale" ? undefined : read;
  const command: Facilitate = {
    type: "facilitate",
    options: read?.options,
    offers: read?.offers,
    motion: current?.motion,
    converge: current?.converge,
    proposal: spoken?.proposal,
  };
  if (!spoken?.agent) return command;

  const {
    agent,
    engine,
    move = "comment",
    to,
    passed,
    cites,
    unverified,
    quotesMaterial,
    tellsStances,
    idea,
    goRound,
  } = spoken;
  const target = (trigger.answering?.at(-1) ?? seen.lastPersonPost)?.seq;
  if (!hasWords(spoken)) {
    const emoji = spoken.reaction;
    return emoji && target ? { ...command, reaction: { agent, post: target, emoji } } : command;
  }
  const conversational = isConversational(trigger.lane);
  const inThread =
    (conversational && !goRound && target && room.controls.placement === "thread") || undefined;
  const held = (isUnprompted(trigger) && room.controls.askFirst) || undefined;
  const post = {
    ...(engine === "model"
      ? { text: spoken.text.trim() }
      : pointAtQuotes(spoken.text, [seen, room], language)),
    voice: {
      agent,
      engine,
      cites,
      unverified,
      quotesMaterial,
      tellsStances,
      passed,
      inThread,
      held,
    },
    cause: { trigger: trigger.kind, move, urgent },
    replyTo: inThread || trigger.answering ? target : undefined,
    to,
  };
  const options = [...(command.options ?? []), ...(idea ? [{ label: idea }] : [])];
  return { ...command, post, options, goRound };
}
