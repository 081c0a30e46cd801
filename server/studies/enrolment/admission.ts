import { LRUCache } from "lru-cache";
import { endings, holdsPlace } from "@/core/study/endings";
import { flagNames } from "@/server/moderation/flags";
import { Batches } from "@/server/platform/batches";
import type { Tx } from "@/server/platform/database/database";
import type { Identity } from "@/server/platform/database/generated/client";
import { newId, newToken, sha256 } from "@/server/platform/tokens";
import { nameKey } from "@/server/rooms/own-names";
import { takenNames } from "@/server/studies/class/own-names";
import { forgottenHash } from "@/server/studies/forgotten";
import { overCap, type Study, type StudyParts, withStudyLock } from "@/server/studies/study";

export interface Admitted {
  participantId: string;
  /** For the browser's cookie. Absent if it holds one already. */
  token?: string;
}

/** Why a study lets nobody in. */
export type Shut = "draft" | "closed" | "full" | "paused";

export type Verdict = Admitted | Shut | "elsewhere" | "withdrawn" | "unknown" | "name-taken";

/** Someone who asks for a place. Those who come by an open link have no seat code and no outside id. */
interface Applicant {
  seatCode?: string;
  outsideId?: string;
  submissionId?: string;
  name?: string;
  /** The key that they are to get, if it is fixed, so that a form sent twice is one arrival. */
  token?: string;
}

/** What is stored already about the people of a batch. */
interface Known {
  identityOf(applicant: Applicant): Identity | undefined;
  holderOf(applicant: Applicant): string | undefined;
  hasWithdrawn(applicant: Applicant): boolean;
  nameIsTaken(applicant: Applicant): boolean;
}

/** Arrivals with one id that are this close together come from one person's tabs. */
const firstLoadMs = 5_000;

/** How many more people a study can take, or why it takes none. */
export async function freePlaces(db: Tx, study: Study): Promise<number | Shut> {
  if (study.unsureSince) return "paused";
  if (study.status !== "open" || study.endedAt)
    return study.status === "draft" ? "draft" : "closed";
  const status = { in: ["active", ...endings].filter(holdsPlace) };
  const taken = await db.participant.count({ where: { studyId: study.id, status } });
  const free = study.design.recruit.places - taken;
  return free <= 0 || (await overCap(db, study)) ? "full" : free;
}

async function lookUp(tx: Tx, studyId: string, applicants: Applicant[]): Promise<Known> {
  const all = (field: keyof Applicant): string[] => applicants.flatMap((each) => each[field] ?? []);
  const [seatCodes, outsideIds, tokens] = [all("seatCode"), all("outsideId"), all("token")];
  const OR = [{ seatCode: { in: seatCodes } }, { outsideId: { in: outsideIds } }];
  const identities =
    seatCodes.length + outsideIds.length > 0
      ? await tx.identity.findMany({ where: { studyId, OR } })
      : [];
  const hash = { in: outsideIds.map((id) => forgottenHash(studyId, id)) };
  const forgotten =
    outsideIds.length > 0
      ? await tx.forgotten.findMany({ where: { studyId, hash, kind: "id" } })
      : [];
  const keys =
    tokens.length > 0
      ? await tx.participantKey.findMany({ where: { tokenHash: { in: tokens.map(sha256) } } })
      : [];
  const names = all("name").length > 0 ? await takenNames(tx, studyId) : new Set();
  const holders = new Map(keys.map(({ tokenHash, participantId }) => [tokenHash, participantId]));
  const withdrawn = new Set(forgotten.map((row) => row.hash));
  return {
    identityOf: ({ seatCode, outsideId }) =>
      identities.find((row) => row.seatCode === seatCode || row.outsideId === outsideId),
    holderOf: ({ token }) => token && holders.get(sha256(token)),
    hasWithdrawn: ({ outsideId }) =>
      outsideId !== undefined && withdrawn.has(forgottenHash(studyId, outsideId)),
    nameIsTaken: ({ name }) => name !== undefined && names.has(nameKey(name)),
  };
}

/** Gives out a study's places. Those who ask at the same moment share one turn on the study's lock. */
export class Admission {
  /** One that is evicted finishes its work, since the study's lock is what keeps order. */
  private readonly queues = new LRUCache<string, Batches<Applicant & { study: Study }, Verdict>>({
    max: 200,
  });

  constructor(private readonly parts: StudyParts) {}

  admit(study: Study, applicant: Applicant): Promise<Verdict> {
    const queue =
      this.queues.get(study.id) ??
      new Batches<Applicant & { study: Study }, Verdict>({
        // The last to ask read the study last, and so knows best whether it is still open.
        work: (batch) =>
          withStudyLock(this.parts.db, study.id, (tx) =>
            this.admitAll(tx, batch.at(-1)?.study ?? study, batch),
          ),
        keysOf: ({ seatCode, outsideId, token, name }) =>
          [seatCode, outsideId, token, name && nameKey(name)].flatMap((key) => key || []),
        most: 200,
      });
    this.queues.set(study.id, queue);
    return queue.add({ ...applicant, study });
  }

  private async admitAll(tx: Tx, study: Study, applicants: Applicant[]): Promise<Verdict[]> {
    const studyId = study.id;
    const known = await lookUp(tx, studyId, applicants);
    const places = await freePlaces(tx, study);
    const newcomers: { participantId: string; applicant: Applicant }[] = [];

    const judge = async (applicant: Applicant): Promise<Verdict> => {
      const token = applicant.token ?? newToken();
      const holder = known.holderOf(applicant);
      if (holder) return { participantId: holder, token };
      const identity = known.identityOf(applicant);
      const returning = identity?.participantId;
      if (returning) {
        // A seat code is secret, and so proves who is returning. An outside id does not, since others know it.
        const isTheirs = identity.seatCode || (await this.releaseUnused(tx, returning));
        return isTheirs ? { participantId: returning, token } : "elsewhere";
      }
      if (known.hasWithdrawn(applicant)) return "withdrawn";
      // The seat was removed while they waited.
      if (applicant.seatCode && !identity) return "unknown";
      // The name is checked before the places, since it may be their own from another browser,
      // which needs no new place.
      if (known.nameIsTaken(applicant)) return "name-taken";
      if (typeof places === "string") return places;
      if (newcomers.length >= places) return "full";
      const participantId = newId();
      newcomers.push({ participantId, applicant });
      return { participantId, token };
    };
    const verdicts: Verdict[] = [];
    for (const applicant of applicants) verdicts.push(await judge(applicant));

    await this.enrol(tx, studyId, newcomers, known);
    const keys = verdicts.flatMap((verdict) =>
      typeof verdict === "object" && verdict.token
        ? { tokenHash: sha256(verdict.token), participantId: verdict.participantId, approved: true }
        : [],
    );
    // The key from a form that was sent twice is stored already.
    if (keys.length > 0) await tx.participantKey.createMany({ data: keys, skipDuplicates: true });
    return verdicts;
  }

  private async enrol(
    tx: Tx,
    studyId: string,
    newcomers: { participantId: string; applicant: Applicant }[],
    known: Known,
  ): Promise<void> {
    if (newcomers.length === 0) return;
    const at = new Date(this.parts.rooms.clock.now());
    await tx.participant.createMany({
      data: newcomers.map(({ participantId: id }) => ({ id, studyId, arrivedAt: at, movedAt: at })),
    });
    const identities = [];
    for (const { participantId, applicant } of newcomers) {
      const { outsideId, submissionId, name } = applicant;
      // A lab's seats are stored before anyone takes them.
      const id = known.identityOf(applicant)?.id;
      if (id) await tx.identity.updateMany({ where: { id }, data: { participantId } });
      else if (outsideId || name)
        identities.push({ id: newId(), studyId, participantId, outsideId, submissionId, name });
    }
    if (identities.length > 0) await tx.identity.createMany({ data: identities });
    await flagNames(
      tx,
      identities.map(({ id, name }) => ({ identityId: id, name })),
    );
  }

  /**
   * On a poor connection the answer that holds the first key can be lost. Until consent there is
   * nothing to read, so a seat that nobody has open goes to whoever comes with its id.
   */
  private async releaseUnused(tx: Tx, id: string): Promise<boolean> {
    const { rooms, isHere } = this.parts;
    const arrivedAt = { lt: new Date(rooms.clock.now() - firstLoadMs) };
    const where = { id, arrivedAt, step: 0, status: "active" };
    if (isHere(id) || (await tx.participant.count({ where })) === 0) return false;
    await tx.participantKey.deleteMany({ where: { participantId: id } });
    return true;
  }
}
