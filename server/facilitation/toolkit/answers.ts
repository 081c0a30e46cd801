import { askedTooOften } from "@/server/facilitation/gate/rules";
import type { Draft, Turn } from "./facilitator";

/** The agent that the waiting question was put to. */
export function addressedAgent({ room, trigger }: Turn): string | undefined {
  const to = trigger.answering?.at(-1)?.to ?? [];
  return to.find((id) => room.setup.agents.some((agent) => agent.id === id));
}

export function scriptedAnswer(turn: Turn, key: "unavailable" | "tooMany"): Draft {
  const text = turn.language.say(`answer.${key}`);
  return { engine: "script", agent: addressedAgent(turn), move: "answer", text };
}

/** The reply for people who are past their limit of questions, if those waiting all are. */
export function rationedAnswer(turn: Turn<{ questionLimit: number }>): Draft | undefined {
  const askers = turn.trigger.answering?.map((post) => post.by);
  const spent = askers && askedTooOften(turn, askers, turn.settings.questionLimit);
  return spent ? scriptedAnswer(turn, "tooMany") : undefined;
}
