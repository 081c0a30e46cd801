import { expect, test } from "vitest";
import {
  actingAs,
  addAccount,
  bestDatabase,
  emptyDatabase,
  openServices,
} from "../support/databases";

const password = "a long password";
const tokenOf = (link) => link.split("/").at(-1);

test("an admin demotes, disables and removes people, and always leaves an admin", async () => {
  const services = await openServices(await emptyDatabase(bestDatabase));
  const first = await addAccount(services, "First");
  const second = await addAccount(services, "Second");
  const [admin, other] = [await actingAs(services, first), await actingAs(services, second)];
  const study = (await other("createStudy", { preset: "ptfa-pilot" })).value;
  const wayBack = tokenOf((await other("invite", { role: "admin" })).value);

  await admin("setRole", { account: second.id, role: "researcher" });
  expect((await other("listAccounts", {})).code).toBe("no-access");
  expect(await services.accounts.invitation(wayBack)).toBeUndefined();
  expect((await admin("setRole", { account: first.id, role: "researcher" })).error).toContain(
    "only admin",
  );
  expect((await admin("setDisabled", { account: first.id, disabled: true })).error).toContain(
    "only admin",
  );

  const signsIn = async () => (await services.sessions.signIn(second.email, password, "")).ok;
  await admin("setDisabled", { account: second.id, disabled: true });
  expect([(await other("readAccount", {})).code, await signsIn()]).toEqual(["signed-out", false]);
  await admin("setDisabled", { account: second.id, disabled: false });
  expect(await signsIn()).toBe(true);

  await admin("removeAccount", { account: second.id });
  expect(await signsIn()).toBe(false);
  expect((await services.studies.find(study)).ownerId).toBe(first.id);
  expect((await addAccount(services, "Second")).id).not.toBe(second.id);
});

test("a link can be cancelled, and a reset link ends with a change of password", async () => {
  const services = await openServices(await emptyDatabase(bestDatabase));
  const account = await addAccount(services, "First");
  const admin = await actingAs(services, account);
  const invitation = tokenOf((await admin("invite", {})).value);
  const reset = tokenOf((await admin("resetPassword", { email: account.email })).value);
  const open = async () => [
    Boolean(await services.accounts.invitation(invitation)),
    Boolean(await services.accounts.invitation(reset)),
  ];
  const { links } = (await admin("listAccounts", {})).value;
  await admin("cancelLink", { link: links.find(({ email }) => !email).id });
  expect(await open()).toEqual([false, true]);
  await admin("changePassword", { current: password, next: "another long password" });
  expect(await open()).toEqual([false, false]);
});
