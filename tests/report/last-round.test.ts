import { expect, test } from "vitest";
import { ballotOn } from "@/server/last-round/ballot";
import { freshServices } from "../support/databases";
import { exported } from "../support/datasets";
import { openTown, wordsOf } from "./town";

test("a last round puts the leading decisions to everyone, and obeys hiding and withdrawal", async () => {
  const { services, owner } = await freshServices();
  const { lastRounds, reports } = services;
  const town = await openTown({ services, owner }, { groupSize: 2 });
  const finish = async (label) => {
    const room = await town.settle(label);
    await room.vote(label, label);
    return room;
  };
  const [park, again] = [await finish("A park"), await finish("a park!")];
  expect((await lastRounds.start(town.study)).error).toMatch(/nothing to choose between/);
  const [shops, insult] = [await finish("Shops, ask sam@example.org"), await finish("An insult")];
  const working = await town.meet();
  expect((await lastRounds.start(town.study)).error).toMatch(/still at work/);
  await working.end();
  await town.run.pass();
  await Promise.all([lastRounds.start(town.study), lastRounds.start(town.study)]);
  await insult.act("host", { type: "hide-phrase", phrase: insult.option });

  const { choices } = (await lastRounds.forVoter(park.ids[0])).questions[0];
  expect(choices.map(({ text, votes }) => [text, votes]).sort()).toEqual([
    ["A park", undefined],
    ["Shops, ask [email]", undefined],
  ]);
  const vote = (who, start) =>
    lastRounds.vote(who, choices.find(({ text }) => text.startsWith(start)).id);
  for (const who of [...park.ids, ...again.ids, ...shops.ids]) await vote(who, "Shops");
  await vote(park.ids[0], "A park");
  expect(await vote(working.ids[0], "Shops")).toBe(false);
  await town.run.withdrawals.withdraw(again.ids[1], {});
  const report = async () => wordsOf((await reports.file(town.study, "shared")).value.html);
  expect(await report()).not.toContain("Everyone’s vote");

  await lastRounds.close(town.study);
  expect(await vote(park.ids[1], "A park")).toBe(false);
  expect(await report()).toContain("5 people voted. Shops, ask [email] 4 of 5 A park 1 of 5");
  const data = await exported(services, town.study);
  expect(data.table("last_round").filter((row) => row.participant_id)).toHaveLength(5);
  expect(data.everything()).not.toContain("sam@");
  expect(data.text("last_round.csv")).not.toContain("insult");
});

test("a ballot has the six commonest decisions and their ties, and counts what it leaves off", () => {
  const ballotOf = (timesReached) => {
    const options = timesReached.map((times, n) => {
      const items = Array.from({ length: times }, () => ({ label: `Option ${n}`, chosen: true }));
      return { wordings: [{ ref: String(n), label: `Option ${n}`, items }] };
    });
    const rooms = options
      .flatMap(({ wordings }) => wordings[0].items)
      .map((item) => ({ ending: "decided", confirmed: {}, items: [item] }));
    const choices = ballotOn({ options, rooms });
    return [choices.map(({ reached }) => reached).join(""), choices[0]?.leftOff];
  };
  expect(ballotOf([1, 3, 2, 2, 2, 2, 2, 2, 1])).toEqual(["3222222", 2]);
  expect(ballotOf([2, ...Array(24).fill(1)])).toEqual([`2${"1".repeat(19)}`, 5]);
  expect(ballotOf([4])).toEqual(["", undefined]);
});
