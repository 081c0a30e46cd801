import { byKey } from "@/core/basics/collections";
import { comparable, firstChars, longerThan } from "@/core/basics/text";
import type { Audience } from "@/core/contract/report";
import {
  chosenOptions,
  type DecisionCounts,
  decisionCounts,
  holders,
  mergedWith,
} from "@/core/room/board";
import { nameOf, type Option, personAt, postAt, type RoomState } from "@/core/room/state";
import { publishedText, shownText } from "@/core/room/words";
import { agreementOf } from "@/server/analysis/consensus";
import type { Ballots } from "@/server/analysis/responses";
import type { StoredDiscussion } from "@/server/analysis/stored-discussions";
import { isBuiltIn } from "@/server/export/wording";
import { reasonsInChat } from "./chat-reasons";

export const endings = ["decided", "undecided", "unrecorded", "failed", "running"] as const;
export type Ending = (typeof endings)[number];

export interface Remark {
  /** The number of its event. */
  seq: number;
  text: string;
  group: number;
  name?: string;
  /** It is the post that raised the option, or it was said of an earlier or a merged wording. */
  note?: "proposal" | "earlier";
}

/** An option on one room's board, or something that its ballots named. */
export interface Item {
  roomId: string;
  /** The number of its label in the log, or it begins with the id of the first person whose ballot named it. */
  id: string;
  /** The same for items that differ only in case or punctuation. It is unmasked, and is never shown. */
  wording: string;
  /** Absent if it is erased or held back. */
  label?: string;
  /** Whether a model may group it. Fixed and hidden options are not sent, nor masked ones, which can look alike. */
  forModel: boolean;
  /** A ballot chose it from the options that the researcher fixed. */
  fixed?: boolean;
  chosen: boolean;
  /** From 1, in a decision that is a ranking. */
  place?: number;
  backers: string[];
  objectors: string[];
  ballots: number;
  reasons: Remark[];
  objections: Remark[];
  /** For a decision that has no reason on the board, a few that were given about it in the chat. */
  fromChat: Remark[];
  /** Whether it has more reasons, for or against, that a class's host has yet to let through. */
  waiting?: { for: boolean; against: boolean };
}

/** A room's ballots, and what each person named on theirs. */
export interface RoomBallots {
  count?: Ballots;
  named: { by: string; text: string }[];
}

/** What a report needs of one room. Every text but an item's `wording` is as its reader may see it. */
export interface RoomOutcome {
  ending: Ending;
  items: Item[];
  confirmed?: DecisionCounts;
  ballots?: { yes: number; returned: number; named: { text: string; count: number }[] };
}

export interface Reader {
  audience: Audience;
  group: number;
  /** A text as a model may be given it. */
  mask(text: string): string;
  /** A text as this reader sees it, which is masked too, except in the own copy of a class's host. */
  show(text: string): string;
}

/** The dataset has a hidden text once a researcher clears it. Participants never get it back. */
function textFor(audience: Audience, room: RoomState, seq?: number): string | undefined {
  if (audience === "shared" && shownText(room, seq) === undefined) return undefined;
  return publishedText(room, seq);
}

/** Any name but one of Milliner's pseudonyms may be the person's own. */
export function pseudonymOf(room: RoomState, seat: string): string | undefined {
  const name = nameOf(room, seat);
  return name && isBuiltIn(name) ? name : undefined;
}

const mostChars = 500;
const mostFromChat = 3;

/** Cut only after masking, since half of an address would no longer be recognised. */
const shortened = (masked: string): string =>
  longerThan(masked, mostChars) ? `${firstChars(masked, mostChars)}…` : masked;

const wordingOf = (text: string): string => comparable(text) || text;

function itemOf({ id: roomId, room }: StoredDiscussion, option: Option, reader: Reader): Item {
  const { audience, group, mask, show } = reader;
  const remark = (seat: string, seq: number | undefined, note?: Remark["note"]): Remark[] => {
    const text = textFor(audience, room, seq);
    if (!seq || !text || personAt(room, seat)?.attendance === "removed") return [];
    return [{ seq, text: shortened(show(text)), group, name: pseudonymOf(room, seat), note }];
  };
  const reasonsOf = (seats: string[]): Remark[] =>
    seats.flatMap((seat) => remark(seat, option.stances[seat]?.reasonSeq));
  const label = textFor(audience, room, option.labelSeq);
  const [backers, objectors] = [holders(room, option, "back"), holders(room, option, "object")];
  const source = postAt(room, option.post);
  // A post that is little more than the label gives no reason for it.
  const argued =
    label && source?.kind === "person" && (source.text?.length ?? 0) > label.length + 30;
  // A rename or a merge must not bury an objection, unless its owner has answered again since.
  const unanswered = [option.earlier, ...mergedWith(room, option).map(({ stances }) => stances)]
    .flatMap((stances) => Object.entries(stances ?? {}))
    .filter(([seat, { stance }]) => stance === "object" && !option.stances[seat]);
  const place = chosenOptions(room).indexOf(option) + 1;
  const ranked = room.setup.answer === "ranking";
  const reasons = [
    ...reasonsOf(backers),
    ...(argued ? remark(source.by, source.seq, "proposal") : []),
  ];
  const inChat = place > 0 && reasons.length === 0 ? reasonsInChat(room).get(option) : undefined;
  return {
    roomId,
    backers,
    objectors,
    id: String(option.labelSeq),
    wording: label ? wordingOf(label) : `\n${roomId} ${option.id}`,
    label: label && show(label),
    forModel:
      label !== undefined && option.origin !== "task" && !option.barred && mask(label) === label,
    chosen: place > 0,
    place: ranked && place > 0 ? place : undefined,
    ballots: 0,
    reasons,
    fromChat: (inChat ?? []).flatMap(({ by, seq }) => remark(by, seq)).slice(0, mostFromChat),
    objections: [
      ...reasonsOf(objectors),
      ...unanswered.flatMap(([seat, { reasonSeq }]) => remark(seat, reasonSeq, "earlier")),
    ],
  };
}

/** What someone said before they were moved stands, like that of someone who lost their connection. */
function withMovedAsLeft({ room, moved }: StoredDiscussion): RoomState {
  const people = room.people.map((person) =>
    moved.includes(person.seat) ? { ...person, attendance: "left" as const } : person,
  );
  return { ...room, people };
}

function fromBoard(stored: StoredDiscussion, reader: Reader): RoomOutcome {
  const discussion = { ...stored, room: withMovedAsLeft(stored) };
  const { options, decision } = discussion.room;
  const items = options
    .filter(({ mergedInto, removedBy }) => !mergedInto && !removedBy)
    .flatMap((option) => {
      const item = itemOf(discussion, option, reader);
      const contested = option.barred !== "hidden" && item.objectors.length > 0;
      return item.label || item.chosen || contested ? item : [];
    });
  if (!decision) return { ending: "undecided", items };
  return { ending: "decided", items, confirmed: decisionCounts(discussion.room) };
}

/** A room's outcome from its ballots. It counts as decided exactly when Results counts a consensus. */
function fromBallots(
  discussion: StoredDiscussion,
  ballots: RoomBallots,
  reader: Reader,
): RoomOutcome {
  const { consensus } = agreementOf(discussion, ballots.count);
  const named = [...byKey(ballots.named, ({ text }) => wordingOf(text))]
    .map(([wording, same]): Item & { label: string } => {
      const { by = "", text = "" } = same[0] ?? {};
      return {
        backers: [],
        objectors: [],
        reasons: [],
        objections: [],
        fromChat: [],
        roomId: discussion.id,
        id: by,
        wording,
        label: shortened(reader.show(text)),
        forModel: reader.mask(text) === text && !ballots.count?.fixed,
        fixed: ballots.count?.fixed,
        chosen: Boolean(consensus),
        ballots: same.length,
      };
    })
    .sort((a, b) => b.ballots - a.ballots);
  const { answer } = ballots.count ?? {};
  // A set or a ranking counts for each of its options, and only once the group has agreed on it.
  const inParts = Array.isArray(answer);
  const agreed = named.slice(0, 1).flatMap((whole): Item[] =>
    inParts
      ? answer.map((text, index) => ({
          ...whole,
          id: `${whole.id}-${index}`,
          wording: wordingOf(text),
          label: reader.show(text),
          place: discussion.room.setup.answer === "ranking" ? index + 1 : undefined,
        }))
      : [whole],
  );
  // A ballot is promised to be private, so participants learn only of what a whole group named.
  if (reader.audience === "shared")
    return consensus
      ? { ending: "decided", items: agreed.map((item) => ({ ...item, ballots: 0 })) }
      : { ending: "unrecorded", items: [] };
  const { yes = 0, returned = 0 } = ballots.count ?? {};
  return {
    ending: consensus ? "decided" : consensus === false ? "undecided" : "unrecorded",
    items: consensus ? agreed : inParts ? [] : named,
    ballots: {
      yes,
      returned,
      named: named.map(({ label, ballots: count }) => ({ text: label, count })),
    },
  };
}

/** All that remains of a room whose people were moved elsewhere: the options for which they gave reasons. */
export function leftOver({ items }: RoomOutcome): Item[] {
  return items
    .filter(
      ({ reasons, objections, waiting }) =>
        reasons.length + objections.length > 0 || waiting?.for || waiting?.against,
    )
    .map((item) => ({ ...item, chosen: false, place: undefined, forModel: false }));
}

export function outcomeOf(
  discussion: StoredDiscussion,
  ballots: RoomBallots,
  reader: Reader,
): RoomOutcome {
  const { closed, startedAt, setup, decision } = discussion.room;
  if (!closed) return { ending: "running", items: [] };
  const outcome = setup.board
    ? fromBoard(discussion, reader)
    : fromBallots(discussion, ballots, reader);
  // A decision that was ratified before the group broke up still stands.
  const failed = !startedAt || (closed.reason === "dropout" && !decision);
  if (!failed) return outcome;
  const items = outcome.items.map((item) => ({ ...item, chosen: false }));
  return { ...outcome, ending: "failed", items };
}
