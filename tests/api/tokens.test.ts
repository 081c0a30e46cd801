import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { limits } from "@/core/basics/limits";
import { actions } from "@/server/actions";
import {
  actingAs,
  addAccount,
  bestDatabase,
  emptyDatabase,
  openServices,
} from "../support/databases";
import { dump, tablesIn } from "../support/datasets";
import { scratchFolder } from "../support/image";
import { milliner } from "../support/server";
import { plainDesign, runStudy } from "../support/study";
import { thorough } from "../support/thorough";

const given = {};
const withToken = (token, name = "readAccount", input = {}) =>
  given.services.perform(name, input, { token, origin: "https://lab.example" });

beforeAll(async () => {
  given.services = await openServices(await emptyDatabase(bestDatabase));
  given.firstLink = await given.services.accounts.firstLink();
});

const issue = (email, choices) =>
  given.services.perform(
    "issueToken",
    { email, name: "A script", ...choices },
    given.services.operator,
  );

async function person(name, role = "researcher") {
  const account = await addAccount(given.services, name, role);
  const act = await actingAs(given.services, account);
  const token = (await act("createToken", { name: `${name}'s script` })).value;
  return { ...account, act, token };
}

test("the first token makes an admin, who can then set a password and keep it", async () => {
  const { sessions, accounts } = given.services;
  expect(await issue("no address")).toMatchObject({ code: "invalid" });
  const { secret } = (await issue("First@Example.org")).value;
  expect((await withToken(secret)).value).toMatchObject({
    email: "first@example.org",
    role: "admin",
  });
  expect(await issue("second@example.org")).toMatchObject({ code: "not-found" });
  expect((await sessions.signIn("first@example.org", "", "test")).ok).toBe(false);

  const form = { name: "Other", email: "other@example.org", password: "a long password" };
  const accepted = await accounts.accept(given.firstLink.split("/").at(-1), form);
  expect(accepted.value.email).toBe("first@example.org");
  expect((await withToken(secret)).ok).toBe(true);
});

test("a token's secret is in no table, list or backup, and only its owner can revoke it", async () => {
  const { services } = given;
  const [ann, admin] = [await person("Ann"), await person("Admin", "admin")];
  await withToken(ann.token);
  const listed = (await ann.act("listTokens")).value;
  expect(listed).toMatchObject([
    { name: "Ann's script", usedAt: expect.any(Number), expired: false },
  ]);
  expect(JSON.stringify([listed, await dump(services)])).not.toContain(ann.token.slice(-20));
  const file = join(scratchFolder(), "backup");
  await services.perform("backUp", { file }, services.operator);
  expect(Object.keys(await tablesIn(file))).not.toContain("api_tokens");

  expect(await admin.act("revokeToken", { token: listed[0].id })).toMatchObject({
    code: "not-found",
  });
  expect(await withToken(ann.token, "createToken", { name: "More" })).toMatchObject({
    code: "no-access",
  });
  await ann.act("revokeToken", { token: listed[0].id });
  expect(await withToken(ann.token)).toMatchObject({ code: "signed-out" });
  given.admin = admin;
});

test("a token ends when it expires, with its password, and with its account", async () => {
  const { services, admin } = given;
  const { id, email, act } = await person("Bo");
  const ends = {
    expiry: () =>
      services.db.apiToken.updateMany({
        where: { accountId: id },
        data: { expiresAt: new Date() },
      }),
    change: () => act("changePassword", { current: "a long password", next: "another long one" }),
    async reset() {
      const link = (await services.accounts.resetLink(email)).value;
      await services.accounts.accept(link.split("/").at(-1), { password: "a third long one" });
    },
    async disabling() {
      await admin.act("setDisabled", { account: id, disabled: true });
      expect(await issue(email)).toMatchObject({ code: "conflict" });
      await admin.act("setDisabled", { account: id, disabled: false });
    },
    removal: () => admin.act("removeAccount", { account: id }),
  };
  for (const [cause, end] of Object.entries(ends)) {
    const { secret } = (await issue(email)).value;
    expect((await withToken(secret)).ok, cause).toBe(true);
    await end();
    expect(await withToken(secret), cause).toMatchObject({ code: "signed-out" });
  }
});

test("a token lasts as long as was asked, and an account can have only so many", async () => {
  const { act } = await person("Cy");
  expect(await act("createToken", { name: "Long", days: limits.tokenDays + 1 })).toMatchObject({
    code: "invalid",
  });
  for (let n = 1; n < limits.accountTokens; n++)
    await act("createToken", { name: "Week", days: "7" });
  expect(await act("createToken", { name: "One more" })).toMatchObject({ code: "too-large" });
  const days = (await act("listTokens")).value.map(({ expiresAt }) =>
    Math.round((expiresAt - Date.now()) / 86_400_000),
  );
  expect(new Set(days)).toEqual(new Set([7, 90]));
});

test("no action lets a read-only token change anything, and its downloads are logged", async () => {
  const { services, admin } = given;
  const run = await runStudy(services, admin, plainDesign());
  const { ids, roomId } = await run.group();
  await run.pass(301);
  const { secret } = (await issue(admin.email, { name: "Reader", readOnly: true })).value;
  await withToken(secret);
  const study = run.study.id;
  const input = {
    study,
    dataset: study,
    discussion: roomId,
    participant: ids[0],
    table: "posts",
    open: false,
    preset: "yes-and",
    question: "Which?",
    name: "A name",
    role: "admin",
  };
  const { acts: _, ...before } = await dump(services);
  const answered = [];
  // Signing in and the like need no account, so a token adds nothing to them.
  const forAnyone = async (name) =>
    (await actions[name].permission(services, { origin: "" }, {})).ok;
  for (const name of Object.keys(actions)) {
    if (await forAnyone(name)) continue;
    const { ok, code, value } = await withToken(secret, name, input);
    if (ok) answered.push(name);
    if (value instanceof ReadableStream) await value.cancel();
    if (actions[name].changes) expect(["read-only", "no-access"], name).toContain(code);
  }
  const { acts: _later, ...after } = await dump(services);
  expect(after).toEqual(before);
  expect(answered).toEqual(
    expect.arrayContaining(["downloadTable", "downloadDataset", "readResults"]),
  );

  await withToken(admin.token, "setStudyOpen", { study, open: false });
  expect(
    (await services.auditLog.ofStudy(study)).map(({ who, what }) => `${who}: ${what}`),
  ).toEqual(
    expect.arrayContaining([
      'Admin: Downloaded the table posts (with the token "Reader")',
      `Admin: Closed the study (with the token "Admin's script")`,
    ]),
  );
});

test.runIf(thorough)(
  "the commands take a study from a file to its close with no server",
  async () => {
    const settings = await emptyDatabase(bestDatabase);
    const file = join(scratchFolder(), "design.json");
    writeFileSync(file, JSON.stringify(plainDesign()));
    const study = async (...args) =>
      JSON.parse((await milliner(["study", ...args, "--json"], settings)).stdout);
    const { id } = await study("create", file);
    expect((await study("launch", id)).link).toMatch(
      /^http:\/\/127.0.0.1:3000\/s\/\w+\?PROLIFIC_PID=/,
    );
    expect(await milliner(["study", "launch", id, "--json"], settings)).toEqual({
      code: 1,
      stdout: "",
      stderr: "This study has been launched already.\n",
    });
    await study("close", id);
    expect(await study("list")).toMatchObject([{ id, title: "A study", status: "closed" }]);
    const { stdout, stderr } = await milliner(["token", "first@example.org"], settings);
    expect([stdout, stderr]).toEqual([
      expect.stringMatching(/^milliner_\w+\n$/),
      expect.stringContaining("first admin"),
    ]);
  },
);
