import { beforeAll, expect, test } from "vitest";
import { byClock, byStaff } from "@/core/room/events";
import { storedTreatment } from "@/server/facilitation/stored-settings";
import { Flags } from "@/server/moderation/flags";
import { catchUp } from "@/server/rooms/reader";
import { Rooms } from "@/server/rooms/rooms";
import { beginning } from "@/server/rooms/store";
import { ownNamesOf } from "@/server/studies/class/own-names";
import { runClass } from "../support/class";
import {
  actingAs,
  addAccount,
  bestDatabase,
  emptyDatabase,
  openServices,
} from "../support/databases";
import { serveReplies } from "../support/model-server";
import { eager, hatReply } from "../support/replies";
import { startRoom, treatmentOf } from "../support/story";
import { plainDesign, runStudy } from "../support/study";

const insult = "Priya is a stupid loser";
const jab = "Otter can sit with the babies";

/** Finds the jab, as a post and as an option, and also names things that do not exist. */
function watchful(request) {
  if (!request.schema?.properties.hat) return eager(request);
  const post = Number(new RegExp(`"post":(\\d+),[^\\n]*${jab}`).exec(request.user)?.[1]);
  const abusive = { posts: [post, 1, 9_999].filter(Boolean), options: ["The baby table", "None"] };
  return hatReply({ move: "pass", text: "Good", abusive });
}

const given = {};
beforeAll(async () => {
  given.model = await serveReplies(watchful);
  given.services = await openServices({
    ...(await emptyDatabase(bestDatabase)),
    OPENAI_BASE_URL: given.model.url,
    OPENAI_MODEL: "stand-in",
  });
});

async function newHost(name) {
  const account = await addAccount(given.services, name, "researcher");
  const act = await actingAs(given.services, account);
  const flags = async () => (await act("listFlags")).value;
  const listed = async () => (await flags()).map(({ kind, text }) => `${kind}: ${text}`).sort();
  return { account, act, flags, listed };
}

test("a post, an option, a reason and a name are flagged to their own host, who settles each", async () => {
  const { services } = given;
  const [host, colleague] = [await newHost("Teacher"), await newHost("Colleague")];
  const conditions = [{ name: "class", minutes: 10, engine: "rules" }];
  const run = await runClass(services, host.account, { groupSize: 2, conditions });
  const study = run.study.id;
  const [sam, rude] = await run.join("Sam", "Big Idiot");
  await run.start();
  const discussion = await run.roomId(sam);
  const { seq: post } = await run.act(sam, { type: "post", text: insult });
  const { seq: option } = await run.act(sam, { type: "add-option", text: "The zoo" });
  await run.act(rude, { type: "set-stance", option, stance: "object", text: "Sam is so ugly" });
  await run.act(sam, { type: "rename-option", option, text: "田中はバカ" });
  await run.pass();

  expect(await host.listed()).toEqual([
    "name: Big Idiot",
    "option: 田中はバカ",
    `post: ${insult}`,
    "reason: Sam is so ugly",
  ]);
  const flag = Object.fromEntries((await host.flags()).map((each) => [each.kind, each]));
  expect(flag.post.about.slice(0, 2)).toEqual(["Sam", "Group 1"]);
  const sent = JSON.stringify(await catchUp(run.rooms, discussion, beginning, "participant"));
  expect(sent).toContain(insult);
  expect(sent).not.toMatch(/flag|word-list/);

  const settle = (who, { id }, status, dataset = study) =>
    who.act("settleFlag", { dataset, flag: id, status });
  const other = (await colleague.act("createDiscussion", { question: "Mine?" })).value;
  expect(await colleague.listed()).toEqual([]);
  expect((await settle(colleague, flag.post, "dismissed", other)).code).toBe("not-found");

  await settle(host, flag.reason, "dismissed");
  await settle(host, flag.name, "hidden");
  await run.rooms.submit(discussion, byStaff(host.account.id), { type: "hide-post", post });
  await run.pass();
  expect(await host.listed()).toEqual(["option: 田中はバカ"]);
  expect(await ownNamesOf(services.db, [sam, rude])).toEqual({ [sam]: "Sam" });
  await settle(host, flag.name, "dismissed");
  expect((await ownNamesOf(services.db, [rude]))[rude]).toBe("Big Idiot");

  const log = await services.auditLog.ofStudy(study);
  expect(log.filter(({ who }) => who === "The word list")).toHaveLength(4);
  expect(log.map(({ what }) => what)).toEqual(
    expect.arrayContaining([
      `Group 1, round 1: flagged the words of event ${post} (hidden)`,
      "Hid a flagged name",
      "Dismissed a flag",
    ]),
  );
  for (const id of [sam, rude]) await run.withdrawals.withdraw(id, {});
  expect(await services.db.flag.count()).toBe(0);
});

test("a single discussion's post is flagged even if the server died just after storing it", async () => {
  const { services } = given;
  const host = await newHost("Chair");
  const form = { question: "Where?", facilitator: "none", expected: 1 };
  const id = (await host.act("createDiscussion", form)).value;
  const dying = new Rooms(services.roomLog, services.clock);
  await dying.submit(id, byClock, { type: "join", seat: "seat", names: ["Otter"] });
  await dying.submit(id, "seat", { type: "post", text: insult });
  expect(await host.listed()).toEqual([]);

  const restarted = new Rooms(services.roomLog, services.clock);
  new Flags(services.db, restarted);
  await restarted.open(id);
  await expect.poll(host.listed).toEqual([`post: ${insult}`]);
});

test("a name in a single discussion is flagged, and hiding it can be undone", async () => {
  const { discussions, rooms } = given.services;
  const host = await newHost("Convener");
  const discussion = (await host.act("createDiscussion", { question: "Who?", ownNames: true }))
    .value;
  await discussions.join(await rooms.open(discussion), { device: "one", name: "Big Idiot" });
  const [{ id: flag, kind, dataset }] = await host.flags();
  expect(kind).toBe("name");
  const read = async () => (await host.act("readDiscussion", { discussion })).value;
  await host.act("settleFlag", { dataset, flag, status: "hidden" });
  const { names, hiddenNames } = await read();
  expect(Object.values(names)).toEqual([rooms.cached(discussion).state.people[0].name]);
  expect(hiddenNames).toEqual([{ flag, name: "Big Idiot" }]);
  await host.act("settleFlag", { dataset, flag, status: "dismissed" });
  expect(Object.values((await read()).names)).toEqual(["Big Idiot"]);
});

test("in a study, the model's reading flags what no list has, and a dismissed flag stays dismissed", async () => {
  const host = await newHost("Scientist");
  const design = plainDesign({ groupSize: 2, conditions: [{ name: "hats", minutes: 10 }] });
  const run = await runStudy(given.services, host.account, design);
  const { ids, roomId } = await run.group();
  await run.rooms.submit(roomId, ids[0], { type: "post", text: jab });
  await run.rooms.submit(roomId, ids[0], { type: "add-option", text: "The baby table" });
  await run.pass(45);
  expect(await host.listed()).toEqual(["option: The baby table", `post: ${jab}`]);

  for (const { id: flag, dataset, source } of await host.flags()) {
    expect(source).toBe("model");
    await host.act("settleFlag", { dataset, flag, status: "dismissed" });
  }
  const calls = given.model.requests.length;
  await run.rooms.submit(roomId, ids[1], { type: "post", text: "Moving on" });
  await run.pass(45);
  expect(given.model.requests.length).toBeGreaterThan(calls);
  expect(await host.listed()).toEqual([]);
});

test("flagging costs no call, and a treatment that was frozen without it is asked nothing new", async () => {
  const { flagsAbuse, ...frozen } = treatmentOf("six-hats").settings;
  expect(flagsAbuse).toBe(true);
  const { settings } = storedTreatment({ name: "old", preset: "six-hats", settings: frozen });
  const askedUnder = async (chosen) => {
    const room = await startRoom({ model: watchful, settings: chosen });
    await room.say(10, "Heron", jab);
    await room.until(60);
    return room.asked;
  };
  const [before, now] = [await askedUnder(settings), await askedUnder({})];
  expect(now).toHaveLength(before.length);
  expect(JSON.stringify(now)).toContain("abusive");
  expect(JSON.stringify(before)).not.toContain("abusive");
});
