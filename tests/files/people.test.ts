import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { transcriptPreview } from "@/server/simulation/transcript-preview";
import { readRoster, rosterPreview } from "@/server/studies/roster";
import {
  actingAs,
  addAccount,
  bestDatabase,
  emptyDatabase,
  openServices,
} from "../support/databases";
import { plainDesign, prolificId, runStudy } from "../support/study";

const lines = (...rows) => Buffer.from(rows.join("\n"));

describe("a roster", () => {
  const gradebook = lines(
    "Student,ID,SIS User ID,SIS Login ID,Integration ID,Section",
    "  Points Possible,,,,,",
    '"Haddad, Nour",71,X4410,nhaddad,i1,Monday',
    '"Berg, Liv",72,X4411,lberg,i2,Friday',
    '"Student, Test",99,,a1b2,,Monday',
  );

  test("from Canvas groups on none of its ids, even when asked to", () => {
    expect(readRoster(gradebook).value).toEqual([
      { name: "Haddad, Nour", outsideId: "71", attributes: { section: "monday" } },
      { name: "Berg, Liv", outsideId: "72", attributes: { section: "friday" } },
    ]);
    expect(readRoster(gradebook, { columns: { traits: [3] } }).error).toMatch(
      /"SIS Login ID" identifies people/,
    );
  });

  test("shows the rows that it leaves out, and follows a choice of rows and columns", () => {
    const { table, verdict } = rosterPreview(gradebook, {});
    expect(table.rows.map(({ leftOut }) => leftOut)).toEqual([true, false, false, true]);
    expect(verdict.value).toBe(
      "People on the roster: 2. The first is Haddad, Nour. Columns for grouping: Section.",
    );
    const choices = { columns: { id: [3], traits: [] }, leaveOut: [3], keep: [5] };
    expect(readRoster(gradebook, choices).value).toEqual([
      { name: "Berg, Liv", outsideId: "lberg", attributes: {} },
      { name: "Student, Test", outsideId: "a1b2", attributes: {} },
    ]);
  });

  test("from Qualtrics groups only on answers that identify nobody", () => {
    const header = "StartDate,IPAddress,ResponseId,RecipientEmail,LocationLatitude,Q1,Q2,Q3";
    const survey = lines(
      header,
      "Start Date,IP Address,Response ID,Recipient Email,Location Latitude,Name?,Contact?,Year?",
      header.replace(/\w+/g, '"{""ImportId"":""$&""}"'),
      "2026-05-01 09:00,192.0.2.7,R_9,,51.5,Liv Berg,liv@example.org,Second",
    );
    expect(readRoster(survey).error).toBe("Line 4 has neither a name nor an id.");
    expect(readRoster(survey, { columns: { name: [5] } }).value).toEqual([
      { name: "Liv Berg", attributes: { q3: "second" } },
    ]);
  });

  test.each([
    ["Liv,2.02601E+11,1", /^Line 2 .* rounded/],
    ["#REF!,7,1", /^Line 2 has a spreadsheet's error, #REF!, under "name"/],
    ["Liv,7,#N/A", /under "year"/],
  ])("that a spreadsheet has damaged is refused: %s", (row, error) => {
    expect(readRoster(lines("name,id,year", row)).error).toMatch(error);
  });

  test("gives one value for a number, however it is written", () => {
    const { value } = readRoster(lines("name;year", "A;2", "B;２", "C;2.0", "D;2,00", "E;2.5"));
    expect(value.map(({ attributes }) => attributes.year)).toEqual(["2", "2", "2", "2", "2.5"]);
  });
});

test("a transcript's preview says which discussion is used, and asks about times that read two ways", () => {
  const chat = lines("group,speaker,time,text", "1,Liv,14:05,a", "1,Nour,14:20,b", "2,Bo,14:05,c");
  expect(transcriptPreview("chat.csv", chat, {}).verdict).toMatchObject({ choice: "times" });
  expect(transcriptPreview("chat.csv", chat, { times: "h:mm" }).verdict.value).toMatch(
    /^The file has 2 discussions, and the first is used. Posts: 2. Speakers: Liv, Nour. It lasts 15:00/,
  );
});

test("demographic files add up, a value that is taken back is cleared, and a design keeps its letters", async () => {
  const services = await openServices(await emptyDatabase(bestDatabase));
  const owner = await addAccount(services);
  const act = await actingAs(services, owner);
  const run = await runStudy(services, owner, plainDesign());
  await run.toLobby(2);
  const [one, two, stranger] = [1, 2, 3].map(prolificId);
  const send = async (action, ...rows) =>
    (await act(action, { study: run.study.id, file: new File([lines(...rows)], "d.csv") })).value;
  const stored = async () =>
    (await services.db.identity.findMany({ orderBy: { outsideId: "asc" } })).map(
      (row) => row.demographics,
    );

  const first = [
    "Participant id,Status,Age,Sex,Email",
    `${one},APPROVED,31,Female,one@example.org`,
    `${two},APPROVED,44,Male,`,
    `${stranger},RETURNED,20,Male,`,
  ];
  expect((await send("previewDemographics", ...first)).verdict.value).toMatch(/^2 of the 3/);
  expect(await stored()).toEqual([{}, {}]);
  await send("joinDemographics", ...first);
  await send(
    "joinDemographics",
    "Participant id,Age,Country_of_birth",
    `${one},,Côte d'Ivoire`,
    `${two},CONSENT_REVOKED,DATA_EXPIRED`,
    `${two},44,`,
  );
  const joined = [{ age: "31", sex: "Female", "country of birth": "Côte d'Ivoire" }, {}];
  expect(await stored()).toEqual(joined);
  // An older file does not bring back someone who has revoked their consent.
  expect(await send("joinDemographics", ...first)).toMatch(/^1 of the 3.*Nothing is kept for 1/);
  expect(await stored()).toEqual(joined);
  expect((await act("readDemographics", { study: run.study.id })).value).toEqual({
    of: 2,
    fields: [
      { name: "age", people: 1 },
      { name: "country of birth", people: 1 },
      { name: "sex", people: 1 },
    ],
  });

  const design = JSON.stringify(plainDesign({ title: "Café – l’étude" }));
  const file = new File([iconv.encode(design, "windows-1252")], "design.json");
  expect((await act("createStudy", { file })).error).toMatch(/not UTF-8/);
  const created = await act("createStudy", { file, choices: { encoding: "windows-1252" } });
  expect((await services.studies.find(created.value)).title).toBe("Café – l’étude");
});
