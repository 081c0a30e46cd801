import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { readRecordings } from "@/server/files/transcripts/recordings";
import { sample } from "@/server/simulation/sample";
import { freshServices } from "../support/databases";
import { scratchFolder } from "../support/image";
import { serveReplies } from "../support/model-server";
import { eager } from "../support/replies";
import { milliner } from "../support/server";

async function replay(recordings, args, settings) {
  const [file, out] = ["in.jsonl", "out.jsonl"].map((name) => join(scratchFolder(), name));
  writeFileSync(file, recordings.map((each) => JSON.stringify(each)).join("\n"));
  const result = await milliner(["replay", file, "--out", out, ...args], settings);
  const lines =
    result.code === 0
      ? readFileSync(out, "utf8")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line))
      : [];
  return { ...result, lines };
}

test("it replays through the real client, and sums up", async () => {
  const model = await serveReplies(eager);
  const { lines, stdout } = await replay(
    [sample, { ...sample, id: "second" }, sample],
    ["--limit", "2", "--model-latency", "2"],
    { OPENAI_BASE_URL: model.url },
  );
  expect(lines.map(({ id }) => id)).toEqual(["sample", "second"]);
  expect(lines[0]).toMatchObject({
    facilitator: "six-hats",
    durationSec: 600,
    modelCalls: model.requests.length / 2,
    promptTokens: 500 * model.requests.length,
  });
  expect(lines[0].posts).toContainEqual({
    t: 221,
    agent: "green",
    move: "answer",
    trigger: "mention",
    phase: "divergent",
    engine: "model",
    text: expect.any(String),
  });
  expect(stdout).toMatch(/Questions answered +2 of 2/);
});

test("a saved version is found in Milliner's data", async () => {
  const { settings, services, owner } = await freshServices();
  await services.library.save(owner.id, { name: "Pooler", preset: "timed", settings: {} });
  await services.close();
  const { lines } = await replay([sample], ["--facilitator", "Pooler@1"], settings);
  expect(lines).toMatchObject([
    { facilitator: "Pooler@1", posts: expect.arrayContaining([expect.objectContaining({ t: 0 })]) },
  ]);
});

test("a speaker called Koala does not summon Koala", async () => {
  const model = await serveReplies(eager);
  const messages = [
    { t: 0, speaker: "Koala", text: "Hello" },
    { t: 5, speaker: "Emu", text: "Koala, which card?" },
  ];
  const { lines } = await replay(
    [{ id: "x", durationSec: 5, messages }],
    ["--facilitator", "koala-reactive"],
    { OPENAI_BASE_URL: model.url },
  );
  expect(lines).toMatchObject([{ posts: [], modelCalls: 0 }]);
});

test.each([
  [[sample], ["--facilitator", "koala-proactive"], /needs a model/],
  [[sample], ["--facilitator", "Pooler@1"], /There is no Milliner data/],
  [[sample], ["--facilitator", "nobody"], /Choose one of: six-hats/],
  [
    [sample, { id: "x", messages: [{ t: "soon", speaker: "A", text: "" }] }],
    [],
    /Line 2: messages › item 1 › t/,
  ],
])("a mistake is named", async (recordings, args, message) => {
  expect(await replay(recordings, args)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  });
});

describe("a transcript as CSV", () => {
  const read = (text, { encoding = "utf8", ...choices } = {}) =>
    readRecordings(
      "talk.csv",
      iconv.encode(text, encoding, { addBOM: encoding === "utf16le" }),
      Infinity,
      { encoding, ...choices },
    );
  const table = (first, second) =>
    `speaker,time,text\nZoë,"${first}","Hello, all"\nJosé,"${second}",Hi`;
  const messages = [
    { t: 0, speaker: "Zoë", text: "Hello, all" },
    { t: 65, speaker: "José", text: "Hi" },
  ];

  test.each([
    ["0", "65"],
    ["10,5", "75,5"],
    ["58:55", "1:00:00"],
    ["0:00.5", "1:05.5"],
    ["2026-03-01T10:00:00.123456", "2026-03-01T10:01:05.123456"],
    ["2026-03-01 10:00:00.1234567+00:00", "2026-03-01 11:01:05.1234567+01:00"],
    ["1772359200000000", "1772359265000000"],
    ["2026-03-01 10:00:00Z", "2026-03-01 10:01:05Z"],
    ["23:59:30", "00:00:35"],
    ["2:00:00 PM", "2:01:05 PM"],
    ["2026-03-01T10:00:00Z", "2026-03-01T11:01:05+01:00"],
    ["25/03/2026 10:00:00", "25/03/2026 10:01:05"],
    ["01/02/2026 23:59:30", "02/02/2026 00:00:35"],
    ["3/25/2026 10:00:00 AM", "3/25/2026 10:01:05 AM"],
    ["25.03.2026 10:00:00", "25.03.2026 10:01:05"],
    ["1772359200000", "1772359265000"],
    ["46082.41666667", "46082.41741898"],
  ])("times like %s", (first, second) => {
    expect(read(table(first, second))).toMatchObject({ value: [{ messages }] });
  });

  test.each([
    ["14:05", "14:20", { "h:mm": 900, "m:ss": 15 }],
    ["0.5", "0.625", { seconds: 0.125, days: 10_800 }],
    ["0", "1,250", { seconds: 1.25 }],
    ["0", "65000", { milliseconds: 65 }],
  ])("times like %s and %s are read only once their form is chosen", (first, second, gaps) => {
    expect(read(table(first, second))).toMatchObject({ ok: false, choice: "times" });
    for (const [times, gap] of Object.entries(gaps))
      expect(read(table(first, second), { times }).value[0].messages[1].t).toBe(gap);
  });

  test.each([
    ["2026-03-01 01:00:00", "2026-03-01 23:00:00"],
    ["1772326800", "1772406000"],
    ["46082.41666667", "46083.41666667"],
  ])("%s and %s are two discussions", (first, second) => {
    expect(read(table(first, second)).value).toMatchObject([
      { id: "talk, part 1", messages: [{ t: 0, speaker: "Zoë" }] },
      { id: "talk, part 2", messages: [{ t: 0, speaker: "José" }] },
    ]);
  });

  test.each(["utf8", "win1252", "utf16le"])("as Excel saves it, in %s", (encoding) => {
    const text =
      "Our meeting;;\r\n\r\nTimestamp;AUTHOR;Message\r\n0;Zoë;Hello, all\r\n;;\r\n65;José;Hi\r\n";
    expect(read(text, { encoding })).toMatchObject({ value: [{ messages }] });
  });

  test.each([
    [table("0", "later"), /^Line 3: "later" is not a time/],
    ["speaker,time,text\nA,0,Hello, all", /^Line 2 has more cells/],
    ['speaker,time,text\nA,0,"Well\nB,5,Say "no" then', /Line 2 opens a quote/],
    ["speaker,time,text\n,0,Hello", /^Line 2 has no speaker/],
    ["a,b,c\n1,2,3", /columns named speaker, time and text/],
  ])("a bad row is named by line", (text, message) => expect(read(text).error).toMatch(message));
});
