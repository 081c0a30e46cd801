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

/** An empty database's `services` and `settings`, an admin as `owner`, and `act` to call actions as them. */
export async function freshServices(more = {}, kind = bestDatabase) {
  const settings = { ...(await emptyDatabase(kind)), ...more };
  const services = await openServices(settings);
  const owner = await addAccount(services);
  // Signing in costs a password's hash, so it waits until a test acts.
  let acting = null;
  const act = async (...request) => {
    acting ??= actingAs(services, owner);
    return (await acting)(...request);
  };
  return { settings, services, owner, act };
}

/** One `freshServices` for all the tests of a file or a group. `prepare` starts any stand-ins, and returns their settings. */
export function sharedServices(prepare = () => ({}), kind = bestDatabase) {
  const given = {};
  beforeAll(async () => {
    Object.assign(given, await freshServices(await prepare(), kind));
  });
  return given;
}
