import { limits } from "@/core/basics/limits";
import type { ControlChange, Controls, Written } from "./controls";
import type {
  Actor,
  Answering,
  AskingHat,
  Attendance,
  Cause,
  CloseReason,
  Emoji,
  GoRoundEnd,
  Offer,
  Phase,
  PhaseReason,
  Quote,
  RoomEvent,
  Schedule,
  Setup,
  Stance,
  Voice,
} from "./events";
import { isStaff } from "./events";

export interface Person {
  seat: string;
  name: string;
  host: boolean;
  simulated: boolean;
  attendance: Attendance;
  /** They have left, and their study no longer expects them back. */
  leftForGood?: boolean;
  /** They are in another group now. */
  moved?: boolean;
  /** Their words and votes are erased. */
  withdrawn?: boolean;
  /** Which private brief is theirs. Set only in a room that has its own reading stage. */
  place?: number;
  hasRead?: boolean;
  posts: number;
  lastPostAt?: number;
  /** How much they have done since `from`, for the rate limit. */
  acts: { from: number; count: number };
}

/** The kinds of bar, strongest first. */
export const barKinds = ["hidden", "review", "edited", "adopted"] as const;

/**
 * Keeps words out of exports until a researcher clears them. Staff hid them, or they await review
 * because they may quote something hidden or erased. An adopted label would have been erased or
 * held, but the group had backed it, and so still reads it. An edited post is a wording that its
 * author has replaced, and bars nothing else.
 */
export interface Bar {
  kind: (typeof barKinds)[number];
  /** The number of the hidden text, or else of the event, that brought it about. */
  cause: number;
  /** A researcher has let the words into exports. Of the kinds, only `review` then shows them again. */
  cleared?: boolean;
}

/** The kinds of bar that keep words from participants and the model too. */
export type Barred = Exclude<Bar["kind"], "adopted">;

/** A facilitator asked before it spoke. The post is `held` until someone answers, and may be `declined`. */
export type Unheard = "held" | "declined";

/**
 * Why participants are not shown a post. A bar goes before the group's answer, so a barred post
 * remembers whether it would be `unheard` again once the bar is lifted.
 */
export type Withheld = { why: Unheard } | { why: Barred; unheard: Unheard | undefined };

/** Something that was written in a room. `words.ts` says what may be done with it. */
export interface Words {
  seq: number;
  /** Whose words they are. */
  by: Actor;
  /** Absent once erased. */
  text?: string;
  bars?: Bar[];
}

/** An option's label, the reason for a stance, or something that a group tells its AI. */
export interface Phrase extends Words {
  kind: "label" | "reason" | "instruction";
  /** The post that it was taken from. */
  source?: number;
  /** The option that a reason is about. */
  option?: number;
  paraphrase?: boolean;
}

export interface Post extends Words {
  at: number;
  kind: "person" | "facilitator" | "announcement";
  /** For a scripted post or a gut choice, which quote labels: its stored text, from which `text` is filled in. */
  template?: string;
  quotes?: Quote[];
  replyTo?: number;
  goRound?: Answering;
  /** The seats and agents that it mentions. */
  to?: string[];
  voice?: Voice;
  cause?: Cause;
  reactions?: Partial<Record<Emoji, string[]>>;
  /** Absent while participants are shown the post. */
  withheld?: Withheld;
}

export interface Option {
  id: number;
  at: number;
  /** The number of the phrase that is its label. */
  labelSeq: number;
  /** Set only while participants may read it, as is a stance's `reason`. */
  label?: string;
  /** Why participants may not read the label. */
  barred?: Barred;
  post?: number;
  origin: "person" | "ai" | "task" | "elsewhere";
  raisedBy: string;
  /** Who put it on the board, which may be someone other than the author of its post. */
  addedBy: Actor;
  mergedInto?: number;
  removedBy?: Actor;
  /** The numbers of the events that renamed it. */
  renames?: number[];
  /** By seat, the stances taken on its present wording. */
  stances: Record<string, TakenStance & { reason?: string }>;
  /** By seat, stances on an earlier wording. They stay in view, uncounted, until their owners answer again. */
  earlier?: Record<string, TakenStance & { labelSeq: number }>;
}

export interface TakenStance {
  stance: Exclude<Stance, "none">;
  reasonSeq?: number;
}

export interface Vote {
  id: number;
  by: Actor;
  votes: Record<string, boolean>;
}

export interface Motion extends Vote {
  options: number[];
  /** The motion is to take back the standing decision, and so has no options. */
  reopens?: boolean;
}

export interface GoRound {
  /** The number of the post that has its question. */
  id: number;
  hat: AskingHat;
  /** The options that an answer can be about. */
  options: number[];
  openedAt: number;
  endsAt: number;
  /** By seat. Only the server's copy has what they say, and only until they become posts. */
  answers: Record<string, { seq: number; text?: string; option?: number; skips?: boolean }>;
  closed?: { seq: number; at: number; reason: GoRoundEnd; tookMs: number };
}

export interface Decision {
  at: number;
  options: number[];
  /** Who was there, and who of them confirmed. Both leave out anyone who has withdrawn since. */
  among: string[];
  confirmedBy: string[];
  /** How many were in the room at the time, and how many should have been. */
  there: number;
  expected: number;
}

export interface RoomState {
  seq: number;
  setup: Setup;
  status: "waiting" | "running" | "closed";
  /** The invite link seats nobody new. */
  locked?: boolean;
  people: Person[];
  posts: Post[];
  phrases: Phrase[];
  /** The last event that hid or erased anything. A draft begun before it may quote what is gone. */
  lastBarSeq: number;
  /** Events that show as one quiet line among the posts. */
  notices: RoomEvent[];
  startedAt: number;
  /** When the clock last started or resumed. */
  runningSince: number;
  schedule: Schedule;
  pausedAt?: number;
  phase: Phase;
  phaseChange?: { seq: number; at: number; reason: PhaseReason };
  /** The sequence number of the final call. An extension can put it off again. */
  finalCall?: number;
  closed?: { at: number; reason: CloseReason };
  lastPersonPost?: Post;
  lastFacilitatorPost?: Post;
  /** The latest post in which a person mentioned an agent. */
  lastQuestionSeq: number;
  options: Option[];
  /** In a participant's copy of the room, each offer has only its number. */
  offers: (Offer & { seq: number })[];
  goRounds: GoRound[];
  /** A go-round that someone has asked for, and that has not begun. */
  askedGoRound?: { seq: number; at: number; hat: AskingHat };
  motion?: Motion;
  /** When backing last changed, unless a motion has been put since. */
  backingChangedAt?: number;
  /** When the group last turned a motion down or took a decision back. */
  declinedAt?: number;
  decision?: Decision;
  finishers: string[];
  controls: Controls & Written;
  /** The agents stay quiet until then, unless mentioned. */
  quietUntil: number;
  proposal?: Vote & { at: number; change: ControlChange };
}

export function present(room: RoomState): Person[] {
  return room.people.filter((person) => person.attendance === "in");
}

/** Whether someone is still one of the group, even if they are away just now. */
export function stillCounts({ attendance, leftForGood }: Person): boolean {
  return attendance !== "removed" && !leftForGood;
}

/** Whether it was ended with nobody seated in it, as a class's room is once its people have all been moved. */
export function isEmptied({ closed, people }: RoomState): boolean {
  return closed?.reason === "ended" && people.every(({ attendance }) => attendance === "removed");
}

/** How many the room should have: those who were invited or came, but for any who were moved to another group. */
export function expectedIn({ setup, people }: RoomState): number {
  const seated = people.filter(({ attendance }) => attendance !== "removed").length;
  return Math.max(setup.expected - people.filter(({ moved }) => moved).length, seated);
}

export function personAt(room: Pick<RoomState, "people">, seat: string): Person | undefined {
  return room.people.find((person) => person.seat === seat);
}

/** Whether this is a researcher, or the seat in which the host takes part. */
export function isHost(room: RoomState, actor: Actor): boolean {
  return isStaff(actor) || Boolean(personAt(room, actor)?.host);
}

/** In a list ordered by sequence number, the index of the first item with `seq` or more. */
export function indexFrom(items: readonly { seq: number }[], seq: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle] as Words).seq < seq) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function postIndex(room: RoomState, seq: number): number {
  return indexFrom(room.posts, seq);
}

export function postAt(room: RoomState, seq: number | undefined): Post | undefined {
  const post = seq === undefined ? undefined : room.posts[postIndex(room, seq)];
  return post?.seq === seq ? post : undefined;
}

export function postsAfter(room: RoomState, seq: number): Post[] {
  return room.posts.slice(postIndex(room, seq + 1));
}

export function isReadable(post: Post): post is Post & { text: string } {
  return post.text !== undefined && !post.withheld;
}

/** Why the group never heard a post, if it did not. */
export function whyUnheard({ withheld }: Post): Unheard | undefined {
  return withheld && ("unheard" in withheld ? withheld.unheard : withheld.why);
}

/** The name of a seat or an agent. */
export function nameOf(room: Pick<RoomState, "people" | "setup">, id: string): string | undefined {
  return (
    room.people.find((person) => person.seat === id)?.name ??
    room.setup.agents.find((agent) => agent.id === id)?.name
  );
}

export function speakerOf(post: Post): string {
  return post.voice?.agent ?? post.by;
}

export function timeLeft(room: RoomState, now: number): number {
  if (room.status === "waiting") return room.setup.durationSec * 1000;
  return room.status === "closed" ? 0 : Math.max(0, room.schedule.endsAt - (room.pausedAt ?? now));
}

/** Whether an act at this time falls in the person's present rate window. A clock set back opens a new one. */
export function inRateWindow({ acts }: Person, at: number): boolean {
  return at >= acts.from && at - acts.from < limits.actWindowMs;
}
