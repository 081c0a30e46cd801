import { limits } from "@/core/basics/limits";
import { comparable, isExcerpt } from "@/core/basics/text";
import { labelsSoFar, makesDecision, optionAt, optionLabelled } from "./board";
import type { Facilitate } from "./commands";
import { raisedIn } from "./decide-options";
import type { NewEvent } from "./events";
import { openGoRound } from "./go-rounds";
import { absentObjectors } from "./objections";
import { textRefusal } from "./refusal";
import { isReadable, personAt, postAt, type RoomState } from "./state";

/** The board events of a facilitator's turn. They are numbered from just after `seq`. */
export function facilitateBoard(room: RoomState, command: Facilitate, seq: number): NewEvent[] {
  const events: NewEvent[] = [];
  const added = new Map<string, number>();
  const listed = new Set(command.options?.length ? labelsSoFar(room) : []);
  const boardOpen = room.setup.board && !room.decision;

  for (const { label, post } of boardOpen && !room.setup.options ? (command.options ?? []) : []) {
    const key = comparable(label);
    const full = room.options.length + added.size >= limits.roomOptions;
    const known = added.has(key) || listed.has(key);
    if (full || known || textRefusal(label, limits.optionChars)) continue;
    const source = postAt(room, post);
    const voice = command.post?.voice;
    if (source && isReadable(source)) {
      // A facilitator's post may itself repeat anything in the room.
      const paraphrase = Boolean(source.voice) || !isExcerpt(label, source.text) || undefined;
      events.push({ ...raisedIn(source), paraphrase, text: label });
    } else if (post === undefined && voice && !voice.held) {
      const own = { post: room.seq + 1, origin: "ai", raisedBy: voice.agent } as const;
      events.push({ type: "option-added", ...own, text: label });
    } else continue;
    added.set(key, seq + events.length);
  }

  const idOf = (label: string): number | undefined =>
    optionLabelled(room, label)?.id ?? added.get(comparable(label));
  for (const offer of boardOpen ? (command.offers ?? []) : []) {
    const seat = personAt(room, postAt(room, offer.post)?.by ?? "")?.seat;
    const option = "backs" in offer ? idOf(offer.backs) : undefined;
    // Nobody is asked twice about one option, or about one on which they have had their say.
    const needless =
      "backs" in offer
        ? !option ||
          room.setup.answer === "ranking" ||
          optionAt(room, option)?.stances[seat ?? ""] ||
          room.offers.some((earlier) => earlier.seat === seat && earlier.option === option)
        : room.setup.options;
    const words = "words" in offer ? offer.words : undefined;
    if (seat && !needless) events.push({ type: "offered", seat, post: offer.post, option, words });
  }
  const options = [...new Set(command.motion?.map(idOf))].filter((id) => id !== undefined);
  const isFree = boardOpen && !room.motion && !openGoRound(room) && !command.goRound;
  if (
    isFree &&
    makesDecision(room, options.length) &&
    absentObjectors(room, options).length === 0
  ) {
    events.push({ type: "motion-opened", options });
  }
  if (command.converge && room.phase === "divergent") {
    events.push({ type: "phase-changed", phase: "convergent", reason: command.converge });
  }
  return events;
}
