import { beforeAll, expect, test } from "vitest";
import { deviceCookie } from "@/core/contract/cookies";
import {
  actingAs,
  addAccount,
  bestDatabase,
  emptyDatabase,
  openServices,
} from "../support/databases";
import { openRoom } from "../support/sockets";
import { plainDesign, runStudy } from "../support/study";

const given = {};
beforeAll(async () => {
  given.services = await openServices(await emptyDatabase(bestDatabase));
  given.owner = await addAccount(given.services);
  given.act = await actingAs(given.services, given.owner);
});

const asGuest = (device, name, input) =>
  given.services.perform(name, input, { cookies: `${deviceCookie}=${device}`, origin: "" });
const joins = async (device, code) =>
  Boolean((await asGuest(device, "takeSeat", { code })).value?.roomId);
const command = (discussion, command) => given.act("commandDiscussion", { discussion, command });
const seatsIn = async (id) =>
  (await given.services.rooms.open(id)).state.people.map(({ seat }) => seat);

test("a removal locks the room, and a renewed link lets in only those who are given it", async () => {
  const { id: discussion, invite } = await openRoom(given.services, given.owner, { expected: 4 });
  for (const device of ["rude", "kind"]) await joins(device, invite);
  await command(discussion, { type: "remove", seat: (await seatsIn(discussion))[0] });
  expect((await asGuest("rude", "readWording", { discussion })).value.unseated).toBe("removed");
  expect((await asGuest("fresh", "readInvite", { code: invite })).value.locked).toBe(true);
  expect([await joins("fresh", invite), await joins("kind", invite)]).toEqual([false, true]);
  expect(await given.act("takePart", { discussion })).toMatchObject({ ok: true });

  await given.act("renewInvite", { discussion });
  await command(discussion, { type: "lock", locked: false });
  const renewed = (await given.services.discussions.detail(discussion)).invite;
  expect([await joins("fresh", invite), await joins("late", renewed)]).toEqual([false, true]);
  expect(await asGuest("kind", "readOwnRoom", { discussion })).toMatchObject({ ok: true });
});

test("a study's room has no link to renew, and a removal does not lock it", async () => {
  const run = await runStudy(given.services, given.owner, plainDesign());
  const { ids, roomId } = await run.group();
  await command(roomId, { type: "remove", seat: ids[0] });
  expect((await given.services.rooms.refresh(roomId)).state.locked).toBeUndefined();
  expect(await given.act("renewInvite", { discussion: roomId })).toMatchObject({
    code: "conflict",
  });
});

test("the list of discussions gives each outcome", async () => {
  const ids = [];
  for (const expected of [1, 1, 2]) {
    const { id, invite } = await openRoom(given.services, given.owner, { expected });
    await joins("guest", invite);
    ids.push(id);
  }
  const [seat] = await seatsIn(ids[0]);
  const { rooms } = given.services;
  const { seq } = await rooms.submit(ids[0], seat, { type: "add-option", text: "Zoo" });
  await rooms.submit(ids[0], seat, { type: "move", options: [seq] });
  for (const id of ids) await command(id, { type: "end" });
  const { rows } = (await given.act("listDiscussions")).value;
  expect(ids.map((id) => rows.find((row) => row.id === id).outcome)).toEqual([
    "Decided: Zoo",
    "No consensus",
    "Ended before it began",
  ]);
  for (const name of ["readDiscussion", "downloadTranscript"])
    expect(await given.act(name, { discussion: ids[2] })).toMatchObject({ ok: true });
});

test.each(["\0", "\ud800"])("%j is refused or dropped, and is never a fault", async (bad) => {
  const study = (await given.act("createStudy", { preset: "six-hats-trial" })).value;
  const refusal = { code: "invalid", error: expect.stringContaining("invisible character") };
  for (const design of [plainDesign({ title: `A${bad}` }), { deep: [{ [bad]: 1 }] }])
    expect(await given.act("saveDesign", { study, design })).toMatchObject(refusal);
  const email = `nobody${bad}@example.org`;
  expect(await given.act("shareStudy", { study, email, access: "view" })).toMatchObject({
    ok: false,
  });
  const server = { provider: "vllm", baseUrl: "http://127.0.0.1:9/v1" };
  const model = { ...server, name: `Local ${bad.charCodeAt(0)}${bad}`, model: `m${bad}` };
  expect(await given.act("saveModel", model)).toMatchObject({ ok: true });
  const address = { ...model, baseUrl: `${server.baseUrl}${bad}/x` };
  expect(await given.act("saveModel", address)).toMatchObject(refusal);
});
