import { limits } from "@/core/basics/limits";
import { comparable, isExcerpt } from "@/core/basics/text";
import {
  openOptions,
  optionAt,
  optionLabelled,
  optionsToChoose,
  quorum,
  votesToDecide,
} from "./board";
import type { Facilitate, SeatCommand } from "./commands";
import type { NewEvent } from "./events";
import { type Ruling, textRefusal } from "./refusal";
import { isReadable, type Post, postAt, present, type RoomState, speakerOf } from "./state";
import { tally } from "./vote";

type BoardCommand = Extract<
  SeatCommand,
  { type: "add-option" | "merge-options" | "set-stance" | "move" | "vote" | "reopen" | "finish" }
>;

export function decideBoard(room: RoomState, seat: string, command: BoardCommand): Ruling {
  if (command.type === "finish") {
    return room.setup.earlyFinish ? [{ type: "finish-voted", yes: command.yes }] : "not-allowed";
  }
  if (!room.setup.board) return "not-allowed";
  if (command.type === "reopen") return reopen(room);
  if (command.type === "set-stance") {
    const { option, stance, text } = command;
    if (!optionAt(room, option)) return "gone";
    const refusal = text ? textRefusal(text, limits.reasonChars) : undefined;
    return refusal ?? [{ type: "stance-set", option, stance, text: text || undefined }];
  }
  if (room.decision) return "already-decided";

  switch (command.type) {
    case "add-option": {
      const source = postAt(room, command.post);
      const refusal = textRefusal(command.text, limits.optionChars);
      if (refusal) return refusal;
      if (command.post !== undefined && !(source && isReadable(source))) return "gone";
      if (optionLabelled(room, command.text)) return "duplicate-option";
      if (room.options.length >= limits.roomOptions) return "board-full";
      const own = { type: "option-added", origin: "person", raisedBy: seat } as const;
      // Words that they have rewritten are their own, though the option still points at the post.
      const quoted = source && isExcerpt(command.text, source.text);
      return [
        { ...(quoted ? raisedIn(source) : { ...own, post: source?.seq }), text: command.text },
      ];
    }
    case "merge-options": {
      // The earlier option survives, so the board still credits whoever raised it first.
      const into = Math.min(command.option, command.into);
      const option = Math.max(command.option, command.into);
      if (option === into || !optionAt(room, option) || !optionAt(room, into)) return "gone";
      const merged: NewEvent = { type: "options-merged", option, into };
      return room.motion?.options.includes(option)
        ? [merged, { type: "motion-dropped" }]
        : [merged];
    }
    case "move": {
      const options = [...new Set(command.options)];
      if (!options.every((id) => optionAt(room, id))) return "gone";
      const wanted = Math.min(optionsToChoose(room), openOptions(room).length);
      if (options.length !== wanted) return "wrong-count";
      const vote: NewEvent = { type: "motion-voted", yes: true };
      const alreadyPut = options.every((id) => room.motion?.options.includes(id));
      return alreadyPut ? [vote] : [{ type: "motion-opened", options }, vote];
    }
    case "vote":
      if (room.motion?.id !== command.motion) return "gone";
      return [{ type: "motion-voted", yes: command.yes }];
  }
}

function reopen(room: RoomState): Ruling {
  const ideasAgain = room.phase === "convergent" && !room.finalCall;
  if (!ideasAgain) return room.decision ? [{ type: "reopened" }] : [];
  return [{ type: "reopened" }, { type: "phase-changed", phase: "divergent", reason: "reopened" }];
}

function raisedIn(post: Post): NewEvent & { type: "option-added" } {
  const origin = post.kind === "facilitator" ? "ai" : "person";
  return { type: "option-added", post: post.seq, origin, raisedBy: speakerOf(post) };
}

/** The board's share of a facilitator's turn. `seq` is the number that its events follow. */
export function facilitateBoard(room: RoomState, command: Facilitate, seq: number): NewEvent[] {
  const events: NewEvent[] = [];
  const added = new Map<string, number>();
  const idOf = (label: string): number | undefined => {
    const listed = optionLabelled(room, label);
    return listed?.mergedInto ?? listed?.id ?? added.get(comparable(label));
  };
  const boardOpen = room.setup.board && !room.decision;

  for (const { label, post } of boardOpen ? (command.options ?? []) : []) {
    const full = room.options.length + added.size >= limits.roomOptions;
    if (full || textRefusal(label, limits.optionChars) || idOf(label)) continue;
    const source = postAt(room, post);
    const voice = command.post?.voice;
    if (source && isReadable(source)) {
      const paraphrase = !isExcerpt(label, source.text) || undefined;
      events.push({ ...raisedIn(source), paraphrase, text: label });
    } else if (post === undefined && voice && !voice.held) {
      const own = { post: room.seq + 1, origin: "ai", raisedBy: voice.agent } as const;
      events.push({ type: "option-added", ...own, text: label });
    } else continue;
    added.set(comparable(label), seq + events.length);
  }

  const options = [...new Set(command.motion?.map(idOf))].filter((id) => id !== undefined);
  if (boardOpen && !room.motion && options.length === optionsToChoose(room)) {
    events.push({ type: "motion-opened", options });
  }
  if (command.converge && room.phase === "divergent") {
    events.push({ type: "phase-changed", phase: "convergent", reason: command.converge });
  }
  return events;
}

/** Only people's own votes lead here: to a decision, a dropped motion or an early finish. */
export function settleBoard(room: RoomState): NewEvent[] {
  const events: NewEvent[] = [];
  if (room.motion) {
    const { result, yes } = tally(room, room.motion, votesToDecide(room));
    const offTheBoard = !room.motion.options.every((id) => optionAt(room, id));
    if (result === "lost" || offTheBoard) events.push({ type: "motion-dropped" });
    else if (result === "carried") {
      const among = present(room).map((person) => person.seat);
      events.push({ type: "decided", options: room.motion.options, among, confirmedBy: yes });
      if (room.phase === "divergent") {
        events.push({ type: "phase-changed", phase: "convergent", reason: "agreed" });
      }
    }
  }
  if (room.finishers.length > 0) {
    const here = present(room);
    const allDone = here.every((person) => room.finishers.includes(person.seat));
    if (allDone && here.length >= quorum(room)) events.push({ type: "closed", reason: "finished" });
  }
  return events;
}
