import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { secretIn, startProgramServer } from "../../tests/support/program-server";
import { host } from "../site";
import { type Stage, signedIn, visitor } from "./stage";

// Accounts, tokens and programs. None of these grows with a study.

export async function accounts(stage: Stage): Promise<void> {
  const { db } = stage.services;
  const colleague = { name: "Colleague", email: "colleague@example.org", password: host.password };
  const token = (await stage.call("invite", {})).split("/").at(-1) as string;
  await stage.call("readInvitation", { token }, visitor());
  await stage.call("acceptInvitation", { token, ...colleague }, visitor());
  const first = await stage.call("signIn", colleague, visitor());
  await stage.call("signOut", { session: first.id }, visitor());
  const second = await stage.call("signIn", colleague, visitor());
  const passwords = { current: host.password, next: "another long password" };
  await stage.call("changePassword", passwords, await signedIn(stage.services, second.id));
  await stage.call("resetPassword", { email: colleague.email });
  await stage.call("readAccount", {});

  const { links } = await stage.call("listAccounts", {});
  await stage.call("cancelLink", { link: links[0]?.id as string });
  const { id: account } = await db.account.findFirstOrThrow({ where: { email: colleague.email } });
  await stage.call("setRole", { account, role: "admin" });
  const study = await stage.untimed("createStudy", { preset: "six-hats-trial" });
  await stage.call("shareStudy", { study, email: colleague.email, access: "view" });
  await stage.call("setDisabled", { account, disabled: true });
  await stage.call("removeAccount", { account });

  await stage.call("createToken", { name: "A script" });
  await stage.call("issueToken", { name: "Another", email: host.email }, stage.operator);
  const [made] = await stage.call("listTokens", {});
  await stage.call("revokeToken", { token: made?.id as string });
  await stage.call("checkHealth", {}, visitor());
}

export async function programs(stage: Stage): Promise<void> {
  const program = await startProgramServer(() => ({ body: { text: "Hello" } }));
  const named = { name: "mine" };
  await stage.call("addProgram", { ...named, url: program.url });
  await stage.call("moveProgram", { ...named, url: program.url });
  program.secret = secretIn(await stage.call("renewProgramSecret", named));
  await stage.call("testProgram", named).finally(program.close);
  await stage.call("removeProgram", named);
}

export async function slack(stage: Stage): Promise<void> {
  const agreeing = createServer((_, response) => response.end('{"ok":true}')).listen(
    0,
    "127.0.0.1",
  );
  await once(agreeing, "listening");
  stage.services.config.SLACK_API_URL = `http://127.0.0.1:${(agreeing.address() as AddressInfo).port}/`;
  const { owner = "" } = await stage.call("readSlack", {});
  await stage.call("saveSlack", { appToken: "xapp-1", botToken: "xoxb-1", owner, capUsd: 5 });
  await stage.call("testSlack", {}).finally(() => agreeing.close());
  await stage.call("disconnectSlack", {});
}
