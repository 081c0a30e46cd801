import { limits } from "@/core/basics/limits";
import { borrow } from "./borrow";
import type {
  ClockCommand,
  Command,
  Facilitate,
  Review,
  SeatCommand,
  StaffCommand,
} from "./commands";
import { decideBoard, motionAfterLeaving, settleBoard } from "./decide-board";
import { decideControls, settleProposal, voteUnderWay } from "./decide-controls";
import { decideGoRound, endGoRound, openOn, settleGoRound } from "./decide-go-round";
import { decideOptions, strandedOptions } from "./decide-options";
import { decideTime, dueEvents, start } from "./decide-time";
import { decideWords, eraseWords, isAboutWords, markEdited } from "./decide-words";
import {
  type Actor,
  byClock,
  byFacilitator,
  isStaff,
  type NewEvent,
  type RoomEvent,
} from "./events";
import { facilitateBoard } from "./facilitate-board";
import { decideFinish } from "./finish";
import { openGoRound } from "./go-rounds";
import { spokenTo } from "./mentions";
import { reduce } from "./reduce";
import { type Refusal, type Ruling, textRefusal } from "./refusal";
import { inRateWindow, personAt, postAt, present, type RoomState } from "./state";

export interface Request {
  by: Actor;
  command: Command;
  commandId?: string;
}

export type Decided = { events: RoomEvent[]; state: RoomState } | { refusal: Refusal };

/** The one door into a room's log, for people, researchers, the clock and the facilitator. */
export function decide(room: RoomState, request: Request, now: number): Decided {
  const ruling = rule(room, request, now);
  if (typeof ruling === "string") return { refusal: ruling };
  const events = stamp(room, ruling, request.by, now);
  if (events[0] && request.commandId) events[0].commandId = request.commandId;
  const state = reduce(room, events);
  const following = stamp(state, consequences(state, now), byClock, now);
  return { events: [...events, ...following], state: reduce(state, following) };
}

function stamp(room: RoomState, events: NewEvent[], by: Actor, at: number): RoomEvent[] {
  // The spread comes last. Adding fields after one gives each object its own hidden class in Node 20.
  return events.map((event, index) => ({ seq: room.seq + 1 + index, at, by, ...event }));
}

/**
 * The events that follow from the room's new state. It runs after every command, since a vote can
 * also carry when someone leaves.
 */
function consequences(room: RoomState, now: number): NewEvent[] {
  if (room.status === "waiting") {
    const here = present(room);
    const reading = room.setup.reading && here.some(({ hasRead }) => !hasRead);
    return here.length >= room.setup.expected && !reading ? start(room, now) : [];
  }
  const live = room.status === "running" && !room.pausedAt && now <= room.schedule.endsAt;
  const settled = live
    ? [...settleProposal(room), ...strandedOptions(room), ...settleBoard(room)]
    : [];
  // Answers appear before the room closes, so that they are part of what it decided on.
  const isClosing = settled.some(({ type }) => type === "closed");
  return [...(isClosing ? endGoRound(room, "ended") : settleGoRound(room, now)), ...settled];
}

function rule(room: RoomState, { by, command }: Request, now: number): Ruling {
  if (by === byClock) return ruleClock(room, command as ClockCommand, now);
  if (by === byFacilitator) return ruleFacilitator(room, command as Facilitate, now);
  if (isStaff(by)) return ruleStaff(room, by, command as StaffCommand | Review, now);
  return ruleSeat(room, by, command as SeatCommand, now);
}

function isOver(room: RoomState, now: number): boolean {
  const late = room.status === "running" && !room.pausedAt && now > room.schedule.endsAt;
  return late || room.status === "closed";
}

function ruleSeat(room: RoomState, seat: string, command: SeatCommand, now: number): Ruling {
  const person = personAt(room, seat);
  if (!person) return "not-allowed";
  if (person.attendance === "removed") return "removed";
  if (isOver(room, now)) return "closed";
  if (command.type === "start") return person.host ? start(room, now) : "not-allowed";
  if (command.type === "finish-reading")
    return room.setup.reading && !person.hasRead ? [{ type: "material-read" }] : [];
  if (room.status === "waiting") return "not-started";
  if (room.pausedAt) return "paused";
  if (room.seq >= limits.roomEvents) return "log-full";
  if (person.acts.count >= limits.actsPerWindow && inRateWindow(person, now)) return "too-fast";

  switch (command.type) {
    case "post": {
      const { text, replyTo } = command;
      const refusal = textRefusal(text, limits.postChars);
      if (refusal) return refusal;
      if (replyTo !== undefined && !postAt(room, replyTo)) return "gone";
      const to = spokenTo(room, seat, text, replyTo);
      return [{ type: "posted", text, replyTo, to: to.length > 0 ? to : undefined }];
    }
    case "react": {
      const { post, emoji, on } = command;
      return postAt(room, post) ? [{ type: "reacted", post, emoji, on }] : "gone";
    }
    case "release-post": {
      const { post, shown } = command;
      const held = postAt(room, post);
      if (held?.withheld?.why === "held") return [{ type: "post-released", post, shown }];
      const doneAlready =
        held?.voice?.held && held.withheld?.why === (shown ? undefined : "declined");
      return doneAlready ? [] : "gone";
    }
    case "add-option":
    case "merge-options":
    case "rename-option":
    case "remove-option":
    case "restore-option":
      return decideOptions(room, seat, command);
    case "change-controls":
    case "answer-proposal":
      return decideControls(room, seat, command);
    case "ask-go-round":
    case "answer-go-round":
    case "skip-go-round":
      return decideGoRound(room, command, now);
    case "finish":
    case "finish-anyway":
      return decideFinish(room, command);
    default:
      return decideBoard(room, seat, command);
  }
}

function ruleStaff(
  room: RoomState,
  by: Actor,
  command: StaffCommand | Review,
  now: number,
): Ruling {
  if (isAboutWords(command)) return decideWords(room, command);
  if (command.type === "remove") {
    const { seat, lock } = command;
    const removal = ruleClock(room, { type: "attend", seat, attendance: "removed" }, now);
    const locks = lock && !room.closed && typeof removal !== "string" && removal.length > 0;
    return locks ? [...removal, ...setLock(room, true)] : removal;
  }
  if (isOver(room, now)) return "closed";
  switch (command.type) {
    case "announce":
      return (
        textRefusal(command.text, limits.postChars) ?? [{ type: "posted", text: command.text }]
      );
    case "speak": {
      const { text, agent } = command;
      if (!room.setup.agents.some(({ id }) => id === agent)) return "not-allowed";
      // Someone has posted since this draft was shown: a second click, or another researcher.
      const latest = room.lastFacilitatorPost?.seq ?? 0;
      if (command.after !== undefined && command.after !== latest) return [];
      const cause = { trigger: "post", move: command.fromDraft ? "approved" : "written" } as const;
      const post: NewEvent = { type: "posted", text, voice: { agent, engine: "human" }, cause };
      return textRefusal(text, limits.postChars) ?? [post];
    }
    case "change-controls":
    case "answer-proposal":
      return decideControls(room, by, command);
    case "ask-go-round":
      return decideGoRound(room, command, now);
    case "end-go-round":
      return openGoRound(room)?.id === command.goRound ? endGoRound(room, "ended") : [];
    case "lock":
      return setLock(room, command.locked);
    case "rename-option":
    case "remove-option":
    case "restore-option":
      return decideOptions(room, by, command);
    default:
      return decideTime(room, command, now);
  }
}

function setLock(room: RoomState, locked: boolean): NewEvent[] {
  return Boolean(room.locked) === locked ? [] : [{ type: "lock-set", locked }];
}

/** The place, and so the private brief, for a newcomer. A replacement gets that of whoever left. */
function freePlace(room: RoomState): number | undefined {
  if (!room.setup.reading) return undefined;
  let place = 0;
  while (present(room).some((person) => person.place === place)) place++;
  return place;
}

function ruleClock(room: RoomState, command: ClockCommand, now: number): Ruling {
  switch (command.type) {
    case "advance":
      return dueEvents(room, now);
    case "erase-words":
      return eraseWords(room, command);
    case "mark-edited":
      return markEdited(room, command.post);
    case "borrow":
      return borrow(room, command.text, command.from, now);
    case "end-go-round":
      return openGoRound(room)?.id === command.goRound ? endGoRound(room, "answered") : [];
    case "begin":
      return start(room, now);
    case "close":
      return room.status === "closed" ? [] : [{ type: "closed", reason: command.reason }];
    case "join": {
      const { seat, names, host, simulated } = command;
      const seated = personAt(room, seat);
      if (seated) return seated.attendance === "removed" ? "removed" : [];
      if (isOver(room, now)) return "closed";
      if (room.locked && command.byLink) return "locked";
      const name = names.find((free) => room.people.every((person) => person.name !== free));
      if (!name || room.people.length >= limits.roomPeople) return "room-full";
      return [{ type: "joined", seat, name, host, simulated, place: freePlace(room) }];
    }
    case "attend": {
      const { seat, attendance, forGood, moved, reinstated } = command;
      const current = personAt(room, seat)?.attendance;
      if (!current) return "gone";
      const tooLate = room.status === "closed" && attendance !== "removed";
      if (tooLate || (current === "removed" && !reinstated) || current === attendance) return [];
      const changed: NewEvent = { type: "attendance-changed", seat, attendance, forGood, moved };
      return attendance === "in"
        ? [changed]
        : [changed, ...motionAfterLeaving(room, seat, attendance)];
    }
  }
}

/** The facilitator may still post once the room has closed: it owes the closing. */
function ruleFacilitator(room: RoomState, command: Facilitate, now: number): Ruling {
  const { post, reaction, proposal } = command;
  const events: NewEvent[] = [];
  if (post) events.push({ type: "posted", ...post });
  if (reaction) events.push({ type: "reacted", ...reaction, on: true });
  if (room.status !== "running") return events;
  if (proposal && room.setup.controlAccess !== "nobody" && !voteUnderWay(room, byFacilitator)) {
    events.push({ type: "change-proposed", change: proposal });
  }
  events.push(...facilitateBoard(room, command, room.seq + events.length));
  const hat = post && !post.voice.held && command.goRound;
  if (!hat) return events;
  // The go-round can be about options that this same turn has put on the board.
  const after = reduce(room, stamp(room, events, byFacilitator, now));
  return [...events, ...openOn(after, room.seq + 1, hat, now)];
}
