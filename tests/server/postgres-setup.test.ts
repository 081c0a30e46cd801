import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, inject, test } from "vitest";
import { removeFolders, scratchFolder } from "../support/image";
import { freePort } from "../support/ports";
import { newDatabase, postgresBin, query, startPostgres } from "../support/postgres";
import { milliner, startServer, stopServers } from "../support/server";
import { thorough } from "../support/thorough";

afterEach(stopServers);
afterAll(removeFolders);

const settingsFor = (DATABASE_URL) => ({ DATABASE_URL, MILLINER_DATA: scratchFolder() });

/** Resolves to the one line with which a server on this database stops. */
async function refusal(url) {
  const PORT = String(await freePort());
  const { code, stderr } = await milliner(["serve"], { ...settingsFor(url), PORT });
  expect({ code, lines: stderr.trim().split("\n") }).toEqual({ code: 1, lines: [stderr.trim()] });
  return stderr;
}

const started = (url) => startServer(settingsFor(url), { args: ["worker"] });

describe.runIf(postgresBin)("a Postgres whose certificate is from a private authority", () => {
  let postgres = null;
  let authority = "";

  beforeAll(async () => {
    const cwd = scratchFolder();
    const issue = (name, ...rest) => {
      const request = `req -x509 -nodes -newkey rsa:2048 -subj /CN=${name} -keyout ${name}.key -out ${name}.crt`;
      execFileSync("openssl", [...request.split(" "), ...rest], { cwd, stdio: "ignore" });
    };
    issue("authority");
    issue("localhost", "-CA", "authority.crt", "-CAkey", "authority.key");
    authority = join(cwd, "authority.crt");
    const read = (ending) => readFileSync(join(cwd, `localhost.${ending}`), "utf8");
    postgres = await startPostgres({ crt: read("crt"), key: read("key") });
    return postgres.remove;
  });

  test.runIf(thorough)("is refused with the way to trust it, and that way works", async () => {
    const url = `${postgres.url.replace("127.0.0.1", "localhost")}?sslmode=require`;
    expect(await refusal(url)).toMatch(/authority.*sslrootcert=/);
    expect(await refusal(`${url}&sslrootcert=${authority}.gone`)).toContain("no such file");
    expect((await started(`${url}&sslrootcert=${authority}`)).output).not.toMatch(/warning/i);
  });

  test.runIf(thorough)(
    "under another name is refused with the way to check only its signer",
    async () => {
      const url = `${postgres.url}?sslmode=verify-ca&sslrootcert=${authority}`;
      expect(await refusal(url)).toContain("uselibpqcompat=true");
      await started(`${url}&uselibpqcompat=true`);
    },
  );
});

describe.runIf(postgresBin)("a Postgres", () => {
  test("without TLS says so when it is asked for", async () => {
    expect(await refusal(`${inject("postgres")}?sslmode=require`)).toContain("sslmode=disable");
  });

  test("lets a worker stop without a fault", async () => {
    const worker = await started(await newDatabase(inject("postgres")));
    expect([await worker.kill("SIGTERM"), worker.output]).toEqual([
      0,
      "The Milliner worker is running.\n",
    ]);
  });

  test("whose role lacks CREATE names the grants, which are enough", async () => {
    const owner = await newDatabase(inject("postgres"));
    const as = (role) => owner.replace("postgres@", `${role}@`);
    await query(owner, "CREATE ROLE modest LOGIN; CREATE ROLE stranger LOGIN");
    await query(owner, "REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    const [grants] = /GRANT .*/.exec(await refusal(as("modest")));
    await query(owner, grants);
    await started(as("modest"));

    await query(owner, grants.replaceAll("modest", "stranger"));
    expect(await refusal(as("stranger"))).toMatch(/permission denied.*role that owns/);
  });
});
