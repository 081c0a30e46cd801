import { once } from "node:events";
import { createServer, IncomingMessage, ServerResponse } from "node:http";
import { Socket } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { Batches, lookUpTogether } from "@/server/platform/batches";
import { readConfig } from "@/server/platform/config";
import { VirtualClock } from "@/server/simulation/virtual-clock";
import { RecentNews } from "@/server/studies/running/recent-news";
import { guarded } from "@/server/transport/http/handler";
import { SharedPages } from "@/server/transport/http/shared-pages";
import { runClass } from "../support/class";
import { sharedServices } from "../support/databases";
import { plainDesign, prolificId, runStudy } from "../support/study";

const given = sharedServices();

test("in a rush the places go to the first who ask, each once, and every key is its holder's", async () => {
  const { db } = given.services;
  const { study, conductor } = await runStudy(
    given.services,
    given.owner,
    plainDesign({ recruit: { places: 30 } }),
  );
  const ids = Array.from({ length: 80 }, (_, n) => prolificId(n >> 1));
  const results = await Promise.all(ids.map((id) => conductor.enrolment.arrive(study, { id })));
  const firstOpens = results.filter((_, n) => n % 2 === 0);
  expect(results.filter((_, n) => n % 2)).toEqual([
    ...Array(30).fill("elsewhere"),
    ...Array(10).fill("full"),
  ]);
  expect(firstOpens.slice(30)).toEqual(Array(10).fill("full"));
  for (const [n, { participantId, token }] of firstOpens.slice(0, 30).entries()) {
    expect(await conductor.enrolment.keyOf(token)).toMatchObject({ participantId, approved: true });
    expect(await db.identity.findUnique({ where: { participantId } })).toMatchObject({
      outsideId: prolificId(n),
    });
  }
  expect(await db.participant.count({ where: { studyId: study.id } })).toBe(30);
});

test("of those who give one name at the same moment, one gets it", async () => {
  const run = await runClass(given.services, given.owner, { lobby: { ownNames: true } });
  const results = await Promise.all(
    ["Ann", "Sam", "sam", "SAM", "Bo"].map((name) => run.knock(name)),
  );
  expect(results.filter((each) => each === "name-taken")).toHaveLength(2);
  expect((await run.wall()).people).toBe(3);
});

test("people of several studies and groups who ask at once each get their own step", async () => {
  const [ids, alone, runs] = [[], [], []];
  for (const title of ["One", "Two"]) {
    const run = await runClass(given.services, given.owner, { title, groupSize: 2 });
    ids.push(...(await run.join("Ann", "Bo", "Cy", "Di")));
    await run.start();
    runs.push(run);
  }
  const stepOf = async (id) => {
    const step = await runs[0].conductor.journey.currentStep(id);
    return step && `${step.title} ${step.inClass.group} ${step.screen.roomId}`;
  };
  for (const id of ids) alone.push(await stepOf(id));
  expect(new Set(alone).size).toBe(4);
  expect(await Promise.all([...ids, "nobody"].map(stepOf))).toEqual([...alone, undefined]);
});

test("writes that wait share a batch, but not with the same key, and bad data fails alone", async () => {
  const seen = [];
  const batches = new Batches({
    async work(items) {
      seen.push(items.join());
      if (items.includes("bad")) throw Object.assign(new Error("Refused"), { code: "23505" });
      return items.map((item) => item.toUpperCase());
    },
    keysOf: (item) => [item[0]],
    most: 3,
  });
  const results = await Promise.allSettled(
    ["a1", "a2", "a3", "c", "d", "bad"].map((item) => batches.add(item)),
  );
  expect(seen).toEqual(["a1", "a2,c,d", "a3,bad", "a3", "bad"]);
  expect(results.map(({ value, reason }) => value ?? reason.message)).toEqual([
    "A1",
    "A2",
    "A3",
    "C",
    "D",
    "Refused",
  ]);
});

test("look-ups that wait share a query, and each is answered afresh", async () => {
  const asked = [];
  const lookUp = lookUpTogether(async (keys) => {
    asked.push(keys);
    return new Map(
      keys.filter((key) => key !== "gone").map((key) => [key, `${key} ${asked.length}`]),
    );
  });
  expect(await Promise.all(["a", "a", "gone", "b", "a"].map(lookUp))).toEqual([
    "a 1",
    "a 2",
    undefined,
    "b 2",
    "a 2",
  ]);
  expect(asked).toEqual([["a"], ["a", "gone", "b"]]);
});

test("pages are served sixteen at a time, and a slow one makes way without being cut off", async () => {
  vi.useFakeTimers();
  const begun = [];
  const serve = guarded(
    readConfig({}),
    (_, response) => new Promise(() => begun.push(response)),
    false,
  );
  const responses = Array.from({ length: 40 }, () => {
    const request = Object.assign(new IncomingMessage(new Socket()), { method: "GET", url: "/" });
    const response = new ServerResponse(request);
    serve(request, response);
    return response;
  });
  await vi.advanceTimersByTimeAsync(100);
  expect(begun).toHaveLength(16);
  await vi.advanceTimersByTimeAsync(1_000);
  vi.useRealTimers();
  expect(begun).toHaveLength(40);
  expect(responses.filter(({ headersSent, destroyed }) => headersSent || destroyed)).toEqual([]);
});

test("a crowd shares one drawing of a first screen, and a drawing that fails is tried again", async () => {
  let drawings = 0;
  const next = createServer((_, response) =>
    drawings++ === 0 ? response.destroy() : response.end("A screen"),
  ).listen(0, "127.0.0.1");
  onTestFinished(() => void next.close());
  await once(next, "listening");
  const screens = new SharedPages(`http://127.0.0.1:${next.address().port}`);
  await expect(screens.page("/one", { headers: {} })).rejects.toThrow();
  const crowd = await Promise.all(
    Array.from({ length: 100 }, () => screens.page("/one", { headers: {} })),
  );
  crowd.push(await screens.page("/one", { headers: {} }));
  expect(new Set(crowd.map(({ html }) => html))).toEqual(new Set(["A screen"]));
  expect(drawings).toBe(2);
});

test("a page is drawn again when its socket opens only if it may have missed something", async () => {
  const clock = new VirtualClock(0, 0);
  const news = new RecentNews(clock);
  await clock.advanceTo(1_000);
  expect(news.mayHaveMissed("ann", 500), "drawn as the server started").toBe(true);
  await clock.advanceTo(60_000);
  news.add(["bo"]);
  await clock.advanceTo(65_000);
  expect(news.mayHaveMissed("ann", 59_000)).toBe(false);
  expect(news.mayHaveMissed("bo", 59_000)).toBe(true);
  expect(news.mayHaveMissed("bo", 60_500), "read just before the news").toBe(true);
  expect(news.mayHaveMissed("bo", 64_000)).toBe(false);
  expect(news.mayHaveMissed("ann", 50_000), "too long ago to know").toBe(true);
});
