import { encode } from "next-auth/jwt";
import { beforeAll, inject } from "vitest";
import { hashPassword } from "@/server/accounts/passwords";
import { performer } from "@/server/actions";
import { operatorAt } from "@/server/actions/action";
import { createServices } from "@/server/actions/services";
import { readConfig } from "@/server/platform/config";
import { readSecret } from "@/server/platform/data-folder";
import { openDatabase } from "@/server/platform/database/database";
import { newId } from "@/server/platform/tokens";
import { dataFolder, scratchFolder } from "./image";
import { newDatabase, postgresBin } from "./postgres";

export const databaseKinds = postgresBin ? ["embedded", "postgres"] : ["embedded"];
export const bestDatabase = databaseKinds.at(-1);

/** The settings for an empty database of this kind. */
export async function emptyDatabase(kind) {
  if (kind === "embedded") return { MILLINER_DATA: dataFolder() };
  return { MILLINER_DATA: scratchFolder(), DATABASE_URL: await newDatabase(inject("postgres")) };
}

const opened = new Set();

export async function closeServices() {
  for (const services of opened) await services.close();
}

export async function openServices(settings) {
  const config = readConfig(settings);
  const database = await openDatabase(config);
  const close = () => opened.delete(services) && database.close();
  const services = { ...createServices(config, database), close };
  services.perform = performer(services);
  services.operator = operatorAt(config);
  opened.add(services);
  return services;
}

/** A hash takes a quarter of a second by design, so all these accounts share one. */
let sharedHash = null;

export async function addAccount({ db, staff }, name = "Host", role = "admin") {
  const email = `${name.toLowerCase()}@example.org`;
  sharedHash ??= await hashPassword("a long password");
  const data = { id: newId(), name, email, role, passwordHash: sharedHash };
  await db.account.createMany({ data, skipDuplicates: true });
  return (await staff.list()).find((account) => account.email === email);
}

/** Signs an account in, and returns a function that calls actions as them. */
export async function actingAs({ sessions, config, perform }, { email }) {
  const session = await sessions.signIn(email, "a long password", "test");
  const token = await encode({ token: { sub: session.value.id }, secret: readSecret(config) });
  const caller = { cookies: `next-auth.session-token=${token}`, origin: "https://lab.example" };
  return (name, input = {}, requestId) => perform(name, input, { ...caller, requestId });
}

/** Gives the tests of one file an empty database's `services`, an admin as `owner`, and `act` to call actions as them. */
export function sharedServices() {
  const given = {};
  beforeAll(async () => {
    given.services = await openServices(await emptyDatabase(bestDatabase));
    given.owner = await addAccount(given.services);
  });
  // Signing in costs a password's hash, so it waits until a test acts.
  let acting = null;
  given.act = async (...request) => {
    acting ??= actingAs(given.services, given.owner);
    return (await acting)(...request);
  };
  return given;
}
