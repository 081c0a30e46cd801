import { openOptions } from "@/core/room/board";
import type { AskingHat } from "@/core/room/events";
import { answersTo } from "@/core/room/go-rounds";
import { absentObjectors } from "@/core/room/objections";
import type { GoRound } from "@/core/room/state";
import { type Draft, type DraftPost, silence } from "@/server/facilitation/toolkit/draft";
import type { Situation } from "@/server/facilitation/toolkit/facilitator";
import { peoplePostsAfter } from "@/server/facilitation/toolkit/reading";
import { boardState, quoted } from "./board-words";
import { gutChoices, occasionOf, sharedGutChoice } from "./go-rounds";

export function scriptedQuestion({ room, language }: Situation, hat: AskingHat): DraftPost {
  const { reading, options, answer = "one" } = room.setup;
  const text = language.say(`goRound.${hat}`, {
    board: boardState(room),
    options: openOptions(room).length,
    informed: reading || options ? "yes" : "no",
    answer,
  });
  return { type: "post", engine: "script", agent: hat, move: "go-round", goRound: hat, text };
}

/** Each person is offered their own gut choice to support. Nothing counts until they press it. */
function afterGutChoices(
  { room, language }: Situation,
  goRound: GoRound,
): Pick<DraftPost, "text" | "board"> {
  const offers = answersTo(room, goRound).flatMap(({ seq, goRound: about }) => {
    const backs = openOptions(room).find(({ id }) => id === about?.option)?.label;
    return backs ? { post: seq, backs } : [];
  });
  const chosen = [...new Set(gutChoices(room, goRound))];
  const options = quoted(language, chosen);
  const shared = sharedGutChoice(room, goRound);
  if (shared?.label && absentObjectors(room, [shared.id]).length === 0) {
    const text = language.say("goRound.allChose", { options });
    return { text, board: { motion: [shared.label], converge: "agreed" } };
  }
  const key = chosen.length > 1 && !room.setup.answer ? "split" : "afterRed";
  return {
    text: language.say(`goRound.${key}`, { options, board: boardState(room) }),
    board: { offers },
  };
}

/** Blue says what to do with the answers, unless the group is already doing it. */
function scriptedSummary(situation: Situation, goRound: GoRound): Draft {
  const { room, language } = situation;
  const blue = { type: "post", engine: "script", agent: "blue", move: "summarise" } as const;
  if (goRound.hat === "red")
    return { ...blue, marks: { tellsStances: true }, ...afterGutChoices(situation, goRound) };
  const answers = answersTo(room, goRound);
  const since = peoplePostsAfter(room, goRound.closed?.seq ?? 0).filter((post) => !post.goRound);
  const added = room.options.some(({ at }) => at >= (goRound.closed?.at ?? 0));
  if (since.length > 0 || added || answers.length < 2) return silence("script");
  return {
    ...blue,
    text: language.say(`goRound.after.${goRound.hat}`, { board: boardState(room) }),
  };
}

export function scriptedGoRound(situation: Situation): Draft {
  const occasion = occasionOf(situation);
  if (!occasion) return silence("script");
  return occasion.sumsUp
    ? scriptedSummary(situation, occasion.sumsUp)
    : scriptedQuestion(situation, occasion.hat);
}
