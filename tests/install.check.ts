// Slow, and needs the package registry, so it has its own command: npm run test:install
import { execFile } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { callAction } from "./support/actions";
import { crowd, expectNothingLost } from "./support/crowd";
import { scratchFolder } from "./support/image";
import { startServer } from "./support/server";
import { signIn } from "./support/visits";

const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, maxBuffer: 1e8 })).stdout;

async function install(source) {
  const home = scratchFolder();
  writeFileSync(join(home, "package.json"), "{}");
  await run(home, "npm", "install", source);
  return {
    root: join(home, "node_modules/milliner"),
    command: join(home, "node_modules/.bin/milliner"),
  };
}

const sources = {
  async "npm pack's tarball"() {
    const folder = scratchFolder();
    const printed = await run(".", "npm", "pack", "--pack-destination", folder);
    return install(join(folder, printed.trim().split("\n").at(-1)));
  },
  "a git URL": () => install(`git+${pathToFileURL(".")}`),
  /** Follows the first stage in a folder, so that it needs no Docker. */
  async "the Dockerfile's steps"() {
    const root = scratchFolder();
    const [, stage] = readFileSync("Dockerfile", "utf8").split(/^FROM .*$/m);
    for (const [, verb, rest] of stage.matchAll(/^(COPY|RUN) (.*)$/gm)) {
      if (verb === "RUN") await run(root, "sh", "-c", rest);
      else
        for (const path of rest.split(" ").slice(0, -1))
          cpSync(path, join(root, path), { recursive: true });
    }
    const megabytes = Number.parseInt(await run(root, "du", "-sm", "node_modules"), 10);
    console.log(`The image's node_modules takes ${megabytes} MB.`);
    expect(megabytes).toBeLessThan(430);
    // Pruning must leave the native code that checks uploaded pictures.
    await run(root, "node", "--eval", 'require("sharp")');
    return { root, command: join(root, "dist/milliner.js") };
  },
};

test.each(Object.keys(sources))(
  "installed from %s, it runs a discussion",
  { timeout: 900_000 },
  async (source) => {
    const { root, command } = await sources[source]();
    const server = await startServer({ MILLINER_DATA: join(scratchFolder(), "data") }, { command });
    const site = { url: server.url, root };

    const account = { name: "Host", email: "host@example.org", password: "a long password" };
    await callAction(site, "", "acceptInvitation", {
      ...account,
      token: server.firstLink().split("/").at(-1),
    });
    const { cookie } = await signIn(server.url, account.email);
    const { redirect } = await callAction(site, cookie, "createDiscussion", { question: "Which?" });
    const page = server.url + redirect.split(";")[0];
    const text = async (url) => (await fetch(url, { headers: { cookie } })).text();
    const html = await text(page);
    expect((await fetch(server.url + /src="(\/_next[^"]+)"/.exec(html)[1])).status).toBe(200);

    const people = await crowd(
      [server.url],
      [{ id: page.split("/").at(-1), invite: /join\/(\w+)/.exec(html)[1] }],
    );
    people[0].say("Facilitator, how long do we have?");
    await expect.poll(() => people[2].state().posts.at(-1)?.text).toBe("You have 20 minutes left.");
    await expectNothingLost(people);
    expect(await text(`${page}/transcript`)).toContain("how long do we have?");
  },
);
