import { setImmediate } from "node:timers/promises";
import type { FlagSource, OpenFlag } from "@/core/contract/moderation";
import { isStaff, type RoomEvent } from "@/core/room/events";
import { nameOf, type Phrase, type Post, type RoomState } from "@/core/room/state";
import { shownText, wordsAt } from "@/core/room/words";
import { studiesOf } from "@/server/accounts/access";
import type { Account } from "@/server/accounts/accounts";
import type { Db, Tx } from "@/server/platform/database/database";
import type { Prisma } from "@/server/platform/database/generated/client";
import { logFault } from "@/server/platform/log";
import { newId } from "@/server/platform/tokens";
import { readRoom } from "@/server/rooms/reader";
import type { Change, Rooms } from "@/server/rooms/rooms";
import { looksAbusive } from "./word-list";

// A flag asks a host to look at something, and hides nothing. It lies outside the room's log, so
// that no participant can tell that it exists. It holds no words, and points at them.

const mostShown = 50;

/** Whether an event has words that a participant wrote, or an option, which is made of theirs. */
const hasPeoplesWords = (event: RoomEvent): boolean =>
  Boolean(event.text) && !isStaff(event.by) && !(event.type === "posted" && event.voice);

export function kindOf(words: Post | Phrase): OpenFlag["kind"] {
  return "at" in words ? "post" : words.kind === "label" ? "option" : words.kind;
}

/** Flags those of these names that look abusive. */
export async function flagNames(tx: Tx, named: { id: string; name?: string }[]): Promise<void> {
  const data = named
    .filter(({ name }) => name && looksAbusive(name))
    .map(({ id }) => ({ id: newId(), identityId: id, source: "word-list" }));
  if (data.length > 0) await tx.flag.createMany({ data, skipDuplicates: true });
}

function hostedBy({ id, role }: Account): Prisma.FlagWhereInput {
  if (role === "admin") return {};
  const study = studiesOf(id, "edit");
  return { OR: [{ room: { OR: [{ ownerId: id }, { study }] } }, { identity: { study } }] };
}

/** Picks out the flags of a study or of a single discussion. */
const within = (id: string): Prisma.FlagWhereInput => ({
  OR: [{ roomId: id }, { room: { studyId: id } }, { identity: { studyId: id } }],
});

/** Reads what people write in every room, and keeps what looks abusive for its host. */
export class Flags {
  constructor(
    private readonly db: Db,
    private readonly rooms: Rooms,
  ) {
    rooms.onChange((change) => this.follow(change));
  }

  /** Flags what a facilitator's model found abusive. */
  readonly raiseForModel = (roomId: string, seqs: number[]): void =>
    this.inBackground(this.raise(roomId, seqs, "model"));

  /** Words are flagged only once, so a flag that was dismissed does not come back. */
  private async raise(roomId: string, seqs: number[], source: FlagSource): Promise<void> {
    if (seqs.length === 0) return;
    const data = seqs.map((seq) => ({ id: newId(), roomId, seq, source }));
    await this.db.flag.createMany({ data, skipDuplicates: true });
  }

  /** The newest first. */
  async openFor(account: Account): Promise<OpenFlag[]> {
    const study = { select: { id: true, title: true } };
    const rows = await this.db.flag.findMany({
      where: { status: "open", ...hostedBy(account) },
      include: {
        room: { select: { id: true, question: true, study, group: { select: { number: true } } } },
        identity: { select: { name: true, study } },
      },
      orderBy: [{ at: "desc" }, { seq: "desc" }],
      take: mostShown,
    });
    const states = new Map<string, RoomState | undefined>();
    const flags: OpenFlag[] = [];
    for (const { id, seq, room, identity, ...row } of rows) {
      const source = row.source as FlagSource;
      if (identity?.name) {
        const { name: text, study: named } = identity;
        flags.push({ id, source, kind: "name", text, about: [named.title], dataset: named.id });
      }
      if (!room || seq === null) continue;
      if (!states.has(room.id)) states.set(room.id, await readRoom(this.rooms, room.id));
      const state = states.get(room.id);
      const [words, text] = state ? [wordsAt(state, seq), shownText(state, seq)] : [];
      if (!state || !words || text === undefined) continue;
      const own = await this.db.identity.findUnique({ where: { participantId: words.by } });
      flags.push({
        id,
        source,
        kind: kindOf(words),
        text,
        about: [
          own?.name ?? nameOf(state, words.by),
          room.group && `Group ${room.group.number}`,
          room.study?.title ?? room.question,
        ].flatMap((part) => part ?? []),
        dataset: room.study?.id ?? room.id,
        event: { discussion: room.id, seq },
      });
    }
    return flags;
  }

  /** Resolves to whether the study or discussion has such a flag. Only a name is hidden by way of its flag. */
  async settle(dataset: string, id: string, status: "dismissed" | "hidden"): Promise<boolean> {
    const where = { id, ...within(dataset), ...(status === "hidden" && { roomId: null }) };
    return (await this.db.flag.updateMany({ where, data: { status } })).count > 0;
  }

  /** A room that is loaded while it runs is read whole, in case a crash came between a post and its flag. */
  private follow({ room: { id, state, inRehearsal }, events, source }: Change): void {
    if (inRehearsal || source === "read" || (source === "loaded" && state.closed)) return;
    const written = events.filter(hasPeoplesWords);
    const barred = state.lastBarSeq >= (events[0]?.seq ?? Infinity);
    if (written.length === 0 && !barred) return;
    const work = async (): Promise<void> => {
      // The post is acknowledged and delivered first.
      await setImmediate();
      const abusive = written.flatMap(({ seq }) =>
        looksAbusive(shownText(state, seq) ?? "", state.setup.question) ? seq : [],
      );
      await this.raise(id, abusive, "word-list");
      if (barred) await this.closeHidden(id, state);
    };
    this.inBackground(work());
  }

  private inBackground(work: Promise<void>): void {
    void this.rooms.clock.during(work.catch(logFault("A flag could not be stored")));
  }

  /** Words can be hidden from the room's own page too, or go with the post that they came from. */
  private async closeHidden(roomId: string, state: RoomState): Promise<void> {
    const open = await this.db.flag.findMany({ where: { roomId, status: "open" } });
    const gone = open.filter(({ seq }) => seq && seq <= state.seq && !shownText(state, seq));
    if (gone.length === 0) return;
    const where = { id: { in: gone.map((flag) => flag.id) } };
    await this.db.flag.updateMany({ where, data: { status: "hidden" } });
  }
}
