import { randomBytes } from "node:crypto";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Clock } from "@/server/platform/clock";
import type { Db } from "@/server/platform/database/database";
import type { KeySafe } from "@/server/platform/key-safe";
import { sha256 } from "@/server/platform/tokens";
import { type Address, askAddress } from "./address-call";
import { testRequest } from "./address-protocol";
import { failure } from "./completion";
import { noPrices } from "./endpoint";
import { explainFailure, type Model, type ModelRequest, type Reply } from "./model";
import { addressKey, type Pin, type Pins } from "./pin";

const gone = failure({
  fault: "unreachable",
  detail: "its address was removed or moved, or needs a new secret",
});

export const noSuchAddress = (name: string): Outcome<never> =>
  fail(`No address is named "${name}". An admin can add it under Models.`, "not-found");

/** In the form that the Standard Webhooks libraries take. */
const newSecret = (): string => `whsec_${randomBytes(32).toString("base64")}`;

/** Where researchers' own programs listen. Everything outside this class knows one only by its name. */
export class Addresses {
  constructor(
    private readonly db: Db,
    private readonly keys: KeySafe,
  ) {}

  /** The URLs are for admins alone. */
  list(): Promise<{ name: string; url: string }[]> {
    return this.db.address.findMany({
      select: { name: true, url: true },
      orderBy: { name: "asc" },
    });
  }

  async names(): Promise<string[]> {
    return (await this.list()).map(({ name }) => name);
  }

  /** The value is its secret, which cannot be read again. */
  async add(name: string, url: string): Promise<Outcome<string>> {
    const secret = newSecret();
    const { count } = await this.db.address.createMany({
      data: { name, url, sealedSecret: this.keys.seal(secret) },
      skipDuplicates: true,
    });
    return count > 0 ? succeed(secret) : fail(`An address is already named "${name}".`, "conflict");
  }

  async move(name: string, url: string): Promise<Outcome> {
    const { count } = await this.db.address.updateMany({ where: { name }, data: { url } });
    return count > 0 ? succeed() : noSuchAddress(name);
  }

  /** The value is the new secret. */
  async renewSecret(name: string): Promise<Outcome<string>> {
    const secret = newSecret();
    const data = { sealedSecret: this.keys.seal(secret) };
    const { count } = await this.db.address.updateMany({ where: { name }, data });
    return count > 0 ? succeed(secret) : noSuchAddress(name);
  }

  async remove(name: string): Promise<void> {
    await this.db.address.deleteMany({ where: { name } });
  }

  /** Each address as launching a study would pin it. */
  async pins(): Promise<Pins> {
    return Object.fromEntries(
      (await this.list()).map(({ name, url }) => [
        addressKey(name),
        { ...noPrices, urlHash: sha256(url) },
      ]),
    );
  }

  /** The address is looked up for each call, so that a new secret reaches rooms that are running. */
  async ask(name: string, request: ModelRequest, clock: Clock, pin?: Pin): Promise<Reply> {
    const address = await clock.during(this.read(name)).catch(() => undefined);
    const moved = address && pin && pin.urlHash !== sha256(address.url);
    return address && !moved ? askAddress(address, request, clock) : gone;
  }

  private async read(name: string): Promise<Address | undefined> {
    const row = await this.db.address.findUnique({ where: { name } });
    return row ? { url: row.url, secret: this.keys.unseal(row.sealedSecret) } : undefined;
  }
}

/** Sends a made-up room. The value says how the test went. */
export async function testAddress(address: Model, clock: Clock): Promise<Outcome<string>> {
  const began = clock.now();
  const reply = await address.ask({
    prompt: () => ({ system: "", user: JSON.stringify(testRequest) }),
    maxTokens: 0,
    deadline: began + 20_000,
  });
  if (reply.fault) return fail(`${explainFailure(reply)}.`, "model-failed");
  return succeed(`${address.name} answered in ${((clock.now() - began) / 1000).toFixed(1)} s.`);
}
