import { randomBytes } from "node:crypto";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Clock } from "@/server/platform/clock";
import type { Db } from "@/server/platform/database/database";
import type { KeySafe } from "@/server/platform/key-safe";
import { sha256 } from "@/server/platform/tokens";
import { failure } from "./completion";
import { noPrices } from "./endpoint";
import { explainFailure, type Model, type ModelRequest, type Reply } from "./model";
import { type Pin, type Pins, programKey } from "./pin";
import { askProgram, type Program } from "./program-call";
import { testRequest } from "./program-protocol";

const gone = failure({
  fault: "unreachable",
  detail: "its program was removed or moved, or needs a new secret",
});

export const noSuchProgram = (name: string): Outcome<never> =>
  fail(`No program is named "${name}". An admin can add it under Models.`, "not-found");

/** In the form that the Standard Webhooks libraries take. */
const newSecret = (): string => `whsec_${randomBytes(32).toString("base64")}`;

/** Researchers' own programs, in the table `addresses`. Everything outside this class knows one only by its name. */
export class Programs {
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
    return count > 0 ? succeed(secret) : fail(`A program is already named "${name}".`, "conflict");
  }

  async move(name: string, url: string): Promise<Outcome> {
    const { count } = await this.db.address.updateMany({ where: { name }, data: { url } });
    return count > 0 ? succeed() : noSuchProgram(name);
  }

  /** The value is the new secret. */
  async renewSecret(name: string): Promise<Outcome<string>> {
    const secret = newSecret();
    const data = { sealedSecret: this.keys.seal(secret) };
    const { count } = await this.db.address.updateMany({ where: { name }, data });
    return count > 0 ? succeed(secret) : noSuchProgram(name);
  }

  async remove(name: string): Promise<void> {
    await this.db.address.deleteMany({ where: { name } });
  }

  /** Each program as launching a study would pin it. */
  async pins(): Promise<Pins> {
    return Object.fromEntries(
      (await this.list()).map(({ name, url }) => [
        programKey(name),
        { ...noPrices, urlHash: sha256(url) },
      ]),
    );
  }

  /** The program is looked up for each call, so that a new secret reaches rooms that are running. */
  async ask(name: string, request: ModelRequest, clock: Clock, pin?: Pin): Promise<Reply> {
    const program = await clock.during(this.read(name)).catch(() => undefined);
    const moved = program && pin && pin.urlHash !== sha256(program.url);
    return program && !moved ? askProgram(program, request, clock) : gone;
  }

  private async read(name: string): Promise<Program | undefined> {
    const row = await this.db.address.findUnique({ where: { name } });
    return row ? { url: row.url, secret: this.keys.unseal(row.sealedSecret) } : undefined;
  }
}

/** Sends a made-up room. The value says how the test went. */
export async function testProgram(program: Model, clock: Clock): Promise<Outcome<string>> {
  const began = clock.now();
  const reply = await program.ask({
    prompt: () => ({ system: "", user: JSON.stringify(testRequest) }),
    maxTokens: 0,
    deadline: began + 20_000,
  });
  if (reply.fault) return fail(`${explainFailure(reply)}.`, "model-failed");
  return succeed(`${program.name} answered in ${((clock.now() - began) / 1000).toFixed(1)} s.`);
}
