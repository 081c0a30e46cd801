import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { recordingsIn } from "@/server/actions/offline/recordings-file";
import { csvRows } from "@/server/files/csv";
import { openRecordings, readRecordings } from "@/server/files/transcripts/recordings";
import { splitAtSilences } from "@/server/files/transcripts/silences";
import { freshServices } from "../support/databases";
import { exported } from "../support/datasets";
import { scratchFolder } from "../support/image";
import { milliner } from "../support/server";
import { plainDesign, runStudy } from "../support/study";

const read = (name, text, choices) => readRecordings(name, Buffer.from(text), Infinity, choices);
const lines = (...rows) => rows.join("\n");
const jsonLines = (...values) => lines(...values.map((value) => JSON.stringify(value)));

/** Each discussion's posts as "seconds speaker: text", or why the file was refused. */
function told({ value, error }) {
  const posts = ({ messages }) =>
    messages.map(({ t, speaker, text }) => `${t} ${speaker}: ${text}`);
  return error ?? value.map(posts);
}

describe("a platform's table", () => {
  test("from oTree has a discussion for each channel of each session", () => {
    const file = lines(
      "session_code,id_in_session,participant_code,channel,nickname,body,timestamp",
      "mon,1,k1,red,Player,Tea?,1800000000.5",
      "mon,3,k3,blue,Player,Soup?,1800000001",
      "tue,1,k5,red,Player,Cake?,1800000002",
      "mon,2,k2,red,Player,Yes,1800000012.5",
    );
    expect(told(read("chat.csv", file))).toEqual([
      ["0 Player: Tea?", "12 Player (2): Yes"],
      ["0 Player: Soup?"],
      ["0 Player: Cake?"],
    ]);
    expect(read("chat.csv", file, { columns: { discussion: [] } }).value).toHaveLength(1);
  });

  test("from team_comm_tools counts in milliseconds, unless told otherwise", () => {
    const file = lines(
      "conversation_num,speaker_nickname,message,timestamp",
      "1,Kofi,Tea?,0",
      "1,Mei,Yes,4500",
      "2,Kofi,Soup?,100",
    );
    expect(told(read("t.csv", file))).toEqual([
      ["0 Kofi: Tea?", "4.5 Mei: Yes"],
      ["0 Kofi: Soup?"],
    ]);
    expect(told(read("t.csv", file, { times: "seconds" }))[0][1]).toBe("4500 Mei: Yes");
  });

  test("from Discord follows a person whose name changes", () => {
    const file = lines(
      "AuthorID,Author,Date,Content,Attachments,Reactions",
      '"71","kofi","2026-05-01T09:00:00.2500000+02:00","Tea?","",""',
      '"71","kofi_2","2026-05-01T09:00:09.7500000+02:00","Anyone?","",""',
    );
    expect(told(read("d.csv", file))).toEqual([["0 kofi: Tea?", "9.5 kofi: Anyone?"]]);
  });

  test("from Empirica has a chat in a cell, whose posts may have no times", () => {
    const games = (stamp) => {
      const chat = (...texts) =>
        JSON.stringify(
          texts.map((text, n) => ({ text, sender: { id: `p${n}`, name: `N${n}` }, ...stamp(n) })),
        );
      return csvRows([
        ["id", "chat", "chatLastChangedAt"],
        ["g1", chat("Tea?", "Yes"), "2026-05-01T09:00:00Z"],
        ["g2", "", ""],
        ["g3", chat("Soup?"), "2026-05-01T09:00:00Z"],
      ]);
    };
    const wanted = [["0 N0: Tea?", "7 N1: Yes"], ["0 N0: Soup?"]];
    const timed = games((n) => ({ timestamp: 1.8e12 + n * 7_000 }));
    expect(told(read("game.csv", timed))).toEqual(wanted);
    expect(told(read("game.csv", timed.replace("g2,", "g2,lost")))).toMatch(/^Line 3: "chat"/);
    const untimed = games(() => ({}));
    expect(read("game.csv", untimed)).toMatchObject({ choice: "secondsApart" });
    expect(told(read("game.csv", untimed, { secondsApart: 7 }))).toEqual(wanted);
  });

  test("whose row names no group is refused, since it could belong to any", () => {
    const file = lines("team,speaker,time,text", "a,Kofi,0,Tea?", ",Mei,5,Yes", "b,Ida,0,Soup?");
    expect(told(read("t.csv", file))).toMatch(/^Line 3 does not say which discussion/);
  });
});

test("speakers who differ only in letter case are one person, in a table and in JSON lines", () => {
  const messages = [
    { t: 0, speaker: "Zoë", text: "Tea?" },
    { t: 5, speaker: "ZOE\u0308", text: "Anyone?" },
  ];
  const table = csvRows([["t", "speaker", "text"], ...messages.map(Object.values)]);
  for (const file of [table, jsonLines({ id: "a", messages })])
    expect(read("talk", file).value[0].participants).toEqual(["Zoë"]);
});

test("Slack's notices and bots are offered unticked, and its markup is undone", () => {
  const day = JSON.stringify([
    { ts: "1800000000.000100", user: "U1", subtype: "channel_join", text: "<@U1> has joined" },
    {
      ts: "1800000010.000100",
      user: "U1",
      user_profile: { real_name: "Kofi" },
      text: "Tea &amp; cake?",
    },
    { ts: "1800000011.000100", bot_id: "B1", username: "Poll", text: "Vote!" },
    { ts: "1800000030.000100", user: "U2", text: "<@U1> see <https://example.org|the menu> &lt;3" },
  ]);
  expect(told(read("day.json", day))).toEqual([
    ["0 Kofi: Tea & cake?", "20 U2: @Kofi see the menu <3"],
  ]);
  const { table } = openRecordings("day.json", Buffer.from(day), 1, { keep: [3] }).value;
  expect(table.rows.map(({ leftOut }) => leftOut)).toEqual([true, false, false, false]);
  expect(table.rows[2].reason).toBe("A bot's message");
});

test("a Slack export is read as a folder, a channel, a day or a zip, with names for its ids", async () => {
  const post = (seconds, user, text) => ({ ts: `${1.8e9 + seconds}.000100`, user, text });
  const files = Object.entries({
    "users.json": [
      { id: "U1", name: "kofi", profile: { real_name: "Kofi A", display_name: "" } },
      { id: "U2", name: "mei" },
    ],
    "channels.json": [{ id: "C7", name: "lunch" }],
    "D0123456789/2027-01-15.json": [post(0, "U1", "Between us")],
    "tea/2027-01-15.json": [post(0, "U1", "<@U2> here or <#C7|>?"), post(9, "U2", "<#C7>")],
    "tea/2027-01-16.json": [post(86_400, "U2", "Again?")],
  }).map(([path, value]) => [path, Buffer.from(JSON.stringify(value))]);
  const root = scratchFolder();
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), bytes);
  }
  const days = [["0 Kofi A: @mei here or #lunch?", "9 mei: #lunch"], ["0 mei: Again?"]];
  const at = async (path) => told({ value: (await recordingsIn(join(root, path), {})).recordings });
  expect(await at("")).toEqual(days);
  expect(await at("tea")).toEqual(days);
  expect(await at("tea/2027-01-15.json")).toEqual([days[0]]);
  expect(told(read("export.zip", zipSync(Object.fromEntries(files))))).toEqual(days);
  expect(told(read("other.zip", zipSync({ "a.txt": Buffer.from("a") })))).toMatch(
    /neither a Slack/,
  );
});

test.each([
  [
    "09:59:50\t From  Kofi A : I want to ask: tea?",
    "10:30:00 suits me",
    "09:59:55\t From  Mei  to  Kofi A(Privately) : Psst",
    "10:00:10\t From  Mei : Yes",
  ],
  [
    "Monday's meeting",
    "2027-01-15 09:59:50 From Kofi A to Everyone:",
    "\tI want to ask: tea?",
    "\t10:30:00 suits me",
    "2027-01-15 09:59:55 From Mei to Kofi A(direct message):",
    "\tPsst",
    "2027-01-15 10:00:00 From Mei To Everyone:",
    '\tReacted to "I want to ask: tea..." with 👍',
    "2027-01-15 10:00:10 From Mei to Everyone:",
    '\tReplying to "I want to ask: tea..."',
    "\t",
    "\tYes",
  ],
  ["00:04:50\tKofi A:\tI want to ask: tea?", "10:30:00 suits me", "00:05:10\tMei:\tYes"],
])("Zoom's saved chat is read without what was private: %s", (...rows) => {
  expect(told(read("chat.txt", lines(...rows)))).toEqual([
    ["0 Kofi A: I want to ask: tea?\n10:30:00 suits me", "20 Mei: Yes"],
  ]);
});

test("a long day is split at its silences, and no post is lost or moved", () => {
  const minutes = (...all) => splitAtSilences(all.map((minute) => ({ t: minute * 60 })));
  expect(minutes(0, 100, 240)).toHaveLength(1);
  expect(minutes(0, 5, 60, 61, 300).map((part) => part.length)).toEqual([2, 2, 1]);
  const gaps = fc.array(fc.integer({ min: 0, max: 1_850 }), { maxLength: 120, size: "max" });
  const holds = fc.property(gaps, (all) => {
    let time = 0;
    const posts = [0, ...all].map((gap) => {
      time += gap;
      return { t: time, was: time };
    });
    const parts = splitAtSilences(posts);
    expect(parts.flatMap((part) => part.map(({ t }) => t + part[0].was))).toEqual(
      posts.map(({ t }) => t),
    );
    for (const part of parts) expect(part.at(-1).t).toBeLessThanOrEqual(240 * 60);
  });
  fc.assert(holds, { seed: 7, numRuns: 60 });
});

test("a blank message is no post, in a table or in JSON lines", () => {
  const messages = [
    { t: 0, speaker: "Kofi", text: "Tea?" },
    { t: 5, speaker: "Mei", text: " " },
  ];
  const table = csvRows([["t", "speaker", "text"], ...messages.map(Object.values)]);
  for (const file of [table, jsonLines({ id: "a", messages })])
    expect(told(read("talk", file))).toEqual([["0 Kofi: Tea?"]]);
});

describe("WebVTT", () => {
  const captions = (...texts) =>
    lines("WEBVTT", ...texts.map((text, n) => `\n00:0${n}:01.500 --> 00:0${n}:03.000\n${text}`));

  test.each([
    ["Kofi A: Tea & cake: yes?", "Mei: If it costs < 5\nor so"],
    ["<v Kofi&#32;A>Tea &amp; <i>cake</i>: yes?</v>", "<v.loud\u00A0Mei>If it costs &lt; 5\nor so"],
  ])("names speakers as in %s", (...texts) => {
    expect(told(read("m.vtt", captions(...texts)))).toEqual([
      ["0 Kofi A: Tea & cake: yes?", "60 Mei: If it costs < 5 or so"],
    ]);
  });

  test.each([[() => ""], [(cue) => `7f3a/${["4-0", "5-0", "4-1", "6-0"][cue]}\n`]])(
    "from Teams has unpadded times, and sentences in several cues",
    (idOf) => {
      const cues = [
        "0:0:0.0 --> 0:0:3.900\n<v Kofi>Shall we have tea</v>",
        "0:0:3.50 --> 0:0:3.700\n<v Mei>Hm.</v>",
        "0:0:3.900 --> 0:0:5.0\n<v Kofi>in the garden?</v>",
        "0:0:5.500 --> 0:1:0.0\n<v Kofi>It is dry.</v>",
      ];
      const file = ["WEBVTT", ...cues.map((cue, n) => idOf(n) + cue)].join("\n\n");
      expect(told(read("m.vtt", file))).toEqual([
        ["0 Kofi: Shall we have tea in the garden?", "3.05 Mei: Hm.", "5.5 Kofi: It is dry."],
      ]);
    },
  );

  test.each([
    [captions("A: Tea?", "B: Yes").replace("01:01.500", "01:01,500"), /^Line 6 is not valid/],
    [captions("A: Tea?\n\nOr cake?", "B: Yes"), /is not valid WebVTT/],
    [captions("Tea?", "Yes"), /No cue names its speaker/],
    [captions(`A: ${"<i>".repeat(100_000)}`), /more than 8000 characters/],
  ])("is refused where speech would be lost", (file, error) => {
    expect(told(read("m.vtt", file))).toMatch(error);
  });
});

test("ConvoKit has a discussion for each conversation, and Python's NaN", () => {
  const file = jsonLines(
    { id: "1", conversation_id: "1", speaker: "kofi", text: "Tea?", timestamp: 1.8e9 },
    { id: "2", root: "2", user: "ida", text: "Soup?", timestamp: 1.8e9 + 1 },
    { id: "3", conversation_id: "1", speaker: "mei", text: 'A "NaN"', timestamp: 1.8e9 + 8 },
  ).replaceAll('{"id"', '{"reply-to": NaN, "meta": {"score": -Infinity}, "id"');
  expect(told(read("utterances.jsonl", file))).toEqual([
    ["0 kofi: Tea?", '8 mei: A "NaN"'],
    ["0 ida: Soup?"],
  ]);
});

test("our own export reads the same as ConvoKit, as posts.csv and as JSON lines", async () => {
  const { services, owner } = await freshServices();
  const run = await runStudy(services, owner, plainDesign());
  const { ids, roomId } = await run.group();
  await run.rooms.submit(roomId, ids[0], { type: "post", text: "Tea?" });
  await run.pass(20);
  await run.rooms.submit(roomId, ids[1], { type: "post", text: "Très bien" });
  await run.pass(301);
  const { folder } = await exported(services, run.study.id);
  for (const name of ["convokit", "posts.csv", "discussions.jsonl"]) {
    const { stdout } = await milliner(["replay", join(folder, name), "--show"]);
    const [first, second, ...rest] = JSON.parse(stdout).messages;
    expect([first.text, second.text, second.t - first.t, rest]).toEqual([
      "Tea?",
      "Très bien",
      20,
      [],
    ]);
    expect(first.speaker).not.toBe(second.speaker);
    expect(JSON.parse(stdout).setting?.plannedSec).toBe(name.endsWith(".jsonl") ? 300 : undefined);
  }
});

test("each refusal of the command names a flag, and the flags together read the file", async () => {
  const file = join(scratchFolder(), "réunion.csv");
  const text = lines(
    "Qui;Heure;Propos",
    "Zoé;14:05;Thé ?",
    ";;(pause)",
    "Loïc;14:20;Oui",
    "Total;;",
  );
  writeFileSync(file, iconv.encode(text, "windows-1252"));
  const args = ["replay", file, "--show"];
  for (const more of [
    "--encoding windows-1252",
    "--column speaker=Qui --column time=heure --column text=Propos",
    "--leave-out 3",
    "--times h:mm",
  ]) {
    const flags = more.split(" ");
    expect(await milliner(args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(flags[0]),
    });
    args.push(...flags);
  }
  const { stdout, stderr } = await milliner(args);
  expect(told({ value: [JSON.parse(stdout)] })).toEqual([["0 Zoé: Thé ?", "900 Loïc: Oui"]]);
  expect(stderr).toContain("Left out line 5");
});

test("a design and a facilitator are decoded as a transcript is", async () => {
  const [file, talk] = ["file.yaml", "talk.csv"].map((name) => join(scratchFolder(), name));
  writeFileSync(talk, "speaker,time,text\nKofi,0,Tea?");
  writeFileSync(file, iconv.encode("name: Thé\npreset: none\nsettings: {}", "windows-1252"));
  const replay = ["replay", talk, "--facilitator", file];
  expect((await milliner(replay)).stderr).toMatch(/not UTF-8.*--facilitator-encoding/);
  expect(await milliner([...replay, "--facilitator-encoding", "windows-1252"])).toMatchObject({
    code: 0,
  });
  expect((await milliner(["rehearse", file])).stderr).toMatch(/not UTF-8.*--encoding/);
  const decoded = await milliner(["rehearse", file, "--encoding", "windows-1252"]);
  expect(decoded.stderr).toContain("Required");
});
