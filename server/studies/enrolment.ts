import { parse } from "cookie";
import { participantCookiePrefix } from "@/core/contract/cookies";
import { mayComeBack } from "@/core/study/lifecycle/state";
import { Throttle, throttled } from "@/server/accounts/throttle";
import type { Database, Tx } from "@/server/platform/database/database";
import { newId, newToken, sha256 } from "@/server/platform/tokens";
import { forgottenHash } from "./forgotten";
import type { Lifecycle } from "./lifecycle";
import { isNameTaken, type NameRefusal, tidyName, unfitName } from "./own-names";
import { findStudy, overCap, type Study, type StudyParts, withStudyLock } from "./study";

export interface Admitted {
  participantId: string;
  /** For the browser's cookie. Absent if it holds one already. */
  token?: string;
}

export type TurnedAway =
  Shut | NameRefusal | "unknown" | "throttled" | "elsewhere" | "withdrawn" | "not-an-id" | "begin";

export interface Arrival {
  cookies?: string | null;
  /** A Prolific or SONA id, or a lab seat's code. */
  id?: string;
  submissionId?: string;
  address?: string;
  /** They pressed a button, so they are not a link preview. */
  deliberate?: boolean;
  /** What they want to be called, in a class that uses own names. */
  name?: string;
  /** A secret from the first screen, which becomes their key, so that a form sent twice is one arrival. */
  ticket?: string;
}

export const tidyId = (id: string | undefined): string | undefined => {
  // Prolific gives each person an e-mail address that is their id at its own domain.
  const tidy = id
    ?.normalize("NFKC")
    .replace(/[\s-]/g, "")
    .toLowerCase()
    .replace(/@email\.prolific\.\w+$/, "");
  return tidy && /^\w{1,64}$/.test(tidy) ? tidy : undefined;
};

/** What Prolific's and SONA's ids look like. A link is trusted to carry one, but a person may type anything. */
const idPatterns: Partial<Record<string, RegExp>> = { prolific: /^[\da-f]{24}$/, sona: /^\d+$/ };

/** What a person reads out to the researcher, to show which request for access is theirs. */
export const requestCode = (tokenHash: string): string => tokenHash.slice(0, 6).toUpperCase();

/** Why a study lets nobody in. */
type Shut = "draft" | "closed" | "full" | "paused";

const mostRequests = 5;
/** Opens of one link that are this close together are one arrival. */
const firstLoadMs = 5_000;

/** Lets people into a study, and back into it. */
export class Enrolment {
  private readonly seatGuesses: Throttle;

  constructor(
    private readonly parts: StudyParts,
    private readonly lifecycle: Lifecycle,
    pool: Database["pool"],
  ) {
    this.seatGuesses = new Throttle(pool, "seat", 300);
  }

  byCode(code: string): Promise<Study | undefined> {
    return findStudy(this.parts.db, { code: tidyId(code) ?? "" });
  }

  async arrive(study: Study, arrival: Arrival): Promise<Admitted | TurnedAway> {
    if (study.unsureSince) return "paused";
    const { source } = study.design.recruit;
    const id = source === "open" ? undefined : tidyId(arrival.id);
    if (source === "lab") {
      if (!id) return arrival.id ? "unknown" : "begin";
      const where = { studyId_seatCode: { studyId: study.id, seatCode: id } };
      const seat = await this.seatGuesses.attempt(arrival.address ?? "", () =>
        this.parts.db.identity.findUnique({ where }),
      );
      if (seat === throttled) return "throttled";
      const admitted = seat ? await this.admit(study, { seatCode: id }) : "unknown";
      return seat?.participantId && typeof admitted === "object"
        ? this.readmit(admitted)
        : admitted;
    }
    const own = await this.provenByCookies(study, arrival.cookies, id);
    if (own) return this.readmit(own);
    if (source === "open")
      return arrival.deliberate ? this.admitByOpenLink(study, arrival) : "begin";
    if (!id) return arrival.deliberate ? "not-an-id" : "begin";
    const plausible =
      !arrival.deliberate ||
      idPatterns[source]?.test(id) ||
      (await this.parts.db.identity.count({ where: { studyId: study.id, outsideId: id } })) > 0;
    return plausible
      ? this.admit(study, { outsideId: id, submissionId: tidyId(arrival.submissionId) })
      : "not-an-id";
  }

  /** Why nobody new can come in, if that is so. */
  async shut(study: Study, db: Tx = this.parts.db): Promise<Shut | undefined> {
    if (study.unsureSince) return "paused";
    if (study.status !== "open" || study.endedAt)
      return study.status === "draft" ? "draft" : "closed";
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
  async provenByCookies(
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

  /** When someone takes a lab seat, the other participants whose cookies this browser must give up. */
  async sharingComputerWith(participantId: string, cookies: Arrival["cookies"]): Promise<string[]> {
    const others = Object.keys(parse(cookies ?? ""))
      .filter((name) => name.startsWith(participantCookiePrefix))
      .map((name) => name.slice(participantCookiePrefix.length))
      .filter((id) => id !== participantId);
    if (others.length === 0) return [];
    const inLab = await this.parts.db.identity.count({
      where: { participantId, seatCode: { not: null } },
    });
    return inLab ? others : [];
  }

  private async admitByOpenLink(study: Study, arrival: Arrival): Promise<Admitted | TurnedAway> {
    const { db, library } = this.parts;
    const name = study.design.lobby.ownNames ? tidyName(arrival.name) : "";
    const unfit = name && (await unfitName(library, study, name));
    if (unfit) return unfit;
    const ticket = /^[\w-]{22,64}$/.test(arrival.ticket ?? "") ? arrival.ticket : undefined;
    // It is tied to the study, so that it can never stand for a key of another.
    const token = ticket ? sha256(`${study.id} ${ticket}`) : newToken();
    return withStudyLock(db, study.id, async (tx) => {
      const key =
        ticket && (await tx.participantKey.findUnique({ where: { tokenHash: sha256(token) } }));
      if (key) return { participantId: key.participantId, token };
      const refusal = await this.shut(study, tx);
      if (refusal) return refusal;
      if (name && (await isNameTaken(tx, study.id, name))) return "name-taken";
      const participantId = await this.enrol(tx, study.id);
      if (name)
        await tx.identity.createMany({
          data: { id: newId(), studyId: study.id, participantId, name },
        });
      return { participantId, token: await this.newKey(tx, participantId, true, token) };
    });
  }

  private async enrol(tx: Tx, studyId: string): Promise<string> {
    const [id, at] = [newId(), new Date(this.parts.rooms.clock.now())];
    await tx.participant.createMany({ data: { id, studyId, arrivedAt: at, movedAt: at } });
    return id;
  }

  private admit(
    study: Study,
    who: { seatCode: string } | { outsideId: string; submissionId?: string },
  ): Promise<Admitted | TurnedAway> {
    const { db } = this.parts;
    const studyId = study.id;
    return withStudyLock(db, studyId, async (tx) => {
      const known = await tx.identity.findFirst({
        where: { studyId, ...who, submissionId: undefined },
      });
      const returning = known?.participantId;
      if (returning) {
        // A seat's code is a secret of its holder's. An outside id is known to others too.
        if (!known.seatCode && !(await this.releaseUnused(tx, returning))) return "elsewhere";
        return { participantId: returning, token: await this.newKey(tx, returning, true) };
      }
      const hash = "outsideId" in who && forgottenHash(studyId, who.outsideId);
      if (hash && (await tx.forgotten.count({ where: { studyId, hash, kind: "id" } })))
        return "withdrawn";
      const refusal = await this.shut(study, tx);
      if (refusal) return refusal;
      const participantId = await this.enrol(tx, studyId);
      if (known) await tx.identity.updateMany({ where: { id: known.id }, data: { participantId } });
      else await tx.identity.createMany({ data: { id: newId(), studyId, participantId, ...who } });
      return { participantId, token: await this.newKey(tx, participantId, true) };
    });
  }

  /** Someone who was dropped before they had a group carries on, if there is still a place. */
  async comeBack(id: string): Promise<Shut | undefined> {
    const { db, notify } = this.parts;
    const select = { status: true, groupId: true, studyId: true };
    const person = await db.participant.findUnique({ where: { id }, select });
    const study = person && mayComeBack(person) && (await findStudy(db, { id: person.studyId }));
    if (!study) return undefined;
    const refusal = await withStudyLock(db, study.id, async (tx) => {
      const shut = await this.shut(study, tx);
      const stillDropped = await tx.participant.count({ where: { id, status: "dropped" } });
      if (!shut && stillDropped)
        await this.lifecycle.happenIn(tx, study, { type: "reinstated", id });
      return shut;
    });
    notify([id]);
    return refusal;
  }

  private async readmit(admitted: Admitted): Promise<Admitted> {
    await this.comeBack(admitted.participantId);
    return admitted;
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

  private async newKey(
    tx: Tx,
    participantId: string,
    approved: boolean,
    token = newToken(),
  ): Promise<string> {
    await tx.participantKey.createMany({
      data: { tokenHash: sha256(token), participantId, approved },
    });
    return token;
  }
}
