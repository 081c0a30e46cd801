import { parse } from "cookie";
import { participantCookiePrefix } from "@/core/contract/cookies";
import { mayComeBack } from "@/core/study/lifecycle/state";
import { Throttle, throttled } from "@/server/accounts/throttle";
import { lookUpTogether } from "@/server/platform/batches";
import type { Database, Tx } from "@/server/platform/database/database";
import { newToken, sha256 } from "@/server/platform/tokens";
import { type NameRefusal, tidyName } from "@/server/rooms/own-names";
import { unfitName } from "@/server/studies/class/own-names";
import { forgottenHash } from "@/server/studies/forgotten";
import type { Lifecycle } from "@/server/studies/lifecycle/lifecycle";
import {
  findStudies,
  findStudy,
  type Study,
  type StudyParts,
  withStudyLock,
} from "@/server/studies/study";
import { Admission, type Admitted, freePlaces, type Shut, type Verdict } from "./admission";

type TurnedAway = Exclude<Verdict, Admitted> | NameRefusal | "throttled" | "not-an-id";

interface Arrival {
  cookies?: string | null;
  /** A Prolific or SONA id, or a lab seat's code. */
  id?: string;
  submissionId?: string;
  ip?: string;
  /** They typed the id, which did not come in their link. */
  typed?: boolean;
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

/** A ticket's key is tied to its study and outside id, so that it can never stand for anyone else's. */
export function keyFrom(ticket = "", ...whose: string[]): string | undefined {
  return /^[\w-]{22,64}$/.test(ticket) ? sha256([...whose, ticket].join(" ")) : undefined;
}

const mostRequests = 5;

/** Lets people into a study, and back into it. */
export class Enrolment {
  private readonly seatGuesses: Throttle;
  private readonly admission: Admission;
  private readonly withCode = lookUpTogether(async (codes) => {
    const studies = await findStudies(this.parts.db, { code: { in: codes } });
    return new Map(studies.map((study) => [study.code, study]));
  });

  constructor(
    private readonly parts: StudyParts,
    private readonly lifecycle: Lifecycle,
    pool: Database["pool"],
  ) {
    this.seatGuesses = new Throttle(pool, "seat", 300);
    this.admission = new Admission(parts);
  }

  byCode(code: string): Promise<Study | undefined> {
    return this.withCode(tidyId(code) ?? "");
  }

  async arrive(study: Study, arrival: Arrival): Promise<Admitted | TurnedAway> {
    if (study.unsureSince) return "paused";
    const { source } = study.design.recruit;
    const id = source === "open" ? undefined : tidyId(arrival.id);
    if (source === "lab") {
      if (!id) return "unknown";
      const where = { studyId_seatCode: { studyId: study.id, seatCode: id } };
      const seat = await this.seatGuesses.attempt(arrival.ip ?? "", () =>
        this.parts.db.identity.findUnique({ where }),
      );
      if (seat === throttled) return "throttled";
      const admitted = seat ? await this.admission.admit(study, { seatCode: id }) : "unknown";
      return seat?.participantId && typeof admitted === "object"
        ? this.readmit(admitted)
        : admitted;
    }
    const own = await this.provenByCookies(study, arrival.cookies, id);
    if (own) return this.readmit(own);
    if (source === "open") return this.admitByOpenLink(study, arrival);
    if (!id) return "not-an-id";
    const plausible =
      !arrival.typed ||
      idPatterns[source]?.test(id) ||
      (await this.parts.db.identity.count({ where: { studyId: study.id, outsideId: id } })) > 0;
    if (!plausible) return "not-an-id";
    return this.admission.admit(study, {
      outsideId: id,
      submissionId: tidyId(arrival.submissionId),
      token: keyFrom(arrival.ticket, study.id, id),
    });
  }

  /** Why nobody new can come in, if that is so. */
  async shut(study: Study, db: Tx = this.parts.db): Promise<Shut | undefined> {
    const places = await freePlaces(db, study);
    return typeof places === "string" ? places : undefined;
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
    const token = newToken();
    await db.participantKey.create({
      data: { tokenHash: sha256(token), participantId, approved: false },
    });
    return token;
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
    const { db } = this.parts;
    const keys = await db.participantKey.findMany({
      where: { tokenHash: { in: hashes }, approved: true, participant: { studyId: study.id } },
      select: { participant: { select: { id: true, status: true, identity: true } } },
    });
    const id = tidyId(outsideId);
    const people = keys.map(({ participant }) => participant);
    const named = people.find(({ identity }) => !id || identity?.outsideId === id);
    if (named) return { participantId: named.id };
    // Withdrawing erases the id, and leaves a last page that may hold their code or their credit.
    const gone = people.find(({ status }) => status === "withdrawn");
    const where = { studyId: study.id, kind: "id", hash: forgottenHash(study.id, id ?? "") };
    return gone && (await db.forgotten.count({ where })) ? { participantId: gone.id } : undefined;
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
    const name = study.design.lobby.ownNames ? tidyName(arrival.name) : "";
    const unfit = name && (await unfitName(this.parts.library, study, name));
    if (unfit) return unfit;
    const token = keyFrom(arrival.ticket, study.id);
    return this.admission.admit(study, { token, name: name || undefined });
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
}
