import { pacingOf } from "@/core/study/lifecycle/pacing";
import { newToken, sha256 } from "@/server/platform/tokens";
import { findStudy, type Study, type StudyParts } from "../study";
import { outlivesClassMs } from "./class-codes";

// A scanned code often opens in an app's built-in browser, and its owner then moves to their real one.
// The new browser asks for their seat, and never gets a second. Anyone in the class could ask the same,
// so the browser that has the seat is always told.

/** What a browser without a seat's key may do about that seat. */
interface Claim {
  study: Study;
  /** The hash of its key, if it has asked and had no answer. */
  waiting?: string;
  /** The browser can take the seat without the host's approval. */
  free: boolean;
}

const mostWaiting = 3;
const unanswered = { OR: [{ approved: false }, { unconfirmed: true }] };

export class SeatMoves {
  constructor(
    private readonly parts: Pick<StudyParts, "db" | "rooms" | "isHere" | "notify">,
    /** Ends the sockets of a seat's browsers whose key is gone. */
    private readonly onRevoke: (participantId: string) => void,
  ) {}

  /** Nothing, unless the seat is in a class with an open link that has not long ended. */
  async claimOn(participantId: string, token = ""): Promise<Claim | undefined> {
    const { db, rooms } = this.parts;
    const person = await db.participant.findUnique({
      where: { id: participantId },
      select: { studyId: true, status: true },
    });
    const study = person && (await findStudy(db, { id: person.studyId }));
    if (!study || person.status === "withdrawn" || study.simulated || study.unsureSince)
      return undefined;
    const longOver = study.endedAt && rooms.clock.now() - study.endedAt.getTime() > outlivesClassMs;
    if (!pacingOf(study.design).inOnePlace || study.design.recruit.source !== "open" || longOver)
      return undefined;
    const where = { tokenHash: sha256(token), participantId, approved: false };
    return {
      study,
      waiting: (await db.participantKey.findFirst({ where }))?.tokenHash,
      free: person.status === "active" && !study.endedAt && (await this.isUnused(participantId)),
    };
  }

  /** Gives a browser a key, which works at once if the seat is free, and otherwise once it is approved. */
  async ask(participantId: string, { free }: Claim, token = newToken()): Promise<string> {
    const { db, notify } = this.parts;
    const key = { tokenHash: sha256(token), participantId };
    const others = await db.participantKey.findMany({
      where: { participantId, approved: false, tokenHash: { not: key.tokenHash } },
      skip: mostWaiting - 1,
    });
    const surplus = others.map(({ tokenHash }) => tokenHash);
    await db.participantKey.deleteMany({ where: { tokenHash: { in: surplus } } });
    await db.participantKey.createMany({ data: { ...key, approved: false }, skipDuplicates: true });
    if (free)
      await db.participantKey.updateMany({
        where: { ...key, approved: false },
        data: { approved: true, unconfirmed: true },
      });
    notify([participantId]);
    return token;
  }

  /** The other browsers that want this seat, or have it on their own word. One of those may not answer for another. */
  async toAnswer(participantId: string, token = ""): Promise<{ key: string; entered: boolean }[]> {
    const keys = await this.parts.db.participantKey.findMany({
      where: { participantId, ...unanswered },
      orderBy: { tokenHash: "asc" },
    });
    if (keys.some(({ tokenHash }) => tokenHash === sha256(token))) return [];
    return keys.map(({ tokenHash, approved }) => ({ key: tokenHash, entered: approved }));
  }

  /** The seat's holder says whether another browser is theirs. Both work if it is. */
  async answer(participantId: string, tokenHash: string, isTheirs: boolean): Promise<void> {
    const { participantKey } = this.parts.db;
    const where = { tokenHash, participantId, ...unanswered };
    await (isTheirs
      ? participantKey.updateMany({ where, data: { approved: true, unconfirmed: false } })
      : participantKey.deleteMany({ where }));
    this.changed(participantId);
  }

  /** The host's approval moves the seat, since whoever had it may have joined under another's name. */
  async answerAsHost(studyId: string, tokenHash: string, approved: boolean): Promise<void> {
    const { db } = this.parts;
    const where = { tokenHash, approved: false, participant: { studyId } };
    const participantId = (await db.participantKey.findFirst({ where }))?.participantId;
    if (!participantId) return;
    await db.$transaction(async (tx) => {
      if (!approved) return void (await tx.participantKey.deleteMany({ where }));
      const { count } = await tx.participantKey.updateMany({ where, data: { approved } });
      const others = { participantId, tokenHash: { not: tokenHash } };
      if (count > 0) await tx.participantKey.deleteMany({ where: others });
    });
    this.changed(participantId);
  }

  private changed(participantId: string): void {
    this.onRevoke(participantId);
    this.parts.notify([participantId]);
  }

  /** Nobody has it open, and it holds nothing that a classmate could read or erase. */
  private async isUnused(id: string): Promise<boolean> {
    const { db, isHere } = this.parts;
    if (isHere(id)) return false;
    const silent = await db.participant.count({
      where: {
        id,
        responses: { none: {} },
        calls: { none: { byResearcher: false } },
        study: { rooms: { none: { events: { some: { by: id, text: { not: null } } } } } },
      },
    });
    return silent > 0;
  }
}
