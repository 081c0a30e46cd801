import { type Draft, silence } from "./draft";
import type { Situation, Turn } from "./facilitator";
import { isQuestion, latestPeoplePosts } from "./reading";
import { questionsOf } from "./trigger";

/** The agent that the waiting question was put to. */
export function mentionedAgent({ room, trigger }: Turn): string | undefined {
  if (trigger.kind !== "mention") return undefined;
  const { inTurn, answering } = trigger;
  if (inTurn) return inTurn.agents[inTurn.answered] ?? inTurn.agents[0];
  const to = answering.at(-1)?.to ?? [];
  return to.find((id) => room.setup.agents.some((agent) => agent.id === id));
}

export function scriptedAnswer(turn: Turn, key: "unavailable" | "tooMany"): Draft {
  const text = turn.language.say(`answer.${key}`);
  const agent = mentionedAgent(turn);
  return agent
    ? { type: "post", engine: "script", agent, move: "answer", text }
    : silence("script");
}

/** Whether everyone who is waiting has asked more than their share in the last five minutes. */
function askedTooOften({ room, now }: Situation, askers: string[], limit: number): boolean {
  const recent = latestPeoplePosts(room, 40 * limit).filter(
    (post) => now - post.at < 300_000 && isQuestion(room, post),
  );
  return askers.every((seat) => recent.filter((post) => post.by === seat).length > limit);
}

/** The reply for people who are past their limit of questions, if those waiting all are. */
export function rationedAnswer(turn: Turn<{ questionLimit: number }>): Draft | undefined {
  const askers = questionsOf(turn.trigger).map((post) => post.by);
  const spent = askers.length > 0 && askedTooOften(turn, askers, turn.settings.questionLimit);
  return spent ? scriptedAnswer(turn, "tooMany") : undefined;
}
