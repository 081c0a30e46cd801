import { setImmediate } from "node:timers/promises";
import { byKey } from "@/core/basics/collections";
import type { WaitingRoom } from "@/core/contract/moderation";
import type { Audience } from "@/core/contract/report";
import type { Setup } from "@/core/room/events";
import { answerInWords } from "@/core/study/survey";
import { type Task, taskOf } from "@/core/study/task";
import { readLastRound } from "@/server/analysis/last-round";
import { type Ballots, countBallots, readResponses } from "@/server/analysis/responses";
import type { Scope } from "@/server/analysis/scope";
import { readStoredDiscussions } from "@/server/analysis/stored-discussions";
import { isBuiltIn } from "@/server/export/wording";
import type { Database, Db } from "@/server/platform/database/database";
import { sha256 } from "@/server/platform/tokens";
import { Approvals } from "@/server/studies/class/approvals";
import { approvedClaims, Screen } from "./approved";
import { type Findings, quotablePosts, readFindings, stampOf, stillStand } from "./findings";
import { type JoinedOption, joinOptions } from "./grouping";
import {
  type Item,
  leftOver,
  outcomeOf,
  pseudonymOf,
  type Reader,
  type RoomBallots,
  type RoomOutcome,
} from "./room-outcome";
import { inUse } from "./shelves";
import type { Statements } from "./statements";
import { statementsOf } from "./statements";

export interface CitedPost {
  seq: number;
  seat: string;
  name?: string;
  text: string;
}

export interface RoomRecord extends RoomOutcome {
  id: string;
  group: number;
  /** Its place among all of the rooms, from 1. */
  number: number;
  seats: string[];
  answer: Setup["answer"];
  /** The participants' copy has no round or condition. */
  round?: number;
  condition?: string;
  /** The posts that a model's claims cite, masked. */
  cited: Map<number, CitedPost>;
  stamp: string;
  /** Some of its words are left out until a class's host lets them through. */
  waits: boolean;
}

export interface QuestionRecord {
  /** The hash of its unmasked wording. */
  key: string;
  text: string;
  rooms: RoomRecord[];
  options: JoinedOption[];
  /** The task's answer key. Participants' copy never has it. */
  right?: Pick<Task, "answer" | "key">;
  /** Absent until a model has read some of it, and again once something that it read has gone. */
  findings?: Findings;
  /** How everyone voted on these rooms' decisions. Empty until that vote has closed. */
  lastRound: { room: RoomRecord; votes: number }[];
}

/** All that a report is made from. */
export interface Gathered {
  scope: Scope;
  audience: Audience;
  title: string;
  language: string;
  questions: QuestionRecord[];
  statements: Statements[];
  /** What a class's shared report would have too, if its host let it through. */
  waiting: WaitingRoom[];
  mask(text: string): string;
}

async function ballotsOf(db: Db, scope: Scope): Promise<(roomId: string) => RoomBallots> {
  const counts = new Map<string, Ballots>();
  const named: (RoomBallots["named"][number] & { roomId?: string })[] = [];
  for await (const people of readResponses(db, scope)) {
    countBallots(counts, people.flat());
    for (const { question, complete, participant, whole, discussionId } of people.flat())
      if (question.name === "ballot_choice" && whole && complete)
        named.push({
          roomId: discussionId,
          by: participant.id,
          text: answerInWords(question, whole.answer),
        });
  }
  const byRoom = byKey(named, ({ roomId }) => roomId);
  return (roomId) => ({ count: counts.get(roomId), named: byRoom.get(roomId) ?? [] });
}

/** Reads a scope a page at a time, and gives live rooms a turn between pages. */
export async function gather(
  database: Database,
  scope: Scope,
  { mask, show = mask }: Pick<Reader, "mask"> & Partial<Pick<Reader, "show">>,
  audience: Audience,
  shelf = inUse,
): Promise<Gathered> {
  const { db } = database;
  const ownWording = (text: string): string => (isBuiltIn(text) ? text : show(text));
  const ballots = await ballotsOf(db, scope);
  const stored = await readFindings(db, scope.id);
  const citations = byKey(
    [...stored.values()].flatMap(({ claims }) => claims.flatMap(({ evidence }) => evidence)),
    ({ roomId }) => roomId,
  );
  const approvals = await Approvals.of(db, audience === "shared" ? scope.study : undefined);
  const waiting: WaitingRoom[] = [];
  const numbers = new Map(scope.groups.map(({ id, number }) => [id, number]));
  const asked = new Map<string, RoomRecord[]>();
  const emptied: { question: string; id: string; items: Item[] }[] = [];
  /** By question, each answer key that it was asked with. */
  const keys = new Map<string, Map<string, QuestionRecord["right"]>>();
  let count = 0;
  let language = scope.study?.design.language;

  for await (const page of readStoredDiscussions(database, scope)) {
    for (const discussion of page) {
      const { id, room, round, condition } = discussion;
      const group = numbers.get(discussion.groupId ?? "") ?? 1;
      const posts = quotablePosts(room);
      const wanted = new Set(citations.get(id)?.map(({ post }) => post));
      const screen = new Screen(id, room, approvals);
      const cited = posts
        .filter(({ seq }) => wanted.has(seq) && screen.passes(seq))
        .map(({ seq, by, text }) => ({
          seq,
          seat: by,
          name: pseudonymOf(room, by),
          text: mask(text),
        }));
      // A room keeps the wording that it began with, and an amended typo must not make two questions.
      const { question } = discussion.task ?? room.setup;
      const { answer = "one", key = [] } = discussion.task ?? scope.task ?? {};
      if (audience === "host" && key.length > 0)
        keys.set(
          question,
          (keys.get(question) ?? new Map()).set(String([answer, key]), {
            answer,
            key: key.map(show),
          }),
        );
      const outcome = screen.outcome(
        outcomeOf(discussion, ballots(id), { audience, group, mask, show }),
      );
      const words = screen.waiting();
      if (words.length > 0) waiting.push({ discussion: id, group, question: round, words });
      if (discussion.emptied) {
        emptied.push({ question, id, items: leftOver(outcome) });
        continue;
      }
      if (!asked.has(question)) asked.set(question, []);
      asked.get(question)?.push({
        ...outcome,
        ...(audience === "host" && { round, condition: ownWording(condition ?? "") }),
        id,
        group,
        number: ++count,
        answer: room.setup.answer,
        // Someone who was moved counts in the room that they went to.
        seats: room.people
          .filter(({ seat, attendance }) => attendance !== "removed" && !scope.withdrawn.has(seat))
          .map(({ seat }) => seat),
        cited: new Map(cited.map((post) => [post.seq, post])),
        stamp: stampOf(posts),
        waits: words.length > 0,
      });
      language ??= room.setup.language;
    }
    await setImmediate();
  }

  const topics = scope.study?.design.topics.map((topic) => taskOf(topic).question) ?? [];
  const placeOf = (question: string): number => topics.indexOf(question) + 1 || topics.length + 1;
  const questions: QuestionRecord[] = [];
  const voted = await readLastRound(database, scope.id);
  const choices = voted && !voted.open ? voted.questions.flatMap((each) => each.choices) : [];
  for (const [question, rooms] of [...asked].sort(([a], [b]) => placeOf(a) - placeOf(b))) {
    const key = sha256(question);
    const findings = stored.get(shelf.prefix + key);
    const lastRound = choices.flatMap(({ roomId, votes = 0 }) => {
      const room = rooms.find(({ id }) => id === roomId);
      return room ? { room, votes } : [];
    });
    const [right, another] = keys.get(question)?.values() ?? [];
    questions.push({
      right: another ? undefined : right,
      lastRound,
      key,
      text: ownWording(question),
      rooms,
      options: await joinOptions(
        db,
        [...rooms, ...emptied.filter((each) => each.question === question)],
        shelf,
      ),
      findings:
        findings && stillStand(findings, rooms) ? approvedClaims(findings, waiting) : undefined,
    });
    await setImmediate();
  }
  const title = ownWording(scope.title);
  return {
    scope,
    audience,
    title,
    language: language ?? "en",
    questions,
    waiting,
    statements: await statementsOf(db, scope, show),
    mask,
  };
}
