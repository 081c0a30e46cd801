import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync, gunzipSync, gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { reopenRestored } from "@/server/privacy/restored-studies";
import { readRoom } from "@/server/rooms/reader";
import { readDesignFile } from "@/server/studies/read-design";
import { hashOf, toStored } from "@/server/studies/stored-design";
import { bestDatabase, emptyDatabase, openServices } from "../support/databases";
import { dump, exported, tablesIn } from "../support/datasets";
import { scratchFolder } from "../support/image";
import { expectSameRows, undoMigrations } from "../support/migrated";
import { milliner, startServer } from "../support/server";
import { signIn } from "../support/visits";

// Milliner 0.1.0 wrote all of these from one scripted study, which has every ending and is still running.
const released = (name) => join(import.meta.dirname, "0.1.0", name);
const backup = released("backup.jsonl.gz");

function dataFolder(archive = released("data.tar.br")) {
  const cwd = scratchFolder();
  execFileSync("tar", ["-xf", "-"], {
    cwd,
    input: brotliDecompressSync(readFileSync(archive)),
  });
  return { MILLINER_DATA: cwd };
}

async function restored(file = backup) {
  const settings = await emptyDatabase(bestDatabase);
  expect(await milliner(["restore", file], settings)).toMatchObject({ code: 0 });
  return settings;
}

test.each([
  ["data folder", dataFolder],
  ["backup", restored],
])("a %s of 0.1.0 opens whole", async (_, open) => {
  const settings = await open();
  const services = await openServices(settings);
  const [then, now] = [await tablesIn(backup), await dump(services)];
  expectSameRows(undoMigrations(then, now), now);

  const { id } = then.studies.find(({ title }) => title === "Every ending");
  // A backup of 0.1.0 has no list of withdrawals beside it.
  await reopenRestored(services.db, await services.studies.find(id), Date.now());
  // A server does this as it starts.
  await services.withdrawals.finish();
  const people = parse(readFileSync(released("participants.csv")), { bom: true, columns: true });
  expect((await exported(services, id)).table("participants")).toMatchObject(people);
  const study = await services.studies.find(id);
  await services.ledger.makeBatch(id);
  expect((await services.ledger.batchFile(id, 1)).value).toBe(
    readFileSync(released("bonuses.csv"), "utf8"),
  );
  const ended = (text) =>
    text
      .split(/\r?\n/)
      .filter((line) => !line.includes(",active,"))
      .sort();
  expect(ended(await services.identities.linkFile(study))).toEqual(
    ended(readFileSync(released("links.csv"), "utf8")),
  );
  await services.close();

  const { url } = await startServer(settings);
  const { cookie } = await signIn(url, "editor@example.org");
  const results = await fetch(`${url}/console/studies/${id}/results`, { headers: { cookie } });
  expect(await results.text()).toContain("Each discussion");
});

// Each later release wrote its two from rehearsals of `hidden-profile`, `class` and `survival-ranking`.
const later = (release, name) => join(import.meta.dirname, release, name);
const second = (name) => later("0.2.0", name);

test.each(
  ["0.2.0", "0.3.0"].flatMap((release) => [
    ["data folder", release, () => dataFolder(later(release, "data.tar.br"))],
    ["backup", release, () => restored(later(release, "backup.jsonl.gz"))],
  ]),
)("a %s of %s opens whole", async (_, release, open) => {
  const services = await openServices(await open());
  const [then, now] = [await tablesIn(later(release, "backup.jsonl.gz")), await dump(services)];
  expectSameRows(then, now);
  expect(then.studies).toHaveLength(3);
  for (const { id } of then.studies) {
    const rooms = then.rooms.filter(({ studyId }) => studyId === id).map((room) => room.id);
    const said = then.room_events.filter(
      ({ roomId, type }) => type === "posted" && rooms.includes(roomId),
    );
    expect((await exported(services, id)).table("posts")).toHaveLength(said.length);
    const { design, treatments, designHash } = await services.studies.find(id);
    // A rehearsal's design also stores what it replaced, which no file has.
    const { replaced, ...inFile } = design;
    const reread = { ...readDesignFile(JSON.stringify(inFile)).value, replaced };
    expect(hashOf(toStored(reread), treatments)).toBe(designHash);
  }
  const seats = then.room_events.filter(({ type }) => type === "joined");
  expect(now.memberships).toHaveLength(seats.length);
  for (const { roomId, data } of seats) {
    const { groupId, round } = then.rooms.find(({ id }) => id === roomId);
    expect(now.memberships).toContainEqual({
      participantId: data.seat,
      number: round - 1,
      round,
      groupId,
    });
  }
});

test("the outages, moves, announcements and shared reports that 0.2.0 stored take their present form", async () => {
  const lines = gunzipSync(readFileSync(second("backup.jsonl.gz")))
    .toString()
    .trim()
    .split("\n");
  const parts = lines.map((line) => JSON.parse(line));
  const rowsOf = (name) => parts.find(({ table }) => table === name).rows;
  const [lost] = rowsOf("participants").filter(({ status }) => status === "completed");
  const room = rowsOf("rooms").find(({ groupId }) => groupId === lost.groupId);
  const { at } = rowsOf("room_events").find((e) => e.roomId === room.id && e.type === "started");
  const from = Date.UTC(2020, 0);
  const earlier = { from: at + 1_000, to: at + 21_000 };
  lost.status = "active";
  rowsOf("studies").find(({ id }) => id === lost.studyId).outages = [
    earlier,
    { from, to: null, lost: [lost.id] },
  ];
  // In the class's second question, the host moves someone to another group, back, and away again.
  const mover = rowsOf("participants").find(({ formerGroups }) => formerGroups.length > 0);
  const [first, own] = [mover.formerGroups[0].id, mover.groupId];
  const other = "other";
  rowsOf("groups").push({ ...rowsOf("groups").find(({ id }) => id === own), id: other, number: 9 });
  rowsOf("rooms").push({
    ...rowsOf("rooms").find(({ groupId }) => groupId === own),
    id: other,
    groupId: other,
  });
  mover.formerGroups.push(...[own, other, own].map((id) => ({ id, until: 1 })));
  mover.groupId = other;
  const message = {
    participantId: mover.id,
    text: "Soon",
    byResearcher: true,
    open: true,
    at: mover.arrivedAt,
  };
  parts.splice(-1, 0, {
    table: "calls",
    rows: ["a".repeat(32), "a reply"].map((id) => ({ ...message, id })),
  });
  const { studyId: classId } = mover;
  parts.splice(-1, 0, { table: "report_shares", rows: [{ studyId: classId, token: "shared" }] });
  // The class in this backup was rehearsed, and only a real one needs approvals.
  rowsOf("studies").find(({ id }) => id === classId).simulated = false;
  const file = join(scratchFolder(), "backup.jsonl.gz");
  writeFileSync(file, gzipSync(parts.map((part) => JSON.stringify(part)).join("\n")));

  const services = await openServices(await restored(file));
  const closed = { from, to: from + 1_800_000 };
  expect((await services.studies.find(lost.studyId)).outages).toEqual([earlier, closed]);
  expect(await services.db.participant.findMany({ where: { excuses: { not: [] } } })).toMatchObject(
    [{ id: lost.id, excuses: [{ ...closed, why: "cut-off" }] }],
  );
  expect((await exported(services, room.id)).table("outages")).toMatchObject([
    { duration_sec: "20" },
  ]);

  // They never sat down in the other group before their last move.
  const where = { participantId: mover.id };
  const memberships = await services.db.membership.findMany({ where, orderBy: { number: "asc" } });
  expect(memberships.map(({ round, groupId }) => [round, groupId])).toEqual([
    [1, first],
    [2, own],
    [2, own],
    [2, other],
  ]);
  const messages = await services.conductor.help.messages(mover.id);
  expect(messages.filter(({ open }) => open)).toMatchObject([{ id: "a reply" }]);

  await services.db.room.delete({ where: { id: other } });
  await reopenRestored(services.db, await services.studies.find(classId), Date.now());
  const { questions, waiting } = (await services.reports.gather(classId, "shared")).value;
  expect(questions[0].options[0].wordings[0].label).toBeTruthy();
  expect(waiting).toEqual([]);
});

test("people in a bonus file that 0.1.0 handed out are not put in the next batch", async () => {
  const { id } = (await tablesIn(backup)).studies.find(({ title }) => title === "Every ending");
  const noGroup = (await tablesIn(backup)).participants.find(({ status }) => status === "no-group");
  const act = { id: "a", studyId: id, what: "Downloaded the bonus file", at: noGroup.endedAt };
  const file = join(scratchFolder(), "backup.jsonl.gz");
  const lines = `${JSON.stringify({ table: "acts", rows: [act] })}\n{"end":true}`;
  writeFileSync(
    file,
    gzipSync(gunzipSync(readFileSync(backup)).toString().replace('{"end":true}', lines)),
  );
  const { ledger } = await openServices(await restored(file));
  await ledger.makeBatch(id);
  const files = [(await ledger.batchFile(id, 1)).value, (await ledger.batchFile(id, 2)).value];
  expect(files[0]).toBe("5f000000000000000000004a,1.00\n");
  expect(files.join("")).toBe(readFileSync(released("bonuses.csv"), "utf8"));
});

test("rooms of 0.2.0 keep the decisions that they recorded, but not a withdrawn person's stance", async () => {
  const parts = gunzipSync(readFileSync(second("backup.jsonl.gz")))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const rowsOf = (name) => parts.filter(({ table }) => table === name).flatMap(({ rows }) => rows);
  const events = rowsOf("room_events");
  const closing = events.find(({ data }) => data.cause?.move === "close");
  const room = rowsOf("rooms").find(({ id }) => id === closing.roomId);
  const { seat, name } = events.find(
    ({ roomId, type }) => roomId === room.id && type === "joined",
  ).data;
  closing.text += ` ${name} objected to it.`;
  const erasure = {
    ...closing,
    seq: ++room.head,
    type: "words-erased",
    by: "clock",
    data: { seat },
    text: null,
  };
  parts.splice(-1, 0, { table: "room_events", rows: [erasure] });
  const file = join(scratchFolder(), "backup.jsonl.gz");
  writeFileSync(file, gzipSync(parts.map((part) => JSON.stringify(part)).join("\n")));

  const services = await openServices(await restored(file));
  expect(JSON.stringify(await dump(services))).not.toContain("objected to it");
  const decided = events.filter(({ type }) => type === "decided");
  expect(decided).not.toEqual([]);
  for (const { roomId, data } of new Map(decided.map((event) => [event.roomId, event])).values())
    expect((await readRoom(services.rooms, roomId)).decision).toMatchObject(data);
});

test("a draft of 0.1.0 can be saved, and a facilitator that it saved gains no go-rounds", async () => {
  const { studies, library } = await openServices(await restored());
  const then = await tablesIn(backup);
  const draft = await studies.find(then.studies.find(({ status }) => status === "draft").id);
  expect(await studies.update(draft.id, { ...draft.design, skipBallot: true })).toEqual({
    ok: true,
  });
  expect((await studies.find(draft.id)).design).toEqual({ ...draft.design, skipBallot: true });
  const [{ name, version, preset, settings }] = then.facilitators;
  expect((await library.resolve(`${name}@${version}`, {}, false)).value).toMatchObject({
    preset,
    settings: { ...settings, goRounds: false },
  });
});
