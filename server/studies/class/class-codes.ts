import { createHash } from "node:crypto";
import { classCodeLength, classCodeLetters } from "@/core/study/class-code";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { Throttle, type throttled } from "@/server/accounts/throttle";
import type { Clock } from "@/server/platform/clock";
import type { Database } from "@/server/platform/database/database";
import { findStudies, type Study } from "../study";

/** For one network address, in 15 minutes. A whole hall may share that address, and many mistype. */
export const mostWrongCodes = 500;

/** People come back to an ended class for its last round and its report. */
export const outlivesClassMs = 24 * 3_600_000;

/** A class's code follows from the secret in its link, so it is stored nowhere. */
export function classCodeOf({ code }: Pick<Study, "code">): string {
  const bytes = createHash("sha256").update(`class code ${code}`).digest();
  return Array.from(
    { length: classCodeLength },
    (_, place) => classCodeLetters[bytes.readUInt32BE(4 * place) % classCodeLetters.length],
  ).join("");
}

/** Finds a class by its code, and limits guesses. */
export class ClassCodes {
  private readonly guesses: Throttle;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {
    this.guesses = new Throttle(database.pool, "class-code", mostWrongCodes);
  }

  find(classCode: string, ip: string): Promise<Study | undefined | typeof throttled> {
    return this.guesses.attempt(ip, () => this.classWith(classCode));
  }

  private async classWith(classCode: string): Promise<Study | undefined> {
    const { db } = this.database;
    const endedLately = { gt: new Date(this.clock.now() - outlivesClassMs) };
    const launched = await db.study.findMany({
      where: {
        simulated: false,
        status: { not: "draft" },
        OR: [{ endedAt: null }, { endedAt: endedLately }],
      },
      select: { id: true, code: true },
    });
    const ids = launched.filter((study) => classCodeOf(study) === classCode).map(({ id }) => id);
    const studies = await findStudies(db, { id: { in: ids } });
    const classes = studies.filter(({ design }) => pacingOf(design).by === "host");
    // Two classes share a code once in 34 million. Neither is then chosen, and people must use the QR code.
    return classes.length === 1 ? classes[0] : undefined;
  }
}
