import { mean, sum } from "simple-statistics";
import { byKey } from "@/core/basics/collections";
import { comparable } from "@/core/basics/text";
import { type Claim, inventsNothing, isQuoted } from "./findings";
import type { CitedPost, Gathered, QuestionRecord, RoomRecord } from "./gather";
import type { JoinedOption, Source, Wording } from "./grouping";
import type { Item, Remark } from "./room-outcome";

// Every count in a report is made here, and none by a model.

export type CountedRemark = Remark & { times: number };

export interface OptionSummary {
  label?: string;
  otherWordings: string[];
  joinedBy: Source[];
  /** The discussions that chose it, or ranked it first. */
  chosenIn: RoomRecord[];
  raisedIn: number;
  meanPlace?: number;
  backers: number;
  objectors: number;
  ballots: number;
  reasons: CountedRemark[];
  objections: CountedRemark[];
  fromChat: CountedRemark[];
  waiting: NonNullable<Item["waiting"]>;
}

export interface Citation {
  room: RoomRecord;
  post: CitedPost;
  quote: string;
}

export interface Side {
  discussions: number;
  citations: Citation[];
}

export interface CheckedClaim {
  text: string;
  for: Side;
  against: Side;
}

export interface QuestionSummary {
  text: string;
  rooms: RoomRecord[];
  options: OptionSummary[];
  /** Each ranking or set of options that some group gave as its answer, the commonest first. */
  answers: { labels: (string | undefined)[]; ranked: boolean; discussions: number }[];
  /** How everyone voted, the winner first. Absent until that vote has closed. */
  lastRound?: { label?: string; votes: number }[];
  right: QuestionRecord["right"];
  /** Absent without a model. */
  claims?: { read: number; common: CheckedClaim[]; disputes: CheckedClaim[] };
}

const distinct = <T>(values: T[]): T[] => [...new Set(values)];

/** A group's decision, in its order if it is a ranking. */
export const decisionOf = ({ items }: RoomRecord): Item[] =>
  items.filter(({ chosen }) => chosen).sort((a, b) => (a.place ?? 0) - (b.place ?? 0));

/** What several people said in the same words is given once, and first. */
function counted(remarks: Remark[]): CountedRemark[] {
  return [...byKey(remarks, ({ text, note }) => `${note} ${comparable(text) || text}`).values()]
    .map((same) => ({ ...(same[0] as Remark), times: same.length }))
    .sort((a, b) => b.times - a.times || Number(Boolean(a.note)) - Number(Boolean(b.note)));
}

function summarise(
  { wordings, joinedBy }: JoinedOption,
  rooms: Map<string, RoomRecord>,
): OptionSummary {
  const items = wordings.flatMap((wording) => wording.items);
  const roomsOf = (some: Item[]): RoomRecord[] =>
    distinct(some.flatMap(({ roomId }) => rooms.get(roomId) ?? []));
  const places = items.flatMap(({ place }) => place ?? []);
  return {
    label: wordings[0]?.label,
    otherWordings: wordings.slice(1).flatMap(({ label }) => label ?? []),
    joinedBy,
    chosenIn: roomsOf(items.filter(({ chosen, place = 1 }) => chosen && place === 1)),
    raisedIn: roomsOf(items).length,
    meanPlace: places.length > 0 ? mean(places) : undefined,
    backers: distinct(items.flatMap(({ backers }) => backers)).length,
    objectors: distinct(items.flatMap(({ objectors }) => objectors)).length,
    ballots: sum(items.map(({ ballots }) => ballots)),
    reasons: counted(items.flatMap(({ reasons }) => reasons)),
    objections: counted(items.flatMap(({ objections }) => objections)),
    fromChat: counted(items.flatMap(({ fromChat }) => fromChat)),
    waiting: {
      for: items.some(({ waiting }) => waiting?.for),
      against: items.some(({ waiting }) => waiting?.against),
    },
  };
}

/** For each item, the wording by which the report names its option. */
function leadingWordings({ options }: QuestionRecord): Map<Item, Wording | undefined> {
  return new Map(
    options.flatMap(({ wordings }) =>
      wordings.flatMap(({ items }) => items.map((item) => [item, wordings[0]] as const)),
    ),
  );
}

/** Gives two rooms the same key if the report counts their decisions as the same. */
export function decisionKeys(question: QuestionRecord): (room: RoomRecord) => string {
  const leading = leadingWordings(question);
  return (room) => {
    const refs = decisionOf(room).map((item) => leading.get(item)?.ref);
    return room.answer === "ranking" ? `ranked ${refs}` : String(refs.sort());
  };
}

function answersOf(question: QuestionRecord): QuestionSummary["answers"] {
  const [leading, keyOf] = [leadingWordings(question), decisionKeys(question)];
  const given = question.rooms
    .filter(({ answer, ending }) => answer && ending === "decided")
    .map((room) => {
      const ranked = room.answer === "ranking";
      return {
        key: keyOf(room),
        ranked,
        labels: decisionOf(room).map((item) => leading.get(item)?.label),
      };
    });
  return [...byKey(given, ({ key }) => key).values()]
    .map((same) => ({ ...(same[0] as (typeof given)[number]), discussions: same.length }))
    .sort((a, b) => b.discussions - a.discussions);
}

/** Each choice goes by its name in the rest of the report, and two that have since been joined count as one. */
function votesOf(question: QuestionRecord): QuestionSummary["lastRound"] {
  if (question.lastRound.length === 0) return undefined;
  const [leading, keyOf] = [leadingWordings(question), decisionKeys(question)];
  const nameOf = (room: RoomRecord): string | undefined => {
    const labels = decisionOf(room).map((item) => leading.get(item)?.label);
    const separator = room.answer === "ranking" ? " > " : ", ";
    return labels.every(Boolean) ? labels.join(separator) : undefined;
  };
  return [...byKey(question.lastRound, ({ room }) => keyOf(room)).values()]
    .map((same) => ({
      label: same[0] && nameOf(same[0].room),
      votes: sum(same.map(({ votes }) => votes)),
    }))
    .sort((a, b) => b.votes - a.votes);
}

/** Quotations are checked each time, against the posts as they may now be published. */
function check(
  claim: Claim,
  question: string,
  rooms: Map<string, RoomRecord>,
  mask: Gathered["mask"],
): CheckedClaim[] {
  const side = (against: boolean): Side => {
    const citations = claim.evidence.flatMap((passage) => {
      const room = rooms.get(passage.roomId);
      const post = room?.cited.get(passage.post);
      if (passage.against !== against || !room || !post) return [];
      const quote = mask(passage.quote);
      return isQuoted(quote, post.text) ? { room, post, quote } : [];
    });
    return { citations, discussions: distinct(citations.map(({ room }) => room)).length };
  };
  const checked = { text: mask(claim.text), for: side(false), against: side(true) };
  const posts = citationsOf(checked).map(({ post }) => post.text);
  return checked.for.discussions > 0 && inventsNothing(checked.text, [question, ...posts])
    ? [checked]
    : [];
}

export const citationsOf = (claim: CheckedClaim): Citation[] => [
  ...claim.for.citations,
  ...claim.against.citations,
];

/** The evidence, and not the model, settles which claims are common ground and which are disputes. */
function claimsOf(
  { findings, text }: QuestionRecord,
  rooms: Map<string, RoomRecord>,
  mask: Gathered["mask"],
): QuestionSummary["claims"] {
  const read = Object.keys(findings?.read ?? {}).length;
  if (!findings || read === 0) return undefined;
  const reach = (claim: CheckedClaim): number => claim.for.discussions + claim.against.discussions;
  const claims = findings.claims
    .flatMap((claim) => check(claim, text, rooms, mask))
    .filter((claim) => distinct(citationsOf(claim).map(({ post }) => post.seat)).length > 1)
    .sort((a, b) => reach(b) - reach(a));
  return {
    read,
    common: claims.filter(
      (claim) => claim.against.discussions === 0 && reach(claim) >= Math.min(2, read),
    ),
    disputes: claims.filter(({ against }) => against.discussions > 0),
  };
}

export function compose(question: QuestionRecord, mask: Gathered["mask"]): QuestionSummary {
  const rooms = new Map(question.rooms.map((room) => [room.id, room]));
  const unranked = Number.MAX_SAFE_INTEGER;
  return {
    text: question.text,
    rooms: question.rooms,
    options: question.options
      .map((option) => summarise(option, rooms))
      .sort(
        (a, b) =>
          b.chosenIn.length - a.chosenIn.length ||
          (a.meanPlace ?? unranked) - (b.meanPlace ?? unranked) ||
          b.backers + b.ballots - a.backers - a.ballots ||
          b.raisedIn - a.raisedIn,
      ),
    answers: answersOf(question),
    lastRound: votesOf(question),
    right: question.right,
    claims: claimsOf(question, rooms, mask),
  };
}
