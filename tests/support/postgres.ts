import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import pg from "pg";
import { freePort } from "./ports";

const debian = "/usr/lib/postgresql";

/** Where Postgres's programs are, if it is installed. */
export const postgresBin = [
  ...(existsSync(debian) ? readdirSync(debian).map((version) => join(debian, version, "bin")) : []),
  ...(process.env.PATH ?? "").split(delimiter),
].find((folder) => existsSync(join(folder, "initdb")));

if (process.env.REQUIRE_POSTGRES && !postgresBin) throw new Error("Postgres is not installed");

/**
 * A throw-away server on loopback. Postgres will not run as root, so root runs it as nobody.
 * Given a certificate and its key, it offers TLS.
 */
export async function startPostgres(tls?: { crt: string; key: string }) {
  const folder = mkdtempSync(join(tmpdir(), "milliner-postgres-"));
  const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const port = await freePort();
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(postgresBin ?? "", program), ["-D", folder, ...args], {
      ...user,
      cwd: folder,
      stdio: "ignore",
    });
  const settings = `-p ${port} -h 127.0.0.1 -k ${folder} -c max_connections=200 -c ssl=${Boolean(tls)}`;
  const start = () => run("pg_ctl", "-w", "-l", join(folder, "log"), "-o", settings, "start");
  const crash = () => run("pg_ctl", "-w", "-m", "immediate", "stop");
  run("initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync");
  for (const [ending, content] of Object.entries(tls ?? {})) {
    const file = join(folder, `server.${ending}`);
    writeFileSync(file, content, { mode: 0o600 });
    if (user.uid) chownSync(file, user.uid, user.gid);
  }
  start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start,
    crash,
    remove() {
      if (existsSync(join(folder, "postmaster.pid"))) crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function query(url: string, sql: string, values: unknown[] = []) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql, values).finally(() => client.end())).rows;
}

export async function newDatabase(serverUrl: string) {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await query(serverUrl, `CREATE DATABASE ${name}`);
  return serverUrl.replace(/postgres$/, name);
}
