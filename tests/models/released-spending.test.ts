import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { spendingOf } from "@/server/models/spending";
import { parseDesign } from "@/server/studies/read-design";
import { hashOf, toStored } from "@/server/studies/stored-design";
import { bestDatabase, emptyDatabase, openServices } from "../support/databases";
import { tablesIn } from "../support/datasets";
import { scratchFolder } from "../support/image";
import { milliner } from "../support/server";

const backup = join(import.meta.dirname, "../storage/0.1.0/backup.jsonl.gz");

test("a study of 0.1.0 keeps what it spent and why its calls failed, and its design gives the same hash", async () => {
  const { studies, turns } = await tablesIn(backup);
  const { id, designHash } = studies.find(({ title }) => title === "Every ending");
  // That study had no model, so its room is given turns as 0.1.0 stored them with one.
  const call = { reply: "Good" };
  const rows = [
    { model: "paid", calls: [call, call], costUsd: 0.25 },
    { model: "paid", calls: [call], costUsd: 0.5 },
    { model: "unpriced", calls: [call], costUsd: 0 },
    { outcome: "failed", detail: "The model's API key was refused: sk-1: no such key", calls: [] },
    { outcome: "failed", detail: "The model did not answer in time", calls: [] },
  ].map((turn, index) => ({ ...turns[0], number: 100 + index, promptTokens: 900, ...turn }));
  const file = join(scratchFolder(), "backup.jsonl.gz");
  const text = gunzipSync(readFileSync(backup)).toString();
  const added = `${JSON.stringify({ table: "turns", rows })}\n$&`;
  writeFileSync(file, gzipSync(text.replace('{"end":true}', added)));
  const settings = await emptyDatabase(bestDatabase);
  expect(await milliner(["restore", file], settings)).toMatchObject({ code: 0 });

  const services = await openServices(settings);
  const study = await services.studies.find(id);
  expect(await spendingOf(services.db, study)).toMatchObject({ calls: 4, uncounted: 1, usd: 0.75 });

  const classed = await services.db.turn.findMany({
    where: { fault: { not: null } },
    orderBy: { number: "asc" },
  });
  expect(classed.map(({ fault }) => fault)).toEqual(["auth", "timeout"]);

  const { value: design } = parseDesign(study.design);
  const { treatments } = study;
  expect(hashOf(toStored(design), treatments)).toBe(designHash);
});
