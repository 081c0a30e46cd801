import { words } from "@/core/basics/text";
import { chosenOptions, openOptions, rankedOptions } from "@/core/room/board";
import { nameOf, type Post, timeLeft } from "@/core/room/state";
import { addressedAgent } from "@/server/facilitation/toolkit/answers";
import { wordLimit } from "@/server/facilitation/toolkit/controls";
import type { Draft, Turn } from "@/server/facilitation/toolkit/facilitator";
import { proposalIn } from "@/server/facilitation/toolkit/proposals";
import { likenessToEarlier } from "@/server/facilitation/toolkit/reading";
import { offeredMoves } from "./gate";
import { type Line, lullLines, pointedLines, summaryLine } from "./lines";
import { boardState, quoted } from "./script";

function render(turn: Turn, { key, values, ...line }: Line): Draft & { text: string } {
  return { engine: "rules", ...line, text: turn.language.say(`lines.${key}`, values) };
}

/** The first line that suits the phase, is short enough, and is unlike anything said before. */
function firstFit(turn: Turn, lines: Line[], mostWords: number, alike: number): Draft | undefined {
  const offered = offeredMoves(turn, turn.trigger);
  for (const line of lines) {
    if (!offered.includes(line.move)) continue;
    const draft = render(turn, line);
    const short = words(draft.text).length <= wordLimit(turn.room, mostWords);
    if (short && likenessToEarlier(turn.room, draft.text) < alike) return draft;
  }
  return undefined;
}

/** The role that the group chose decides which hat gets the first chance. */
function byRole({ room }: Turn, lines: Line[]): Line[] {
  const roles = { brainstormer: "green", critic: "black", "devils-advocate": "black" };
  const first = (line: Line): boolean =>
    room.controls.role === "summariser"
      ? line.move === "summarise"
      : line.agent === roles[room.controls.role as keyof typeof roles];
  return lines.toSorted((a, b) => Number(first(b)) - Number(first(a)));
}

/** Speaks unprompted only with a reason found in the room. A lull always gets a line. */
function ruleLine(turn: Turn, mostWords: number): Draft {
  const pointed = byRole(turn, pointedLines(turn));
  if (turn.trigger.kind !== "lull")
    return firstFit(turn, pointed, mostWords, 0.5) ?? { engine: "rules" };
  const lines = [...pointed, ...byRole(turn, lullLines(turn))];
  const fresh = firstFit(turn, lines, mostWords, 0.5) ?? firstFit(turn, lines, mostWords, 0.8);
  if (fresh || turn.trigger.owedBy === undefined) return fresh ?? { engine: "rules" };
  // The exact time left differs at every nudge, so this line is never the same twice.
  const left = turn.language.duration(timeLeft(turn.room, turn.now), "exact");
  return render(turn, { key: "clock", agent: "blue", move: "refocus", values: { left } });
}

function answerTo(turn: Turn, question: Post, modelFailed: boolean): Draft & { text: string } {
  const { room, language, now } = turn;
  const asks = (cue: Parameters<typeof language.cue>[0]): boolean =>
    language.cue(cue).test(question.text ?? "");
  const agent = addressedAgent(turn) ?? "blue";
  const answer = (key: string, values?: Line["values"]): Draft & { text: string } => ({
    engine: "rules",
    agent,
    move: "answer",
    text: language.say(`answer.${key}`, values),
  });
  const board = boardState(room);

  if (asks("asksTime")) return answer("time", { left: language.duration(timeLeft(room, now)) });
  if (room.decision && (asks("asksHowToDecide") || asks("asksSummary")))
    return answer("decided", { decision: quoted(language, chosenOptions(room)) });
  if (asks("asksHowToDecide")) return answer("deciding", { board });
  if (asks("asksSummary")) {
    const summary = summaryLine(turn, rankedOptions(room));
    return summary ? render(turn, summary) : answer("noOptions", { board });
  }
  const open = !room.setup.options;
  if (open && !modelFailed && proposalIn(language, question.text ?? ""))
    return answer("idea", { board });
  if (asks("asksHelp")) return answer("help");
  if (asks("asksOpinion")) return answer("neutral");
  const name = nameOf(room, question.by) ?? "";
  const isAsking = /[?？]/.test(question.text ?? "");
  if (!isAsking && asks("agreement") && !room.decision) return answer("agreed", { board });
  if (modelFailed) return answer("unavailable");
  if (open && asks("asksIdeas")) return answer("noIdeas", { count: openOptions(room).length });
  return answer(isAsking ? "cannot" : asks("thanks") ? "thanked" : "noted", { name });
}

/** Questions that are waiting share one post, which says each different thing once. */
function ruleAnswer(turn: Turn, modelFailed: boolean): Draft {
  const answers = (turn.trigger.answering ?? []).map((post) => answerTo(turn, post, modelFailed));
  const texts = [...new Set(answers.map(({ text }) => text))].slice(0, 4);
  return { ...(answers[0] as Draft), text: texts.join("\n\n") };
}

export function ruleTurn(turn: Turn, mostWords: number, modelFailed = false): Draft {
  return turn.trigger.answering ? ruleAnswer(turn, modelFailed) : ruleLine(turn, mostWords);
}
