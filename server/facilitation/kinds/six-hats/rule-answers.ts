import {
  chosenOptions,
  leadingOptions,
  openOptions,
  rankedOptions,
  taking,
} from "@/core/room/board";
import { answersTo, awaited, openGoRound } from "@/core/room/go-rounds";
import { nameOf, type Post, present, type RoomState, timeLeft } from "@/core/room/state";
import { mentionedAgent } from "@/server/facilitation/toolkit/answers";
import { type Draft, type DraftPost, silence } from "@/server/facilitation/toolkit/draft";
import type { Turn } from "@/server/facilitation/toolkit/facilitator";
import { proposalIn } from "@/server/facilitation/toolkit/proposals";
import { questionsOf } from "@/server/facilitation/toolkit/trigger";
import { boardState, quoted } from "./board-words";
import { scriptedQuestion } from "./go-round-script";
import { hatsToOffer, nextHat } from "./go-rounds";
import { type Line, render, summaryLine } from "./lines";

// What the rule engine says when it is addressed.

/** Who has yet to answer whatever is open: a go-round, a vote, or else the board. */
function yetToAnswer(room: RoomState): { about: string; seats: string[] } {
  const [goRound, { motion }] = [openGoRound(room), room];
  if (goRound) return { about: "goRound", seats: awaited(room, goRound) };
  const hasAnswered = (seat: string): boolean =>
    motion ? seat in motion.votes : openOptions(room).some(({ stances }) => stances[seat]);
  const seats = present(room).map(({ seat }) => seat);
  return { about: motion ? "vote" : "board", seats: seats.filter((seat) => !hasAnswered(seat)) };
}

/** Which step a group that asks for help should take next. */
function nextStep(room: RoomState): string {
  if (room.decision) return "finish";
  if (room.motion) return "vote";
  if (openGoRound(room)) return "card";
  if (!room.setup.board) return "talk";
  if (openOptions(room).length === 0) return "add";
  return leadingOptions(room).length === 0 && room.setup.answer !== "ranking"
    ? "support"
    : "propose";
}

function answerTo(turn: Turn, question: Post, modelFailed: boolean): DraftPost {
  const { room, language, now } = turn;
  const asks = (cue: Parameters<typeof language.cue>[0]): boolean =>
    language.cue(cue).test(question.text ?? "");
  const agent = mentionedAgent(turn) ?? "blue";
  const answer = (key: string, values?: Line["values"]): DraftPost => ({
    type: "post",
    engine: "rules",
    agent,
    move: "answer",
    text: language.say(`answer.${key}`, values),
  });
  const board = boardState(room);

  if (asks("asksTime")) return answer("time", { left: language.duration(timeLeft(room, now)) });
  if (asks("asksWhoIsMissing") && !room.decision) {
    const { about, seats } = yetToAnswer(room);
    const names = language.list(seats.map((seat) => nameOf(room, seat) ?? ""));
    return {
      ...answer("missing", { about, names, count: seats.length }),
      marks: { tellsStances: true },
    };
  }
  if (asks("asksWhichLeads") && !room.decision && room.setup.board) {
    const leading = leadingOptions(room);
    const backers = leading[0] ? taking(room, leading[0], "back").length : 0;
    const values = { options: quoted(language, leading), count: leading.length, backers };
    return {
      ...answer("leading", { ...values, people: present(room).length }),
      marks: { tellsStances: true },
    };
  }
  if (room.decision && (asks("asksWhichLeads") || asks("asksHowToDecide") || asks("asksSummary")))
    return answer("decided", { decision: quoted(language, chosenOptions(room)) });
  if (asks("asksHowToDecide")) return answer("deciding", { board });
  if (asks("asksFacts") && !asks("asksGoRound")) {
    const white = room.goRounds.filter(({ hat }) => hat === "white");
    return answer("noFacts", { answers: white.flatMap((it) => answersTo(room, it)).length });
  }
  if (asks("asksSummary")) {
    const summary = summaryLine(turn, rankedOptions(room));
    return summary ? render(turn, summary) : answer("noOptions", { board });
  }
  const open = !room.setup.options;
  if (open && !modelFailed && proposalIn(language, question.text ?? ""))
    return answer("idea", { board });
  if (asks("asksHelp")) return answer("help");
  const hat = asks("asksGoRound") && (nextHat(turn) ?? hatsToOffer(turn).at(-1));
  if (hat) return scriptedQuestion(turn, hat);
  if (asks("asksForHelp") || asks("asksGoRound"))
    return answer("nextStep", { step: nextStep(room) });
  if (asks("asksOpinion")) return answer("neutral");
  const name = nameOf(room, question.by) ?? "";
  const isAsking = /[?？]/.test(question.text ?? "");
  if (!isAsking && asks("agreement") && !room.decision) return answer("agreed", { board });
  if (modelFailed) return answer("unavailable");
  if (open && asks("asksIdeas")) return answer("noIdeas", { count: openOptions(room).length });
  return answer(isAsking ? "cannot" : asks("thanks") ? "thanked" : "noted", { name });
}

/** Questions that are waiting share one post, which says each different thing once. */
export function ruleAnswer(turn: Turn, modelFailed: boolean): Draft {
  const answers = questionsOf(turn.trigger).map((post) => answerTo(turn, post, modelFailed));
  const texts = [...new Set(answers.map(({ text }) => text))].slice(0, 4);
  const tellsStances = answers.some((each) => each.marks?.tellsStances) || undefined;
  const [first] = answers;
  if (!first) return silence("rules");
  return { ...first, marks: { ...first.marks, tellsStances }, text: texts.join("\n\n") };
}
