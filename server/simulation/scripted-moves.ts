import { pick, type Random, shuffled } from "@/core/basics/random";
import { capitalised } from "@/core/basics/text";
import {
  leadingOptions,
  openOptions,
  optionLabelled,
  optionsToChoose,
  rankedOptions,
  taking,
} from "@/core/room/board";
import type { SeatCommand } from "@/core/room/commands";
import { missedByFinishing } from "@/core/room/finish";
import { type GoRound, personAt, type RoomState } from "@/core/room/state";
import { proposalIn } from "@/server/facilitation/toolkit/proposals";
import { type Language, languageOf } from "@/server/platform/language";

/** Someone who plays a seat in a room. */
export interface Sitter {
  seat: string;
  random: Random;
  /** They leave proposing a decision and finishing to others. */
  follows?: boolean;
}

/** What someone does in one turn: a post, an option that it raises, and what they click. */
export interface Move {
  text?: string;
  option?: string;
  /** They support the option that they add, which has no id until it is on the board. */
  backsOption?: boolean;
  clicks: SeatCommand[];
}

function ideasFor({ setup }: RoomState, { simulated }: Language["catalogue"]): string[] {
  const isAboutFilms = new RegExp(simulated.filmCue, "iu").test(setup.question);
  return setup.options ?? (isAboutFilms ? simulated.films : simulated.ideas);
}

/** A stock answer to an open go-round. */
export function scriptedAnswer(room: RoomState, goRound: GoRound, { random }: Sitter): SeatCommand {
  const { catalogue } = languageOf(room.setup.language);
  const { id, hat, options } = goRound;
  const leader = leadingOptions(room).find((option) => options.includes(option.id));
  const option = hat === "red" ? (leader?.id ?? options[0]) : pick(options, random);
  const ideas = ideasFor(room, catalogue).map(capitalised);
  const lines = { ...catalogue.simulated.goRound, green: ideas, red: option ? [] : ideas }[hat];
  return { type: "answer-go-round", goRound: id, option, text: pick(lines, random) };
}

function scriptedLine(
  room: RoomState,
  { seat, random }: Sitter,
  { catalogue }: Language,
): string | undefined {
  const script = catalogue.simulated;
  const said = room.posts.map(({ text }) => text ?? "");
  const ideas = ideasFor(room, catalogue);
  const raised = ideas.filter((idea) => said.some((text) => text.includes(idea)));
  const fresh = (lines: string[], idea = ""): string | undefined =>
    pick(
      lines
        .map((each) => each.replace("{idea}", () => idea))
        .filter((each) => !said.includes(each)),
      random,
    );

  if (room.decision) return fresh(script.content);
  const leader = rankedOptions(room)[0]?.label ?? raised[0];
  if (room.phase === "convergent" && leader) return fresh(script.settle, leader);
  const proposes = raised.length < 4 && (personAt(room, seat)?.posts === 0 || random() < 0.3);
  const unraised = ideas.filter((idea) => !raised.includes(idea));
  if ((proposes || !leader) && unraised.length > 0)
    return fresh(script.propose, pick(unraised, random));
  const agent = room.setup.agents[0];
  if (agent && random() < 0.06) return fresh(script.ask, agent.name);
  return fresh(script.comment, pick(raised, random) ?? leader);
}

/** Answers whatever the group is being asked, as an agreeable person would. */
export function scriptedClick(room: RoomState, { seat, follows }: Sitter): SeatCommand | undefined {
  const { motion, proposal, finishers, decision, setup } = room;
  if (motion && motion.votes[seat] === undefined)
    return { type: "vote", motion: motion.id, yes: true };
  if (proposal && setup.controlAccess === "vote" && proposal.votes[seat] === undefined) {
    return { type: "answer-proposal", proposal: proposal.id, yes: true };
  }
  const idea = room.posts.find(
    ({ by, goRound, text = "", seq }) =>
      by === seat &&
      goRound?.hat === "green" &&
      !optionLabelled(room, text) &&
      room.options.every(({ post }) => post !== seq),
  );
  if (idea?.text && setup.board && !decision)
    return { type: "add-option", text: idea.text, post: idea.seq };
  const done = finishers.length > 0 || (decision && !follows);
  if (setup.earlyFinish && done && !finishers.includes(seat)) return { type: "finish", yes: true };
  return !follows && missedByFinishing(room) ? { type: "finish-anyway" } : undefined;
}

function boardMove(room: RoomState, { seat, follows, random }: Sitter): SeatCommand | undefined {
  if (!room.setup.board || room.decision || room.motion) return undefined;
  if (room.setup.answer === "ranking") {
    const options = shuffled(openOptions(room), random).map(({ id }) => id);
    return room.finalCall && !follows ? { type: "move", options, seen: room.seq } : undefined;
  }
  const free = openOptions(room).filter(({ stances }) => !stances[seat]);
  const undecided = free.length === openOptions(room).length;
  const own = room.setup.options
    ? undecided && pick(free, random)
    : free.find(({ raisedBy }) => raisedBy === seat);
  const ranked = rankedOptions(room);
  const backed = ranked.filter((option) => taking(room, option, "back").length > 0).length;
  // Where any number may be chosen, the group takes every option that someone backs.
  const wanted = Math.max(optionsToChoose(room), room.setup.answer === "several" ? backed : 0);
  const top = ranked.slice(0, wanted);
  const settling = room.phase === "convergent" || (follows && backed > 0);
  const next = settling
    ? top.find((option) => !option.stances[seat])
    : !follows && random() < 0.3 && own;
  if (next) return { type: "set-stance", option: next.id, stance: "back", seen: room.seq };
  if (room.finalCall && !follows && top.length > 0)
    return { type: "move", options: top.map(({ id }) => id), seen: room.seq };
  return undefined;
}

/** Stock lines and agreeable clicks. They exercise a study, and mean nothing. */
export function scriptedMove(room: RoomState, sitter: Sitter): Move {
  const language = languageOf(room.setup.language);
  const text = scriptedLine(room, sitter, language);
  const words = proposalIn(language, text ?? "");
  const idea = words && text?.slice(...words);
  const click = boardMove(room, sitter);
  return { text, option: idea && capitalised(idea), clicks: click ? [click] : [] };
}
