import type { WaitingRoom, WordsKind } from "@/core/contract/moderation";
import type { Option, RoomState } from "@/core/room/state";
import { kindOf, phraseAt, shownText, wordsAt } from "@/core/room/words";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { looksAbusive } from "@/server/moderation/word-list";
import type { Db } from "@/server/platform/database/database";
import { readRoom } from "@/server/rooms/reader";
import type { Study, StudyParts } from "@/server/studies/study";

// A class's words are shown to the whole class only once its host has let them through. An approval
// names one event, so it never covers later words, or a later wording of the same option.

/** Words that the wall, the last round or the shared report would show. */
export interface Quoted {
  roomId: string;
  /** The number of their event, or the id of the participant whose ballot has them. */
  item: string;
  kind: WordsKind;
  text: string;
  /** The post from which an option was raised. */
  source?: number;
  /** They are an option that the host fixed, and need no approval. */
  fixed?: boolean;
  /** They look abusive, and may have no flag: a ballot never gets one, and a running room's may be on its way. */
  suspect?: boolean;
}

/** Nothing, if the words are hidden or erased. */
export function quotedAt(roomId: string, room: RoomState, seq: number): Quoted | undefined {
  const [words, text] = [wordsAt(room, seq), shownText(room, seq)];
  if (!words || text === undefined) return undefined;
  return {
    roomId,
    item: String(seq),
    kind: kindOf(words),
    text,
    source: phraseAt(room, seq)?.source,
    fixed: room.options.some(({ id, origin }) => id === seq && origin === "task"),
    suspect: !room.closed && looksAbusive(text, room.setup.question),
  };
}

export const labelsOf = (roomId: string, room: RoomState, options: Option[]): Quoted[] =>
  options.flatMap(({ labelSeq }) => quotedAt(roomId, room, labelSeq) ?? []);

/** A rehearsal has no host, and no people. */
export const needsApprovals = ({ design, simulated }: Study): boolean =>
  pacingOf(design).inOnePlace && !simulated;

/** What a study's host has let through, and what is flagged, as they stood when they were read. */
export class Approvals {
  /** For a reader who is shown everything. */
  static readonly notNeeded = new Approvals("everything", new Set(), new Map());

  private constructor(
    private readonly passes: "everything" | "unflagged" | "approved",
    private readonly approved: Set<string>,
    /** By room and event, each flag's status. */
    private readonly flags: Map<string, string>,
  ) {}

  /** With a `round`, only for that question's rooms. */
  static async of(db: Db, study: Study | undefined, round?: number): Promise<Approvals> {
    if (!study || !needsApprovals(study)) return Approvals.notNeeded;
    const where = { room: { studyId: study.id, round } };
    const approved = await db.approval.findMany({ where });
    const flags = await db.flag.findMany({ where });
    return new Approvals(
      study.letsWordsThrough ? "unflagged" : "approved",
      new Set(approved.map(({ roomId, item }) => `${roomId} ${item}`)),
      new Map(flags.map(({ roomId, seq, status }) => [`${roomId} ${seq}`, status])),
    );
  }

  /** Whether they, or the post that they were raised from, have a flag that nobody has settled. */
  isFlagged({ roomId, item, source }: Quoted): boolean {
    return [item, source].some((each) => this.flags.get(`${roomId} ${each}`) === "open");
  }

  allow(words: Quoted): boolean {
    const key = `${words.roomId} ${words.item}`;
    if (this.passes === "everything" || words.fixed || this.approved.has(key)) return true;
    const doubtful =
      this.isFlagged(words) ||
      this.flags.get(`${words.roomId} ${words.source}`) === "hidden" ||
      (words.suspect && !this.flags.has(key));
    return this.passes === "unflagged" && !doubtful;
  }

  /** Those of these words that may not be shown yet, each once. */
  waiting(all: Quoted[]): WaitingRoom["words"] {
    const held = all.filter((words) => !this.allow(words));
    return [...new Map(held.map((words) => [words.item, words])).values()].map((words) => ({
      item: words.item,
      kind: words.kind,
      text: words.text,
      flagged: this.isFlagged(words),
    }));
  }
}

/** Approves the words that the host was shown, but for any that is flagged by now. Resolves to how many. */
export async function letThrough(
  { db, rooms }: Pick<StudyParts, "db" | "rooms">,
  study: Study,
  seen: { discussion: string; items: string[] }[],
): Promise<number> {
  const id = { in: seen.map(({ discussion }) => discussion) };
  const own = await db.room.findMany({ where: { id, studyId: study.id }, select: { id: true } });
  const approvals = await Approvals.of(db, study);
  const data = [];
  for (const { id: roomId } of own) {
    await rooms.follow(roomId);
    const room = await readRoom(rooms, roomId);
    for (const item of seen.flatMap((each) => (each.discussion === roomId ? each.items : []))) {
      const isBallot = !/^\d+$/.test(item);
      const words = room && quotedAt(roomId, room, Number(item));
      if (isBallot || (words && !approvals.isFlagged(words))) data.push({ roomId, item });
    }
  }
  return (await db.approval.createMany({ data, skipDuplicates: true })).count;
}
