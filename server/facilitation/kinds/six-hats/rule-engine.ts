import { words } from "@/core/basics/text";
import { defaultControls } from "@/core/room/controls";
import { timeLeft } from "@/core/room/state";
import { wordLimit } from "@/server/facilitation/toolkit/controls";
import { type Draft, silence } from "@/server/facilitation/toolkit/draft";
import type { Turn } from "@/server/facilitation/toolkit/facilitator";
import { likenessToEarlier } from "@/server/facilitation/toolkit/reading";
import { offeredMoves } from "./gate";
import { type Line, lullLines, pointedLines, render } from "./lines";
import { ruleAnswer } from "./rule-answers";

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

/** Rules cannot follow the talk, so they break into it only for someone who is being left out or overruled. */
function isWorthInterrupting({ room }: Turn, { key, move }: Line): boolean {
  const hasRole =
    room.controls.role !== defaultControls.role || room.controls.frequency === "often";
  return hasRole || key === "objection" || move === "draw-in" || move === "confirm";
}

/** Speaks unprompted only with a reason found in the room. A lull always gets a line. */
function ruleLine(turn: Turn, mostWords: number, sparing?: boolean): Draft {
  const pointed = byRole(turn, pointedLines(turn));
  if (turn.trigger.kind !== "lull") {
    const wanted = sparing ? pointed.filter((line) => isWorthInterrupting(turn, line)) : pointed;
    return firstFit(turn, wanted, mostWords, 0.5) ?? silence("rules");
  }
  const lines = [...pointed, ...byRole(turn, lullLines(turn))];
  const fresh = firstFit(turn, lines, mostWords, 0.5) ?? firstFit(turn, lines, mostWords, 0.8);
  if (fresh || turn.trigger.owedBy === undefined) return fresh ?? silence("rules");
  // The exact time left differs at every nudge, so this line is never the same twice.
  const left = turn.language.duration(timeLeft(turn.room, turn.now), "exact");
  return render(turn, { key: "clock", agent: "blue", move: "refocus", values: { left } });
}

interface Manner {
  /** It stands in for a model that failed. */
  modelFailed?: boolean;
  /** It keeps most of its lines for a lull. */
  sparing?: boolean;
}

export function ruleTurn(
  turn: Turn,
  mostWords: number,
  { modelFailed = false, sparing }: Manner = {},
): Draft {
  return turn.trigger.kind === "mention"
    ? ruleAnswer(turn, modelFailed)
    : ruleLine(turn, mostWords, sparing);
}
