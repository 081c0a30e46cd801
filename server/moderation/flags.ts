import { setImmediate } from "node:timers/promises";
import type { FlagSource, HiddenName } from "@/core/contract/moderation";
import { isStaff, type RoomEvent } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import { shownText } from "@/core/room/words";
import type { Db, Tx } from "@/server/platform/database/database";
import type { Flag, Prisma } from "@/server/platform/database/generated/client";
import { logFault } from "@/server/platform/log";
import { newId } from "@/server/platform/tokens";
import type { Change, Rooms } from "@/server/rooms/rooms";
import { looksAbusive } from "./word-list";

// A flag asks a host to look at something, and hides nothing. It lies outside the room's log, so
// that no participant can tell that it exists. It holds no words, and points at them.

/** Whether an event has words that a participant wrote, or an option, which is made of theirs. */
const hasPeoplesWords = (event: RoomEvent): boolean =>
  Boolean(event.text) &&
  event.type !== "go-round-answered" &&
  !isStaff(event.by) &&
  !(event.type === "posted" && event.voice);

/** A name in a class, or in a single discussion. */
type Named = { name?: string } & ({ identityId: string } | { roomId: string; seat: string });

/** Flags those of these names that look abusive. */
export async function flagNames(tx: Tx, named: Named[]): Promise<void> {
  const data = named.flatMap(({ name, ...whose }) =>
    name && looksAbusive(name) ? { id: newId(), source: "word-list", ...whose } : [],
  );
  if (data.length > 0) await tx.flag.createMany({ data, skipDuplicates: true });
}

/** Picks out the flags of a study or of a single discussion. */
const within = (id: string): Prisma.FlagWhereInput => ({
  OR: [{ roomId: id }, { room: { studyId: id } }, { identity: { studyId: id } }],
});

/** Reads what people write in every room, and keeps what looks abusive for its host. */
export class Flags {
  private readonly unread: Change[] = [];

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

  /** Resolves to the flag, if the study or discussion has it. Only a name is hidden by way of its flag. */
  async settle(dataset: string, id: string, status: "dismissed" | "hidden"): Promise<Flag | null> {
    const where = { id, ...within(dataset), ...(status === "hidden" && { seq: null }) };
    const flag = await this.db.flag.findFirst({ where });
    if (flag) await this.db.flag.updateMany({ where: { id }, data: { status } });
    if (flag?.roomId && flag.seat && [flag.status, status].includes("hidden")) {
      // A new epoch makes every browser load the room again, and its names with it.
      await this.db.room.update({ where: { id: flag.roomId }, data: { epoch: { increment: 1 } } });
      await this.rooms.refresh(flag.roomId);
    }
    return flag;
  }

  async hiddenNames(dataset: string): Promise<HiddenName[]> {
    const rows = await this.db.flag.findMany({
      where: { status: "hidden", seq: null, ...within(dataset) },
      include: { identity: true, seatName: true },
    });
    return rows.map(({ id, identity, seatName }) => ({
      flag: id,
      name: identity?.name ?? seatName?.name ?? "",
    }));
  }

  /** A room that is loaded while it runs is read whole, in case a crash came between a post and its flag. */
  private follow(change: Change): void {
    const { room, source } = change;
    if (room.inRehearsal || source === "read" || (source === "loaded" && room.state.closed)) return;
    this.unread.push(change);
    if (this.unread.length === 1) this.inBackground(this.readChanges());
  }

  /** Posts are delivered first. Those of one commit then share this one wait. */
  private async readChanges(): Promise<void> {
    await setImmediate();
    for (const { room, events } of this.unread.splice(0)) {
      const { id, state } = room;
      const abusive = events
        .filter(hasPeoplesWords)
        .map(({ seq }) => seq)
        .filter((seq) => looksAbusive(shownText(state, seq) ?? "", state.setup.question));
      const barred = state.lastBarSeq >= (events[0]?.seq ?? Infinity);
      if (abusive.length === 0 && !barred) continue;
      const raised = this.raise(id, abusive, "word-list");
      this.inBackground(barred ? raised.then(() => this.closeHidden(id, state)) : raised);
    }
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
