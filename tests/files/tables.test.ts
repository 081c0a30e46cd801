import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { encodings } from "@/core/contract/upload";
import { cellOf, keptRows, readTable } from "@/server/files/spreadsheet";
import { readRoster } from "@/server/studies/enrolment/roster";

const people = {
  fields: { name: ["name", "student"], id: ["id"] },
  needs: [["name", "id"]],
  wanted: "a name or an id",
};
const read = (lines, choices) => readTable(Buffer.from(lines.join("\n")), people, choices).value;
const names = (table) => keptRows(table).value.map((row) => cellOf(row, table.columns.name));

test.each([
  ["shift_jis", "森田さくら"],
  ["windows-1252", "Šárka O’Neil"],
  ["windows-1251", "Ольга"],
  ["utf-16le", "Ольга"],
])("a file in %s is refused until that is chosen", (encoding, name) => {
  const bytes = iconv.encode(`name\n${name}\n`, encoding);
  expect(readTable(bytes, people)).toMatchObject({ ok: false, choice: "encoding" });
  expect(readRoster(bytes).error).toMatch(/not UTF-8.*choose the encoding/);
  expect(names(readTable(bytes, people, { encoding }).value)).toEqual([name]);
});

test("every encoding on offer is known to the reader, and an unknown one is refused", () => {
  for (const encoding of Object.keys(encodings))
    expect(readTable(iconv.encode("name\nIda", encoding), people, { encoding }).ok).toBe(true);
  expect(readTable(Buffer.from("name"), people, { encoding: "runes" }).error).toMatch(
    /not an encoding/,
  );
});

test("Canvas's extra rows are offered unticked, and the person has the last word", () => {
  const gradebook = [
    "Student,ID,SIS Login ID,Section,Quiz (7)",
    ",,,,Manual Posting",
    "    Points Possible,,,,5.00",
    '"Lind, Ida",11,ilind,A,4',
    '"Oti, Kofi",12,koti,A,5',
    '"Student, Test",13,9be1,A,',
  ];
  expect(read(gradebook).rows.map(({ line, leftOut, reason }) => [line, leftOut, reason])).toEqual([
    [2, true, "Canvas's row of posting policies"],
    [3, true, "Canvas's row of possible points"],
    [4, false, undefined],
    [5, false, undefined],
    [6, true, "Canvas's test student"],
  ]);
  expect(names(read(gradebook, { keep: [6], leaveOut: [4] }))).toEqual([
    "Oti, Kofi",
    "Student, Test",
  ]);
  expect(readRoster(Buffer.from(gradebook.join("\n"))).value).toHaveLength(2);
});

const importIds =
  '"{""ImportId"":""endDate""}","{""ImportId"":""_recordId""}","{""ImportId"":""QID4""}"';

test.each([
  [["EndDate,ResponseId,name", 'End Date,Response ID,"Your name,\nplease"', importIds]],
  [["EndDate,ResponseId,Q4", "End Date,Response ID,Name", importIds]],
  [["EndDate,ResponseId,name", "End Date,Response ID,Who are you?"]],
])("Qualtrics's headers %j are not people", (headers) => {
  expect(names(read([...headers, "2026-05-01,R_9,Ida Lind"]))).toEqual(["Ida Lind"]);
});

test("a table with unknown titles is shown, and is usable once its columns are mapped", () => {
  const file = ["Kurs 4, Mai", "Vorname;Nachname;Nr", "Ida;Lind;1", "Kofi;Oti;2"];
  expect(read(file)).toMatchObject({
    header: ["Vorname", "Nachname", "Nr"],
    columns: { name: [], id: [] },
    problem: { choice: "columns" },
  });
  for (const name of [
    [0, 1],
    ["vorname", "Nachname"],
  ])
    expect(names(read(file, { columns: { name } }))).toEqual(["Ida Lind", "Kofi Oti"]);
  expect(names(read(file, { columns: { name: [0] }, headerLine: 3 }))).toEqual(["Kofi"]);
});

test.each([
  [["name,id", "Ida,1"], { columns: { name: ["Who"] } }, /no column "Who". The file has: name, id/],
  [["name,id", "Ida,1"], { columns: { name: [2] } }, /no column "2"/],
  [["name,id", "Ida,1"], { columns: { age: [1] } }, /no field "age"/],
  [["name,Name", "Ida,Lind"], {}, /Two columns are named "name"/],
  [["name,id\r", '"Ida\r\nLind",1\r', "Oti, Kofi,2"], {}, /^Line 4 has more cells/],
])("what is wrong with %j is named, beside its rows", (file, choices, error) => {
  const table = read(file, choices);
  expect(keptRows(table).error).toMatch(error);
  expect(table.rows).not.toEqual([]);
});
