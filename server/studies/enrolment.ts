import { parse } from "cookie";
import { participantCookiePrefix } from "@/core/cookies";
import { Throttle, throttled } from "../auth/throttle";
import type { Database, Tx } from "../db/database";
import { newId, newToken, sha256 } from "../tokens";
import { findStudy, overCap, type Study, type StudyParts, withStudyLock } from "./context";

export interface Admitted {
  participantId: string;
  /** For the browser's cookie. Absent if it holds one already. */
  token?: string;
}

export type TurnedAway =
  "draft" | "closed" | "full" | "unknown" | "throttled" | "elsewhere" | "begin";

export interface Arrival {
  cookies?: string | null;
  /** A Prolific or SONA id, or a lab seat's code. */
  id?: string;
  submissionId?: string;
  address?: string;
  /** They pressed a button, so they are not a link preview. */
  deliberate?: boolean;
}

export const tidyId = (id: string | undefined): string | undefined => {
  const tidy = id?.replace(/[\s-]/g, "").toLowerCase();
  return tidy && /^\w{1,64}$/.test(tidy) ? tidy : undefined;
};

/** What a person reads out to the researcher, to show which request for access is theirs. */
export const requestCode = (tokenHash: string): string => tokenHash.slice(0, 6).toUpperCase();

const mostRequests = 5;

/** Lets people into a study, and back into it. */
export class Enrolment {
  private readonly seatGuesses: Throttle;

  constructor(
    private readonly parts: StudyParts,
    pool: Database["pool"],
  ) {
    this.seatGuesses = new Throttle(pool, "seat", 300);
  }

  byCode(code: string): Promise<Study | undefined> {
    return findStudy(this.parts.db, { code: tidyId(code) ?? "" });
  }

  async arrive(study: Study, arrival: Arrival): Promise<Admitted | TurnedAway> {
    const { source } = study.design.recruit;
    const id = source === "open" ? undefined : tidyId(arrival.id);
    if (source === "lab") {
      if (!id) return arrival.id ? "unknown" : "begin";
      const where = { studyId_seatCode: { studyId: study.id, seatCode: id } };
      const seat = await this.seatGuesses.attempt(arrival.address ?? "", () =>
        this.parts.db.identity.findUnique({ where }),
      );
      if (seat === throttled) return "throttled";
      return seat ? this.admit(study, { seatCode: id }) : "unknown";
    }
    const own = await this.heldBy(study, arrival.cookies, id);
    if (own) return own;
    if (source === "open") return arrival.deliberate ? this.admit(study) : "begin";
    return id
      ? this.admit(study, { outsideId: id, submissionId: tidyId(arrival.submissionId) })
      : "begin";
  }

  /** Why nobody new can come in, if that is so. */
  async shut(
    study: Study,
    db: Tx = this.parts.db,
  ): Promise<"draft" | "closed" | "full" | undefined> {
    if (study.status !== "open") return study.status === "draft" ? "draft" : "closed";
    const status = { in: ["active", "completed"] };
    const taken = await db.participant.count({ where: { studyId: study.id, status } });
    return taken >= study.design.recruit.places || (await overCap(db, study)) ? "full" : undefined;
  }

  /** Knowing an outside id gets a browser only a request, which a researcher must approve. */
  async requestAccess(study: Study, id: string | undefined): Promise<string | undefined> {
    const { db } = this.parts;
    const where = { studyId_outsideId: { studyId: study.id, outsideId: tidyId(id) ?? "" } };
    const participantId = (await db.identity.findUnique({ where }))?.participantId;
    if (!participantId) return undefined;
    const waiting = await db.participantKey.findMany({ where: { participantId, approved: false } });
    const surplus = waiting.slice(mostRequests - 1).map(({ tokenHash }) => tokenHash);
    await db.participantKey.deleteMany({ where: { tokenHash: { in: surplus } } });
    return this.newKey(db, participantId, false);
  }

  /** Whose key this is, for a personal link or a request for access. */
  async keyOf(
    token: string,
  ): Promise<
    { participantId: string; studyId: string; approved: boolean; code: string } | undefined
  > {
    const key = await this.parts.db.participantKey.findUnique({
      where: { tokenHash: sha256(token) },
      include: { participant: true },
    });
    return key
      ? { ...key, studyId: key.participant.studyId, code: requestCode(key.tokenHash) }
      : undefined;
  }

  /** The participant of this study whom a browser's cookies prove, with this outside id if one is given. */
  async heldBy(
    study: Study,
    cookies: Arrival["cookies"],
    outsideId?: string,
  ): Promise<Admitted | undefined> {
    const hashes = Object.entries(parse(cookies ?? ""))
      .filter(([name]) => name.startsWith(participantCookiePrefix))
      .map(([, token = ""]) => sha256(token));
    if (hashes.length === 0) return undefined;
    const participant = {
      studyId: study.id,
      ...(outsideId && { identity: { outsideId: tidyId(outsideId) ?? "" } }),
    };
    const where = { tokenHash: { in: hashes }, approved: true, participant };
    return (
      (await this.parts.db.participantKey.findFirst({ where, select: { participantId: true } })) ??
      undefined
    );
  }

  private admit(
    study: Study,
    who?: { seatCode: string } | { outsideId: string; submissionId?: string },
  ): Promise<Admitted | TurnedAway> {
    const { db, rooms } = this.parts;
    const studyId = study.id;
    return withStudyLock(db, studyId, async (tx) => {
      const known =
        who &&
        (await tx.identity.findFirst({ where: { studyId, ...who, submissionId: undefined } }));
      if (known?.participantId) {
        // A seat's code is a secret of its holder's. An outside id is known to others too.
        if (!known.seatCode) return "elsewhere";
        return {
          participantId: known.participantId,
          token: await this.newKey(tx, known.participantId, true),
        };
      }
      const refusal = await this.shut(study, tx);
      if (refusal) return refusal;
      const [participantId, at] = [newId(), new Date(rooms.clock.now())];
      await tx.participant.createMany({
        data: { id: participantId, studyId, arrivedAt: at, movedAt: at },
      });
      if (known) await tx.identity.updateMany({ where: { id: known.id }, data: { participantId } });
      else if (who)
        await tx.identity.createMany({ data: { id: newId(), studyId, participantId, ...who } });
      return { participantId, token: await this.newKey(tx, participantId, true) };
    });
  }

  private async newKey(tx: Tx, participantId: string, approved: boolean): Promise<string> {
    const token = newToken();
    await tx.participantKey.createMany({
      data: { tokenHash: sha256(token), participantId, approved },
    });
    return token;
  }
}
