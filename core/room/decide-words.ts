import type { ClockCommand, Review, StaffCommand } from "./commands";
import { goesWith, groupsLabels, keptByDefault, mayQuoteSince, raisedFrom } from "./derived-words";
import type { NewEvent } from "./events";
import type { Ruling } from "./refusal";
import { personAt, postAt, type RoomState } from "./state";
import { firstWordsOf, isAdopted, isEdited, phraseAt, strongestBar, wordsAt } from "./words";

type WordsCommand = Review | Extract<StaffCommand, { type: `hide-${string}` | "unhide" }>;

export const isAboutWords = (command: { type: string }): command is WordsCommand =>
  ["hide-post", "hide-phrase", "unhide", "review"].includes(command.type);

/** Staff may hide, bring back and review words at any time, even once the room has closed. */
export function decideWords(room: RoomState, command: WordsCommand): Ruling {
  switch (command.type) {
    case "hide-post": {
      const { post, keep } = command;
      if (!postAt(room, post)) return "gone";
      return [{ type: "post-hidden", post, keeps: kept(room, post, keep) }];
    }
    case "hide-phrase": {
      const { phrase, keep } = command;
      if (!phraseAt(room, phrase)) return "gone";
      return [{ type: "phrase-hidden", phrase, keeps: kept(room, phrase, keep) }];
    }
    case "unhide": {
      const words = wordsAt(room, command.target);
      if (words?.text === undefined) return "gone";
      return strongestBar(words) === "hidden" ? [{ type: "unhidden", target: command.target }] : [];
    }
    case "review": {
      const { target, verdict } = command;
      const words = wordsAt(room, target);
      if (!words) return "gone";
      if (verdict !== "erase") return [{ type: "reviewed", target, verdict, keeps: [] }];
      const atRisk = [...raisedFrom(room, target), ...mayQuoteSince(room, target)];
      return [{ type: "reviewed", target, verdict, keeps: groupsLabels(room, atRisk) }];
    }
  }
}

/** The texts that stay when `target` is hidden: those that staff chose, or else the default. */
function kept(room: RoomState, target: number, chosen?: number[]): number[] {
  if (!chosen) return keptByDefault(room, target);
  const wanted = new Set(chosen);
  return goesWith(room, target).flatMap(({ seq }) => (wanted.has(seq) ? seq : []));
}

export function markEdited(room: RoomState, seq: number): Ruling {
  const post = postAt(room, seq);
  if (post?.text === undefined) return "gone";
  return isEdited(post) ? [] : [{ type: "post-edited", post: seq, by: post.by }];
}

export function eraseWords(
  room: RoomState,
  { seat, from }: Extract<ClockCommand, { type: "erase-words" }>,
): NewEvent[] {
  if (!personAt(room, seat) && !from) return [];
  const first = firstWordsOf(room, { seat, from, seq: room.seq + 1 });
  const atRisk = [
    ...room.phrases.filter((phrase) => phrase.by === seat || isAdopted(phrase)),
    ...mayQuoteSince(room, first),
  ];
  return [{ type: "words-erased", seat, from, keeps: groupsLabels(room, atRisk, seat) }];
}
