import { strToU8, zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { tableUpload } from "@/server/actions/inputs";
import { transcriptPreview } from "@/server/files/transcripts/preview";
import { readRoster, rosterPreview } from "@/server/studies/enrolment/roster";
import { freshServices } from "../support/databases";
import { plainDesign, prolificId, runStudy } from "../support/study";

const lines = (...rows) => Buffer.from(rows.join("\n"));

describe("a workbook", () => {
  const schemas = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000000"/><numFmt numFmtId="165" formatCode="&quot;S&quot;00\\-000"/></numFmts><cellStyleXfs><xf numFmtId="164"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`;
  const workbook = (...sheets) => {
    const each = (make) => sheets.map((_, n) => make(n + 1)).join("");
    const parts = [
      [
        "xl/workbook.xml",
        `<workbook xmlns:r="${schemas}"><sheets>${each((n) => `<sheet name="Tab ${n}" sheetId="${n}" r:id="s${n}"/>`)}</sheets></workbook>`,
      ],
      [
        "xl/_rels/workbook.xml.rels",
        `<Relationships>${each((n) => `<Relationship Id="s${n}" Type="${schemas}/worksheet" Target="${n}.xml"/>`)}</Relationships>`,
      ],
      ["xl/styles.xml", styles],
      ...sheets.map((rows, n) => [
        `xl/${n + 1}.xml`,
        `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
      ]),
    ];
    return zipSync(Object.fromEntries(parts.map(([name, xml]) => [name, strToU8(xml)])), {
      level: 1,
    });
  };
  const cell = (at, value) => {
    const type = typeof value === "number" ? "n" : value.startsWith("#") ? "e" : "str";
    return `<c r="${at}" t="${type}"><v>${value}</v></c>`;
  };
  const row = (n, a, b) => `<row r="${n}">${cell(`A${n}`, a)}${cell(`B${n}`, b)}</row>`;
  const header = row(1, "Name", "Id");
  async function read(bytes, choices) {
    const { data, error } = await tableUpload.safeParseAsync(new File([bytes], "class.xlsx"));
    return error ? { error: error.issues[0].message } : readRoster(data, choices);
  }

  test("is read whatever encoding was chosen, and however far its formats reach", async () => {
    const formatted = '<row r="1048576"><c r="XFD1048576" s="0"/></row>';
    const bytes = workbook(header + row(3, 'Zoë "Zo",\nBerg', 202601234567) + formatted);
    expect((await read(bytes, { encoding: "shift_jis" })).value).toEqual([
      { name: 'Zoë "Zo", Berg', outsideId: "202601234567", attributes: {} },
    ]);
  });

  test("is read from the sheet that has the table, and asks where several have", async () => {
    const [notes, liv, ida] = [
      row(1, "Read", "me"),
      header + row(2, "Liv", 1),
      header + row(2, "Ida", 2),
    ];
    expect((await read(workbook("", notes, header, liv))).value).toMatchObject([{ name: "Liv" }]);
    const both = workbook(notes, liv, ida);
    expect(await read(both)).toMatchObject({
      choice: "sheet",
      error: expect.stringContaining('"Tab 2", "Tab 3" each hold'),
    });
    expect((await read(both, { sheet: "Tab 3" })).value).toMatchObject([{ name: "Ida" }]);
    expect((await read(both, { sheet: "Tab 9" })).error).toMatch(/no sheet "Tab 9"/);
  });

  test("keeps the zeros and letters that a format adds to an id", async () => {
    const styled = (n, style, id) => row(n, "Liv", id).replace(' t="n"', ` s="${style}" t="n"`);
    const rows = styled(2, 0, 42) + styled(3, 1, 42) + styled(4, 2, 42) + styled(5, 1, 12345678);
    const { value } = await read(workbook(header + rows));
    expect(value.map(({ outsideId }) => outsideId)).toEqual([
      "42",
      "000042",
      "S00-042",
      "12345678",
    ]);
  });

  test.each([
    ["an error", row(4, "Liv", "#N/A"), /^Line 4 has a spreadsheet's error/],
    ["a rounded id", row(2, "Liv", 1234567890123450000), /^Line 2 .* rounded/],
    ["a far cell", `<row r="90000">${cell("XFD90000", 1)}</row>`, /too large/],
  ])("with %s is refused", async (_, rows, error) => {
    expect((await read(workbook(header + rows))).error).toMatch(error);
  });

  test("that is cut short, or unpacks to more than it declares, is refused", async () => {
    expect((await read(workbook(header).subarray(0, 90))).error).toMatch(/not a whole .xlsx/);
    const huge = Buffer.from(zipSync({ "a.xml": new Uint8Array(21e6) }, { level: 1 }));
    for (const at of [22, huge.lastIndexOf("PK\x01\x02") + 24]) huge.writeUInt32LE(100, at);
    expect((await read(huge)).error).toMatch(/too large once unpacked/);
  });
});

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

  test("takes its ids from the first column that has any, in their own letter case", () => {
    const list = lines("Last Name,First Name,Username,Student ID", "Haddad,Nour,NHaddad,");
    expect(readRoster(list).value).toEqual([
      { name: "Nour Haddad", outsideId: "NHaddad", attributes: {} },
    ]);
  });

  test("from Google Classroom has no seat for its points", () => {
    const grades = lines(
      "Last Name,First Name,Email Address,Quiz",
      "Date,,,3 May",
      ",,Points,20",
      "Points,Ida,ida@example.org,12",
    );
    expect(readRoster(grades).value.map(({ name }) => name)).toEqual(["Ida Points"]);
  });

  test("gives one value for a number, however it is written", () => {
    const { value } = readRoster(
      lines("name;year", "A;2", "B;２", "C;2.0", "D;2,00", "E;2.5", "F;Two."),
    );
    expect(value.map(({ attributes }) => attributes.year)).toEqual([
      "2",
      "2",
      "2",
      "2",
      "2.5",
      "two",
    ]);
  });
});

test("a transcript's preview says which discussion is used, and asks about times that read two ways", () => {
  const chat = lines("group,speaker,time,text", "1,Liv,14:05,a", "1,Nour,14:20,b", "2,Bo,14:05,c");
  expect(transcriptPreview("chat.csv", chat, {}).verdict).toMatchObject({ choice: "times" });
  expect(transcriptPreview("chat.csv", chat, { times: "h:mm" }).verdict.value).toMatch(
    /^The file has 2 discussions, and this describes the first. Posts: 2. Speakers: Liv, Nour. It lasts 15:00/,
  );
});

test("demographic files add up, a value that is taken back is cleared, and a design keeps its letters", async () => {
  const { services, owner, act } = await freshServices();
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
