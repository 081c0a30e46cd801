import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { runClass } from "../support/class";
import { sharedServices } from "../support/databases";

const given = sharedServices();

test("the participation sheet counts by name across moves and questions, and is safe in a spreadsheet", async () => {
  const run = await runClass(given.services, given.owner, { groupSize: 2 });
  const [zoe, formula, nameless, leaver] = await run.join("Zoë, B", "=HYPERLINK(A1)", "", "Ulfrid");
  const say = (id, text) => run.act(id, { type: "post", text });
  await run.start();
  await say(zoe, "Let us go out");
  const { seq: option } = await run.act(zoe, { type: "add-option", text: "The zoo" });
  await run.act(zoe, { type: "set-stance", option, stance: "back", text: "It is near" });
  const { seq: rude } = await say(zoe, "Rudeword");
  await run.rooms.submit(await run.roomId(zoe), run.host, { type: "hide-post", post: rude });
  const own = await run.groupOf(zoe);
  await run.move(zoe, (await run.wall()).rooms.find(({ groupId }) => groupId !== own).groupId);
  await say(zoe, "Hello");
  await run.advance(1, "ended");
  await run.withdrawals.withdraw(leaver);
  await given.services.interventions.remove(run.study, formula);
  await run.start(2);
  await run.join("Late");
  await say(nameless, "Me too");

  const { value: file } = await given.act("downloadParticipation", { study: run.study.id });
  const rows = parse(file, { bom: true, columns: true });
  expect(rows).toMatchObject([
    {
      Name: "'=HYPERLINK(A1)",
      "Questions attended": "1",
      "Question 2: group": "Absent",
      Note: "Removed by the host",
    },
    { Name: "Late", "Question 1: group": "Absent", "Question 2: posts": "0" },
    { Name: expect.stringMatching(/^No name given \(\w+\)$/), "Question 2: posts": "1" },
    {
      Name: "Zoë, B",
      "Questions attended": "2",
      Posts: "2",
      Words: "5",
      "Options raised": "1",
      "Options supported or objected to": "1",
      "Reasons given": "1",
      "Question 1: group": expect.stringMatching(/^Group 1 as \w+, Group 2 as \w+$/),
      "Question 1: posts": "2",
    },
  ]);
});

test("a class that is run again has the same design and treatments, a link of its own, and nobody in it", async () => {
  const { studies, db } = given.services;
  const run = await runClass(given.services, given.owner);
  await run.join("Adaeze");
  await run.hosting.end(run.study);
  const reopened = await given.act("setStudyOpen", { study: run.study.id, open: true });
  expect(reopened.error).toContain("run it again");
  const again = await studies.find(
    (await given.act("runClassAgain", { study: run.study.id, name: " 9C " })).value,
  );
  expect(again).toMatchObject({
    title: "9C",
    status: "open",
    endedAt: null,
    treatments: run.study.treatments,
  });
  expect(again.plan.cells[0].map(({ task }) => task)).toEqual(
    run.study.plan.cells[0].map(({ task }) => task),
  );
  expect(again.code).not.toBe(run.study.code);
  expect(await db.participant.count({ where: { studyId: again.id } })).toBe(0);
  const unnamed = await studies.find((await given.act("runClassAgain", { study: again.id })).value);
  expect(unnamed.title).toBe(run.study.design.topics[0]);
  const { classes } = (await given.act("listDiscussions")).value;
  expect(classes.map(({ id }) => id)).toEqual([unnamed.id, again.id, run.study.id]);
});

test.each([
  ["", "What the groups concluded"],
  ["9B", "9B"],
])("the report of a class named %j is headed %j, and not by its question", async (name, title) => {
  const questions = [{ question: "Where shall we go? ".repeat(8) }];
  const { value: study } = await given.act("createClass", { name, questions, groupSize: 2 });
  const { value: html } = await given.act("downloadReport", { study });
  expect(html).toContain(`<title>${title}</title>`);
  expect(html).toContain(`<h1 dir="auto">${title}</h1>`);
});
