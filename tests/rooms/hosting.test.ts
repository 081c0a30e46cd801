import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { deviceCookie } from "@/core/contract/cookies";
import { transcriptPreview } from "@/server/files/transcripts/preview";
import { sharedServices } from "../support/databases";
import { exported } from "../support/datasets";
import { openRoom } from "../support/sockets";
import { plainDesign, runStudy } from "../support/study";

const given = sharedServices();

const asGuest = (device, name, input) =>
  given.services.perform(name, input, { cookies: `${deviceCookie}=${device}`, origin: "" });
const joins = async (device, code) =>
  Boolean((await asGuest(device, "takeSeat", { code })).value?.roomId);
const command = (discussion, command) => given.act("commandDiscussion", { discussion, command });
const transcriptOf = async (discussion) =>
  parse((await given.act("downloadTranscript", { discussion })).value.file, {
    bom: true,
    columns: true,
  });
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

test("own names are shown in the room and to the host, and stay out of the log and the dataset", async () => {
  const { services, owner, act } = given;
  const { id: discussion, invite: code } = await openRoom(services, owner, { ownNames: true });
  const take = async (device, name) => (await asGuest(device, "takeSeat", { code, name })).value;
  const rivals = await Promise.all([take("one", "Priyanka Rao"), take("two", " priyanka  RAO")]);
  expect(rivals.map(({ refusal }) => refusal).sort()).toEqual(["name-taken", undefined]);
  const [named, other] = rivals[0].roomId ? ["one", "two"] : ["two", "one"];
  for (const name of ["Facilitator", "host"])
    expect((await take(other, name)).refusal).toBe("name-reserved");
  for (const name of ["J", "Jo".repeat(500)])
    expect((await take(other, name)).refusal).toBe("name-unfit");
  await Promise.all([take(other, "Tomasz"), take(other, "Tomasz")]);
  await take(named, "Somebody Else");
  await take("shy", "");
  await command(discussion, { type: "lock", locked: true });
  expect((await take("late", "Wilhelmina")).refusal).toBe("locked");
  expect(await services.db.seatName.count({ where: { roomId: discussion } })).toBe(2);

  const seats = await seatsIn(discussion);
  const { names, initial } = (await asGuest("shy", "readOwnRoom", { discussion })).value;
  const pseudonym = services.rooms.cached(discussion).state.people[2].name;
  expect(seats.map((seat) => names[seat].toLowerCase())).toEqual([
    "priyanka rao",
    "tomasz",
    pseudonym.toLowerCase(),
  ]);
  expect((await act("readDiscussion", { discussion })).value.names).toEqual(names);
  expect(JSON.stringify(initial)).not.toMatch(/priyanka|tomasz/i);

  await services.rooms.submit(discussion, seats[1], { type: "post", text: "Over to Priyanka" });
  const data = await exported(services, discussion);
  expect(data.table("posts").at(-1).text).toBe("Over to [name]");
  expect(data.everything()).not.toMatch(/priyanka|tomasz/i);
  expect((await services.datasets.transcript(discussion, false)).value).not.toMatch(
    /priyanka|tomasz/i,
  );
  expect((await transcriptOf(discussion)).at(-1)).toMatchObject({ speaker: "Tomasz" });
  await act("deleteDiscussion", { discussion });
  expect(await services.db.seatName.count({ where: { roomId: discussion } })).toBe(0);
});

test("a transcript tells of a pause, an extension, a removal and the end, and can still be replayed", async () => {
  const { id, invite } = await openRoom(given.services, given.owner, {
    expected: 2,
    facilitator: "none",
  });
  for (const device of ["rude", "kind"]) await joins(device, invite);
  const [rude, kind] = given.services.rooms.cached(id).state.people;
  for (const paused of [true, false]) await command(id, { type: "pause", paused });
  await given.services.rooms.submit(id, kind.seat, { type: "post", text: "Here again" });
  await command(id, { type: "extend", seconds: 120 });
  await command(id, { type: "remove", seat: rude.seat });
  await command(id, { type: "end" });
  const story = [
    "The discussion was paused",
    "The discussion resumed",
    "Here again",
    "The discussion was extended by 2 min",
    `${rude.name} was removed`,
    "The discussion ended: the host ended it",
  ];
  expect((await transcriptOf(id)).map(({ text }) => text)).toEqual(story);
  expect((await exported(given.services, id)).text("transcript.txt")).toMatch(
    new RegExp(story.join(".*"), "s"),
  );
  const { file } = (await given.act("downloadTranscript", { discussion: id })).value;
  const { verdict } = transcriptPreview("transcript.csv", Buffer.from(file), { times: "seconds" });
  expect(JSON.stringify(verdict)).toContain(`Posts: 1. Speakers: ${kind.name}.`);
});

test("a scripted post that an earlier release stored reads without its backslashes, and can be erased", async () => {
  const { services, owner, act } = given;
  const { id, invite } = await openRoom(services, owner, { expected: 1, facilitator: "none" });
  await joins("guest", invite);
  const stored = String.raw`co\_op`;
  const say = (by, command) => services.rooms.submit(id, by, command);
  await say((await seatsIn(id))[0], { type: "post", text: stored });
  const post = {
    text: stored,
    voice: { agent: "blue", engine: "rules" },
    cause: { trigger: "tick", move: "summarise" },
  };
  const { seq } = await say("facilitator", { type: "facilitate", post });
  const texts = async () => (await transcriptOf(id)).map(({ text }) => text);
  expect(await texts()).toEqual([stored, stored]);
  await services.db.roomEvent.updateMany({ where: { roomId: id }, data: { version: 1 } });
  expect(await texts()).toEqual([stored, "co_op"]);
  await act("reviewText", { discussion: id, target: seq, verdict: "erase" });
  expect(await services.db.roomEvent.findFirst({ where: { roomId: id, seq } })).toMatchObject({
    text: null,
  });
});
