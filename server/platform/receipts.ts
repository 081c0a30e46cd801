import { deserialize, serialize } from "node:v8";
import { fail, type Outcome } from "@/core/basics/outcome";
import type { Db } from "./database/database";
import { KeySafe } from "./key-safe";
import type { Locks } from "./locks";
import { fingerprint, sha256 } from "./tokens";

const keptMs = 24 * 3_600_000;

const otherRequest = fail(
  "This Idempotency-Key was used for another request. Give each request its own.",
  "conflict",
);
const cutOff = fail(
  "The server stopped while it was doing this, so it may have been done. Look before you try again.",
  "conflict",
);

/** One request, which its caller may send any number of times. */
interface Request {
  /** The id that its caller gave it, with whatever else tells that caller from others. */
  key: string;
  name: string;
  input: unknown;
}

/** A file has no fields of its own to hash. */
const withFilesNamed = (input: unknown): unknown =>
  Object.entries(input ?? {}).map(([field, value]) => [
    field,
    value instanceof File ? [value.name, value.size] : value,
  ]);

/** Makes a request that changes something act once, however often and on whichever nodes it arrives. */
export class Receipts {
  constructor(
    private readonly db: Db,
    private readonly locks: Locks,
    private readonly secret: string,
  ) {}

  /** `act` calls `begin` just before it can change anything. A refusal leaves no receipt, so the request can be made again. */
  once(
    { key, name, input }: Request,
    act: (begin: () => Promise<unknown>) => Promise<Outcome<unknown>>,
  ): Promise<Outcome<unknown>> {
    const { db } = this;
    const where = { id: sha256(`${this.secret} ${key}`) };
    const requestHash = fingerprint([key, name, withFilesNamed(input)]);
    // An answer can hold a new token, or people's words, which nobody without the key can then read.
    const safe = new KeySafe(`${this.secret} ${key} seal`);
    return this.locks.hold(`request ${where.id}`, async () => {
      const known = await db.receipt.findUnique({ where });
      if (known && known.requestHash !== requestHash) return otherRequest;
      if (known)
        return known.sealed
          ? deserialize(Buffer.from(safe.unseal(known.sealed), "base64"))
          : cutOff;
      const outcome = await act(() => db.receipt.createMany({ data: { ...where, requestHash } }));
      const sealed = outcome.ok && safe.seal(serialize(outcome).toString("base64"));
      await (sealed
        ? db.receipt.updateMany({ where, data: { sealed } })
        : db.receipt.deleteMany({ where }));
      return outcome;
    });
  }

  async expire(now: number): Promise<void> {
    await this.db.receipt.deleteMany({ where: { at: { lt: new Date(now - keptMs) } } });
  }
}
