import { oneLine } from "@/core/basics/text";
import {
  apparentAgreement,
  chosenOptions,
  holders,
  openOptions,
  rankedOptions,
  taking,
} from "@/core/room/board";
import { nameOf, type Option, type RoomState, timeLeft } from "@/core/room/state";
import { gap } from "@/core/room/words";
import type { Draft, Turn } from "@/server/facilitation/toolkit/facilitator";
import type { Language } from "@/server/platform/language";

export function quoted(language: Language, options: Option[]): string {
  return language.list(
    options.map(({ label }) => language.say("quote", { label: label ? oneLine(label) : gap })),
  );
}

/** Chooses between the forms of a line that mentions the board. */
export function boardState(room: RoomState): "none" | "empty" | "yes" | "fixed" | "ranking" {
  const { board, answer, options } = room.setup;
  if (!board) return "none";
  if (openOptions(room).length === 0) return "empty";
  return answer === "ranking" ? answer : options ? "fixed" : "yes";
}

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

export function opening(room: RoomState, { say }: Language, left: string): string {
  const welcome = say(room.setup.options ? "script.openingFixed" : "script.opening", { left });
  return `${welcome} ${say("script.howToCall", { board: boardState(room) })}`;
}

export function scripted({ room, trigger, language, now }: Turn): Draft {
  const { say } = language;
  const left = language.duration(timeLeft(room, trigger.ahead?.until ?? now));
  const post = (move: string, text: string): Draft => ({
    engine: "script",
    agent: "blue",
    move,
    text,
  });
  const board = boardState(room);
  const decision = quoted(language, chosenOptions(room));

  if (trigger.lane === "agreement") {
    const options = apparentAgreement(room) ?? [];
    const motion = options.flatMap(({ label }) => label ?? []);
    const contested = options.some((option) => taking(room, option, "object").length > 0);
    const text = say(contested ? "script.confirmContested" : "script.confirm", {
      options: quoted(language, options),
    });
    return { ...post("confirm", text), motion, converge: "agreed" };
  }
  if (trigger.kind === "opening") return post("open", opening(room, language, left));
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
  if (room.phase === "divergent" && !trigger.ahead)
    return post("reopen", say("script.reopened", { left }));
  if (openOptions(room).length === 1)
    return post(
      "converge",
      say("script.convergeOnOne", { left, option: quoted(language, openOptions(room)) }),
    );
  const listable = board === "yes" && openOptions(room).length <= 4;
  const options = listable ? quoted(language, rankedOptions(room)) : "";
  const brief = options && options.length < 100;
  return post(
    "converge",
    say(brief ? "script.convergeOn" : "script.converge", { left, board, options }),
  );
}
