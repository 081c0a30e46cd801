import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { seeded } from "@/server/platform/random";
import { rehearsalNotes } from "@/server/simulation/rehearsal-report";
import { beatMs } from "@/server/simulation/rehearse";
import { scriptedAnswers } from "@/server/simulation/scripted-answers";
import { play } from "@/server/simulation/simulated-person";
import { readDesignFile } from "@/server/studies/read-design";
import { freshServices, openServices } from "../support/databases";
import { dump } from "../support/datasets";
import { serveReplies } from "../support/model-server";
import { eager } from "../support/replies";
import { startServer, stopServers } from "../support/server";
import { connect } from "../support/sockets";
import { startRoom } from "../support/story";
import { plainDesign, runStudy } from "../support/study";
import { thorough } from "../support/thorough";
import { signIn } from "../support/visits";

test("a rehearsal whose process stopped is marked, and one that ended is not", async () => {
  const { services } = await freshServices();
  const { rehearsals, studies } = services;
  const { value: design } = readDesignFile(JSON.stringify(plainDesign()));
  const options = { participants: 3, seed: 1, dropout: 0 };
  const { value: ended } = await rehearsals.prepare(design, options);
  await rehearsals.run(ended, options);
  const { value: stopped } = await rehearsals.prepare(design, options);
  const statusesAt = async (now) => {
    await rehearsals.markInterrupted(now);
    return Promise.all([ended, stopped].map(async ({ id }) => (await studies.find(id)).status));
  };
  expect(await statusesAt(Date.now() + beatMs)).toEqual(["closed", "rehearsing"]);
  expect(await statusesAt(Date.now() + 5 * beatMs)).toEqual(["closed", "interrupted"]);
  expect((await rehearsalNotes(services, await studies.find(stopped.id))).join()).toMatch(
    /partial/,
  );
});

test("a simulated person replies soon when someone speaks to them", async () => {
  const room = await startRoom({ facilitator: "none", people: ["Otter", "Heron"] });
  const player = { roomId: "room", seat: "Heron", random: seeded("reply"), paceMs: 600_000 };
  void play({ ...player, rooms: room.rooms });
  const asked = await room.say(1, "Otter", "@Heron what do you think?");
  await room.until(8);
  expect(room.posts().at(-1)).toMatchObject({ by: "Heron", replyTo: asked });
});

test("scripted people name an option whenever they suggest one, and can choose several", async () => {
  const [people, options] = [
    ["Otter", "Heron", "Lynx"],
    ["Card U", "Card 9"],
  ];
  const room = await startRoom({
    facilitator: "none",
    people,
    minutes: 5,
    options,
    answer: "several",
  });
  for (const seat of people)
    void play({ roomId: "room", seat, random: seeded(seat), paceMs: 10_000, rooms: room.rooms });
  await room.until(295);
  const said = room.posts().map(({ text }) => text);
  expect(said.filter((text) => /suggest|about|idea is/.test(text) && !/Card/.test(text))).toEqual(
    [],
  );
  expect(room.rooms.cached("room").state.decision.options).toHaveLength(2);

  const [question, random] = [
    { name: "cards", type: "multiple", choices: options },
    seeded("ticks"),
  ];
  const ticked = Array.from({ length: 20 }, () => scriptedAnswers([question], random).cards.length);
  expect(new Set(ticked)).toEqual(new Set([1, 2]));
});

test.runIf(thorough)(
  "looking at an interrupted rehearsal's discussion neither writes to it nor calls the model",
  async () => {
    const model = await serveReplies(eager);
    onTestFinished(() => stopServers().then(model.close));
    const { settings, services, owner } = await freshServices({ OPENAI_BASE_URL: model.url });
    const conditions = [{ name: "hats", facilitator: "six-hats", minutes: 5 }];
    const run = await runStudy(services, owner, plainDesign({ conditions }));
    const { ids, roomId } = await run.group();
    await run.rooms.submit(roomId, ids[0], { type: "post", text: "Facilitator, what now?" });
    // As if a rehearsal's process had stopped here, with a question waiting.
    await services.db.study.updateMany({ data: { simulated: true, status: "interrupted" } });
    await services.db.room.updateMany({ data: { simulated: true, watched: false } });
    const log = async (opened) => {
      const { room_events, turns } = await dump(opened);
      await opened.close();
      return { room_events, turns, calls: model.requests.length };
    };
    const before = await log(services);

    const server = await startServer(settings);
    const { cookie } = await signIn(server.url, "host@example.org");
    const page = await fetch(`${server.url}/console/discussions/${roomId}`, {
      headers: { cookie },
    });
    expect(await page.text()).toContain("what now?");
    await fetch(`${server.url}/room/${roomId}`, { headers: { cookie } });
    const watcher = await connect(server.url, { room: roomId, as: "staff" }, { cookie });
    expect((await watcher.log()).length).toBe(before.room_events.length);
    expect(await watcher.command({ type: "end" })).toMatchObject({ refusal: "not-allowed" });
    // The question falls due one second of real time after the study began.
    await sleep(4_000);
    watcher.close();
    await server.kill("SIGTERM");
    expect(await log(await openServices(settings))).toEqual(before);
  },
);
