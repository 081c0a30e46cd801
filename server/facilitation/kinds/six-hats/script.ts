import {
  apparentAgreement,
  chosenOptions,
  holders,
  openOptions,
  rankedOptions,
  taking,
} from "@/core/room/board";
import { nameOf, type Option, type RoomState, timeLeft } from "@/core/room/state";
import type { Draft, DraftPost } from "@/server/facilitation/toolkit/draft";
import type { Turn } from "@/server/facilitation/toolkit/facilitator";
import { isAhead } from "@/server/facilitation/toolkit/trigger";
import type { Language } from "@/server/platform/language";
import { boardState, quoted } from "./board-words";
import { scriptedGoRound, scriptedQuestion } from "./go-round-script";
import { isGutChoiceDue, nextHat } from "./go-rounds";

/** Where the board stood at the end: each option that had backers, with who backed it and who objected. */
function standings(room: RoomState, language: Language): string[] {
  const names = (seats: string[]): string =>
    language.list(seats.map((seat) => nameOf(room, seat) ?? ""));
  const backing = (option?: Option): number => (option ? holders(room, option, "back").length : 0);
  const ranked = rankedOptions(room).toSorted((a, b) => backing(b) - backing(a));
  // An option that is tied with the third is as much in the running.
  const first = ranked.filter(
    (option, place) => place < 3 || backing(option) >= Math.max(1, backing(ranked[2])),
  );
  const options = room.decision ? chosenOptions(room) : first;
  return options.flatMap((option) => {
    const [backers, objectors] = [holders(room, option, "back"), holders(room, option, "object")];
    const values = { option: quoted(language, [option]), names: names(backers) };
    const backed =
      backers.length > 0 && !room.decision ? [language.say("script.backedBy", values)] : [];
    const objected =
      objectors.length > 0
        ? [language.say("script.objectedBy", { ...values, names: names(objectors) })]
        : [];
    return [...backed, ...objected];
  });
}

/** The first words of every closing. Only the board can say that something was decided. */
export function closingLine(room: RoomState, language: Language): string {
  const decision = quoted(language, chosenOptions(room));
  return language.say(room.decision ? "script.closingDecided" : "script.closing", { decision });
}

export function opening({ room, now, language }: Pick<Turn, "room" | "now" | "language">): string {
  const { say } = language;
  const left = language.duration(timeLeft(room, now));
  const usual = room.setup.options ? "openingFixed" : "opening";
  const welcome = say(`script.${nextHat({ room, now }) ? "openingGoRounds" : usual}`, { left });
  return `${welcome} ${howToCall(room, say, boardState(room))}`;
}

/** It names the word that reaches the AI here, which in Slack is the app's name. */
export function howToCall(
  { setup }: Turn["room"],
  say: Turn["language"]["say"],
  board: string,
): string {
  const word = (setup.inSlack && setup.contact?.word) || say("names.facilitator").toLowerCase();
  return say("script.howToCall", { board, word });
}

export function scripted(turn: Turn): Draft {
  const { room, trigger, language, now } = turn;
  if (trigger.kind === "go-round") return scriptedGoRound(turn);
  const { say } = language;
  const left = language.duration(timeLeft(room, isAhead(trigger) ? trigger.postAt : now));
  const post = (move: string, text: string): DraftPost => ({
    type: "post",
    engine: "script",
    agent: "blue",
    move,
    text,
  });
  const board = boardState(room);
  const decision = quoted(language, chosenOptions(room));

  if (trigger.lane === "agreement") {
    if (isGutChoiceDue(turn)) return scriptedQuestion(turn, "red");
    const options = apparentAgreement(room) ?? [];
    const motion = options.flatMap(({ label }) => label ?? []);
    const contested = options.some((option) => taking(room, option, "object").length > 0);
    const text = say(contested ? "script.confirmContested" : "script.confirm", {
      options: quoted(language, options),
    });
    return {
      ...post("confirm", text),
      marks: { tellsStances: contested || undefined },
      board: { motion, converge: "agreed" },
    };
  }
  if (trigger.kind === "opening") return post("open", opening(turn));
  if (trigger.kind === "final-call") {
    return post(
      "final-call",
      say(decision ? "script.finalCallDecided" : "script.finalCall", { left, board, decision }),
    );
  }
  if (trigger.kind === "closing") {
    const board = standings(room, language);
    const unconfirmed = board.length > 0 && !room.decision ? [say("script.unconfirmed")] : [];
    return post(
      "close",
      [closingLine(room, language), ...board, ...unconfirmed, say("script.thanks")].join(" "),
    );
  }
  if (room.phase === "divergent" && !isAhead(trigger))
    return post("reopen", say("script.reopened"));
  if (room.motion || room.decision) return post("converge", say("script.convergeInVote"));
  // The agreement lane follows at once with a gut choice or a motion, so this post asks for no proposal.
  const agreed = apparentAgreement(room);
  if (agreed)
    return post("converge", say("script.convergeAgreed", { options: quoted(language, agreed) }));
  if (openOptions(room).length === 1)
    return post(
      "converge",
      say("script.convergeOnOne", { option: quoted(language, openOptions(room)) }),
    );
  const listable = board === "yes" && openOptions(room).length <= 4;
  const options = listable ? quoted(language, rankedOptions(room)) : "";
  const brief = options && options.length < 100;
  return post("converge", say(brief ? "script.convergeOn" : "script.converge", { board, options }));
}
