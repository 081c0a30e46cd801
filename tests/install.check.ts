// Slow, and needs the package registry, so it has its own command: npm run test:install
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { callAction } from "./support/actions";
import { crowd, expectNothingLost } from "./support/crowd";
import { removeFolders, scratchFolder } from "./support/image";
import { startServer, stopServers } from "./support/server";
import { signIn } from "./support/visits";

const npm = async (cwd, ...args) =>
  (await promisify(execFile)("npm", args, { cwd, maxBuffer: 1e8 })).stdout;

const sources = {
  async "npm pack's tarball"() {
    const folder = scratchFolder();
    const printed = await npm(".", "pack", "--pack-destination", folder);
    return join(folder, printed.trim().split("\n").at(-1));
  },
  "a git URL": async () => `git+${pathToFileURL(".")}`,
};

afterAll(() => stopServers().then(removeFolders));

test.each(Object.keys(sources))(
  "installed from %s, it runs a discussion",
  { timeout: 900_000 },
  async (source) => {
    const home = scratchFolder();
    writeFileSync(join(home, "package.json"), "{}");
    await npm(home, "install", await sources[source]());
    const command = join(home, "node_modules/.bin/milliner");
    const server = await startServer({ MILLINER_DATA: join(home, "data") }, { command });
    const site = { url: server.url, root: join(home, "node_modules/milliner") };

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
