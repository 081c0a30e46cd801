import { comparable } from "@/core/basics/text";
import { type Actor, byFacilitator } from "./events";
import { absentObjectors } from "./objections";
import { isHost, type Option, present, type RoomState, stillCounts } from "./state";
import { tally } from "./vote";
import { gap } from "./words";

/** Whether its label is hidden, or is erased and no vote or decision needs the option. */
export function hasLostLabel(room: RoomState, option: Option): boolean {
  if (option.barred) return option.barred === "hidden";
  return option.label === undefined && !isFixed(room, option);
}

export function openOptions(room: RoomState): Option[] {
  return room.options.filter(
    (option) => !option.mergedInto && !option.removedBy && !hasLostLabel(room, option),
  );
}

export function optionAt(room: RoomState, id: number): Option | undefined {
  return openOptions(room).find((option) => option.id === id);
}

export function optionLabelled(room: RoomState, label: string): Option | undefined {
  const wanted = comparable(label);
  return openOptions(room).find((option) => option.label && comparable(option.label) === wanted);
}

/** Every wording that has been on the board, in comparable form. The AI adds none of them back. */
export function labelsSoFar(room: RoomState): string[] {
  return room.phrases.flatMap(({ kind, text }) =>
    kind === "label" && text ? comparable(text) : [],
  );
}

/** The number of the phrase that was an option's label at event `seq`. */
export function labelSeqAt({ id, renames = [] }: Option, seq: number): number {
  return renames.findLast((rename) => rename <= seq) ?? id;
}

/** The options merged into this one, directly or by way of another. */
export function mergedWith(room: RoomState, { id }: Option): Option[] {
  return room.options
    .filter(({ mergedInto }) => mergedInto === id)
    .flatMap((merged) => [merged, ...mergedWith(room, merged)])
    .filter(({ barred }) => barred !== "hidden");
}

/** Whether an option is being voted on or has been decided, and so must keep its words and stay on the board. */
export function isFixed({ motion, decision }: RoomState, { id }: Option): boolean {
  return Boolean(motion?.options.includes(id) || decision?.options.includes(id));
}

/** Who may rename or remove an option: its author, the host, and anyone if the AI added it. */
export function mayEdit(room: RoomState, by: Actor, option: Option): boolean {
  const { origin, raisedBy, addedBy } = option;
  const fromAi = origin === "ai" || origin === "elsewhere" || addedBy === byFacilitator;
  return fromAi || by === raisedBy || by === addedBy || isHost(room, by);
}

/** Anyone may bring an option back, unless the host removed it. */
export function mayRestore(room: RoomState, by: Actor, { removedBy }: Option): boolean {
  return !removedBy || !isHost(room, removedBy) || isHost(room, by);
}

export function mayGatherIdeas({ phase, finalCall }: RoomState): boolean {
  return phase === "convergent" && !finalCall;
}

/** Whether this seat may replace the open motion: only if nobody else has confirmed it, or their no would defeat it. */
export function mayDisplaceMotion(room: RoomState, seat: string): boolean {
  if (!room.motion) return true;
  const votes = { ...room.motion.votes, [seat]: false };
  const { result, yes } = tally(room, { ...room.motion, votes }, votesToDecide(room));
  return yes.length === 0 || result === "lost";
}

/** The seats whose stance on an option counts. Backing counts while its owner is here, and an objection while they are away too. */
export function taking(room: RoomState, option: Option, stance: "back" | "object"): string[] {
  return (stance === "back" ? present(room) : room.people.filter(stillCounts))
    .map((person) => person.seat)
    .filter((seat) => option.stances[seat]?.stance === stance);
}

/** Like `taking`, for showing. What someone said stays in view after they have left. */
export function holders(room: RoomState, option: Option, stance: "back" | "object"): string[] {
  return room.people
    .filter(
      ({ seat, attendance }) => attendance !== "removed" && option.stances[seat]?.stance === stance,
    )
    .map(({ seat }) => seat);
}

/** Most backing first, then fewest objections, then the earliest. */
export function rankedOptions(room: RoomState): Option[] {
  const count = (option: Option, stance: "back" | "object"): number =>
    taking(room, option, stance).length;
  return openOptions(room).toSorted(
    (a, b) => count(b, "back") - count(a, "back") || count(a, "object") - count(b, "object"),
  );
}

/** The options that are sure of one of the first `places` by backing, and those tied for the places left. */
export function topOptions(room: RoomState, places: number): { sure: Option[]; tied: Option[] } {
  const backing = (option?: Option): number => (option ? taking(room, option, "back").length : 0);
  const backed = rankedOptions(room).filter((option) => backing(option) > 0);
  const runnerUp = backing(backed[places]);
  const isTie = runnerUp === backing(backed[places - 1]);
  return {
    sure: backed.filter((option) => backing(option) > runnerUp),
    tied: isTie ? backed.filter((option) => backing(option) === runnerUp) : [],
  };
}

/** The option with most backing, or all that are tied for it. Empty while nothing is backed. */
export function leadingOptions(room: RoomState): Option[] {
  const { sure, tied } = topOptions(room, 1);
  return [...sure, ...tied];
}

/** The counts shown beside a decision. They fill in the message `board.count`. */
export type DecisionCounts = {
  confirmed: number;
  there: number;
  expected: number;
  /** Those expected less those there. At 0, the messages do not mention how many were expected. */
  missing: number;
  /** How many of those who were there have withdrawn since, and taken their votes with them. */
  withdrawn: number;
};

export function decisionCounts({ decision, setup }: RoomState): DecisionCounts | undefined {
  if (!decision) return undefined;
  const { confirmedBy, among, there, expected } = decision;
  const turnout = { there, expected, missing: expected - there };
  // Where everyone must agree, the decision itself says that all who were there confirmed it.
  if (setup.rule === "unanimity") return { confirmed: there, ...turnout, withdrawn: 0 };
  return { confirmed: confirmedBy.length, ...turnout, withdrawn: there - among.length };
}

/** The options that the group has ratified, in its ranking or else in the board's order. Empty while there is no decision. */
export function chosenOptions({ options, decision, setup }: RoomState): Option[] {
  const ids = decision?.options ?? [];
  const chosen = options.filter(({ id }) => ids.includes(id));
  return setup.answer === "ranking"
    ? chosen.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    : chosen;
}

/** The decision as one text, if there is one. */
export function decisionInWords(room: RoomState): string | undefined {
  const labels = chosenOptions(room).map(({ label }) => label ?? gap);
  return room.decision && labels.join(room.setup.answer === "ranking" ? " > " : ", ");
}

/** How many options make a decision or, where the group may choose any number, the fewest that do. */
export function optionsToChoose(room: RoomState): number {
  if (room.setup.answer === "ranking") return openOptions(room).length;
  return room.setup.rule === "top-n" ? room.setup.topN : 1;
}

export function makesDecision(
  room: RoomState,
  count: number,
  wanted = optionsToChoose(room),
): boolean {
  return count > 0 && (room.setup.answer === "several" || count === wanted);
}

/** The fewest people who can decide, so that one person left alone cannot speak for a group. */
export function quorum(room: RoomState): number {
  return room.people.length > 1 ? 2 : 1;
}

export function majority(room: RoomState): number {
  return Math.floor(present(room).length / 2) + 1;
}

export function votesToDecide(room: RoomState): number {
  const byRule = room.setup.rule === "unanimity" ? present(room).length : majority(room);
  return Math.max(byRule, quorum(room));
}

/** The options that the board already points to, if their backing would carry a vote. */
export function apparentAgreement(room: RoomState): Option[] | undefined {
  // Backing shows neither an order, nor that a set is complete.
  if (room.setup.answer) return undefined;
  const count = optionsToChoose(room);
  const { sure } = topOptions(room, count);
  const carries = (option: Option): boolean =>
    taking(room, option, "back").length >= votesToDecide(room) &&
    absentObjectors(room, [option.id]).length === 0;
  return sure.length === count && sure.every(carries) ? sure : undefined;
}

/** True once fresh ideas would unsettle the group rather than help it. */
export function isSettling(room: RoomState): boolean {
  return Boolean(
    room.phase === "convergent" || room.motion || room.decision || apparentAgreement(room),
  );
}
