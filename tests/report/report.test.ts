import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { bestDatabase, emptyDatabase, sharedServices } from "../support/databases";
import { scratchFolder } from "../support/image";
import { milliner } from "../support/server";
import { prolificId } from "../support/study";
import { thorough } from "../support/thorough";
import { arm, openTown, wordsOf } from "./town";

const given = sharedServices();

const fileOf = async ({ study }, shared) =>
  (await given.act("downloadReport", { study, shared })).value;
const read = async (town, shared) => wordsOf(await fileOf(town, shared));

test("it counts decisions, keeps reasons and objections, and accounts for every room", async () => {
  const town = await openTown(given, { dropout: { rule: "end" } });
  const first = await town.meet();
  const [park, shops] = [await first.raise(0, "A park"), await first.raise(2, "Shops")];
  await first.back(0, park, "Shade in summer");
  await first.back(2, shops, "Jobs for the young");
  await first.object(1, park, "Taken back later");
  await first.object(2, park, "Nobody will pay for the upkeep");
  await first.decide(park);
  await first.end();
  await town.settle("a park!");
  await town.settle("Housing");
  const stuck = await town.meet();
  const lot = await stuck.raise(0, "Parking");
  await stuck.object(1, lot, "More traffic");
  await stuck.act(0, { type: "rename-option", option: lot, text: "A car park" });
  await stuck.end();
  await town.run.leave((await town.meet()).ids[0]);
  const live = await town.meet();
  await live.decide(await live.raise(0, "Not final yet"));

  const words = await read(town);
  for (const said of [
    "18 people 6 groups 6 discussions 3 reached a decision",
    "Decided: 3 Undecided: 1 Broke off or never began: 1 Still running: 1",
    "A park 2 of 5 1 person objects Housing 1 of 5",
    "Reasons given Shade in summer",
    "Objections that stand Nobody will pay for the upkeep",
    "Group 1 3 people A park confirmed by 2 of 3 present",
    "Group 6 3 people Still running",
    "No language model",
  ])
    expect(words).toContain(said);
  expect(words).toMatch(
    /Other options.*Jobs for the young.*More traffic \w+, Group 4 · about an earlier/,
  );
  expect(words).not.toMatch(/Taken back later|Not final yet|simulation/);
});

test("a room without a board says what its ballots named, but not to participants", async () => {
  const town = await openTown(given, { conditions: [{ ...arm, rule: undefined, board: false }] });
  const rooms = [];
  for (const choices of [
    ["The park", "the park.", "The Park"],
    ["Pool", "Lido", "Lido"],
    ["Zoo", undefined],
    [],
  ]) {
    rooms.push(await town.meet());
    await rooms.at(-1).end();
    await rooms.at(-1).vote(...choices);
  }
  const words = await read(town);
  expect(words).toContain("Decided: 1 Undecided: 1 No agreed decision on record: 2");
  expect(words).toContain("decided: 3 of 3. They named “Lido” (2) and “Pool” (1).");
  expect(words).toContain("decided: 1 of 2. They named “Zoo” (1).");
  expect(words).toContain("No ballot was returned.");
  const shared = await read(town, true);
  expect(shared).toContain("The park 1 of 4");
  expect(shared).not.toMatch(/Pool|Lido|Zoo|ballot/i);

  await given.act("markBallots", { discussion: rooms[1].id, same: true, seen: 3 });
  expect(await read(town)).toContain("Lido 1 of 4");
});

const task = (answer) => ({
  question: "What first?",
  options: ["Benches", "Trees", "Lamps"],
  answer,
});

async function choose(town, ...orders) {
  for (const order of orders) {
    const room = await town.meet();
    await room.decide(...order.map((index) => room.state().options[index].id));
    await room.end();
  }
}

test("the right answer is marked for the researcher, and kept from participants", async () => {
  const town = await openTown(given, { topics: [{ ...task("one"), key: "Trees" }] });
  await choose(town, [1], [0], [0]);
  expect(await read(town)).toMatch(/Benches 2 of 3 Trees Right answer 1 of 3/);
  expect(await read(town, true)).not.toMatch(/Right answer|Answer key/);
});

test("a ranking keeps its order, and a set counts whole and for each of its options", async () => {
  const ranking = await openTown(given, { topics: [task("ranking")] });
  await choose(ranking, [1, 0, 2], [1, 0, 2], [0, 2, 1]);
  const html = await fileOf(ranking);
  expect(wordsOf(html)).toContain(
    "Trees 2 of 3 Benches 1 of 3 Each answer in full 2 discussions Trees Benches Lamps 1 discussion Benches Lamps Trees",
  );
  expect(wordsOf(html)).toContain("Lamps An option in 3 discussions · Average place 2.7");
  expect(html).toContain("<ol><li><bdi>Trees</bdi></li><li><bdi>Benches</bdi></li>");

  const sets = await openTown(given, { topics: [task("several")] });
  await choose(sets, [1, 0], [0, 1], [1]);
  expect(await read(sets)).toContain(
    "Trees 3 of 3 Benches 2 of 3 Each answer in full 2 discussions Benches Trees 1 discussion Trees",
  );
});

test("ballots can rank, and a room with neither board nor ballot is still accounted for", async () => {
  const conditions = [{ ...arm, rule: undefined, board: false }];
  const town = await openTown(given, { topics: [task("ranking")], conditions, groupSize: 2 });
  const order = ["Lamps", "Benches", "Trees"];
  for (const second of [order, order.toReversed()]) {
    const room = await town.meet();
    await room.end();
    await room.vote(order, second);
  }
  const words = await read(town);
  expect(words).toContain("Lamps 1 of 2 Each answer in full 1 discussion Lamps Benches Trees");
  expect(words).toMatch(/Undecided Ballots.*“Trees &gt; Benches &gt; Lamps” \(1\)/);

  const silent = await openTown(given, { conditions, skipBallot: true });
  await (await silent.meet()).end();
  expect(await read(silent)).toContain("1 discussion No agreed decision on record: 1");
});

test("a question that was amended midway stays one question", async () => {
  const town = await openTown(given, { topics: ["Wat next?"], groupSize: 1 });
  await town.settle("A park");
  const typo = { field: "topics › item 1", value: "What next?", reason: "A typo" };
  await given.act("amendStudy", { study: town.study, ...typo });
  await town.settle("A park");
  expect(await read(town)).toContain("The question What next? 2 discussions");
});

test("it obeys masks, hiding, the review and withdrawals, and text stays text", async () => {
  const town = await openTown(given);
  const room = await town.meet();
  const post = await room.say(2, "A skate ramp, since my son has nowhere else to go after school");
  const ramp = await room.raise(2, "skate ramp", post);
  const hall = await room.raise(0, "<script>alert(1)</script> hall");
  await room.back(0, hall, `Ask sam@example.org or ${prolificId(2)} in Little Snoring`);
  const rude = await room.back(1, hall, "A rude reason");
  await room.object(2, hall, "The leaver objects");
  await room.back(1, ramp);
  await room.decide(hall);
  await room.end();
  await given.services.db.$executeRaw`
    UPDATE room_events SET data = jsonb_set(data, '{name}', '"Will"')
    WHERE "roomId" = ${room.id} AND type = 'joined'`;
  const html = await fileOf(town);
  expect(html).toContain("&lt;script&gt;alert(1)");
  expect(html).not.toMatch(/<script|\bsrc=|url\(|href="(?!#|data:,)|Will/);
  expect(wordsOf(html)).toMatch(/Ask \[email\] or \[id\] in Little Snoring.*rude.*leaver.*my son/);

  const { study } = town;
  await given.act("setMask", { dataset: study, text: "Little Snoring", masked: true });
  await room.act("host", { type: "hide-phrase", phrase: rude });
  await room.act("host", { type: "hide-post", post, keep: [] });
  expect(await read(town)).not.toMatch(/Snoring|rude|ramp|my son/);
  await given.act("reviewText", { discussion: room.id, target: rude, verdict: "clear" });
  expect(await read(town)).toContain("A rude reason");
  expect(await read(town, true)).not.toContain("rude");

  await town.run.withdrawals.withdraw(room.ids[2]);
  expect(await read(town)).not.toMatch(/leaver|objects/);
  await town.run.withdrawals.withdraw(room.ids[0]);
  expect(await read(town)).toContain("hall 1 of 1");
  await given.act("reviewText", { discussion: room.id, target: hall, verdict: "erase" });
  expect(await read(town)).toContain("Wording withheld or erased 1 of 1");

  await given.services.db.study.update({ where: { id: study }, data: { unsureSince: new Date() } });
  expect(await given.act("downloadReport", { study })).toMatchObject({ code: "not-ready" });
});

test("the shared form is blind and in the study's language, and lasts only while it is shared", async () => {
  const { act, services } = given;
  const town = await openTown(given, {
    language: "ja",
    topics: ["駅前をどうしますか？"],
    assignment: { conditions: "between" },
    conditions: [arm, { ...arm, name: "other-marker" }],
  });
  const { study, run } = town;
  const room = await town.settle("公園");
  await run.pass();
  await run.submit(room.ids[0], null);
  await run.submit(room.ids[0], { ballot_decided: "いいえ" });
  await run.interventions.remove(run.study, room.ids[1]);
  const pathFor = async (who) => (await run.screen(room.ids[who])).reportPath;
  const open = (path) =>
    services.perform("readSharedReport", { token: path.slice(3) }, { origin: "" });
  expect(await pathFor(0)).toBeUndefined();

  await act("shareReport", { study, shared: true });
  const path = await pathFor(0);
  await act("shareReport", { study, shared: true });
  expect([await pathFor(0), await pathFor(1), await pathFor(2)]).toEqual([
    path,
    undefined,
    undefined,
  ]);
  expect(path).toMatch(/^\/r\/\w{32}$/);
  const making = vi.spyOn(services.reports, "file");
  const opened = await Promise.all(Array.from({ length: 30 }, () => open(path)));
  await open(path);
  expect(making).toHaveBeenCalledOnce();
  await act("setMask", { dataset: study, text: "公園", masked: true });
  expect((await open(path)).value).not.toContain("公園");
  await act("setMask", { dataset: study, text: "公園", masked: false });
  making.mockRestore();
  const html = opened.at(-1).value;
  expect(html).toContain('<html lang="ja">');
  expect(wordsOf(html)).toContain("公園 1件中1件");
  expect(wordsOf(html).replace(/Our town|UTC/g, "")).not.toMatch(/[a-z]{3}/i);
  expect(html).not.toMatch(new RegExp(`marker|${study}|${room.id}|${room.ids[0]}`));
  expect(await read(town)).toContain("-marker");

  await act("shareReport", { study, shared: false });
  expect([await pathFor(0), (await open(path)).code]).toEqual([undefined, "not-found"]);
  await act("shareReport", { study, shared: true });
  expect((await open(path)).code).toBe("not-found");
});

test.runIf(thorough)(
  "the command writes a rehearsal's report, says that it is simulated, and spares other files",
  async () => {
    const settings = await emptyDatabase(bestDatabase);
    const rehearsed = await milliner(
      ["rehearse", "ptfa-pilot", "--participants", "3", "--json"],
      settings,
    );
    const { study, discussions } = JSON.parse(rehearsed.stdout);
    const out = join(scratchFolder(), "report.html");
    writeFileSync(out, "My thesis");
    expect((await milliner(["report", study, "--out", out], settings)).stderr).toContain(
      "not a report",
    );
    writeFileSync(out, "");
    await milliner(["report", study, "--out", out], settings);
    const html = readFileSync(out, "utf8");
    expect(html).toMatch(/<title>This is a simulation\..*<header><p class="simulated">/s);
    expect(html.match(/<th scope="row">/g)).toHaveLength(discussions);
    expect((await milliner(["report", "nothing", "--out", out], settings)).stderr).toContain(
      "no study",
    );
  },
);
