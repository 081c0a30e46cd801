import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { restoreBackup } from "@/server/actions/offline/restore";
import { readConfig } from "@/server/platform/config";
import { readMigrations } from "@/server/platform/database/migrate";
import { bestDatabase, emptyDatabase, openServices } from "../support/databases";
import { tablesIn } from "../support/datasets";
import { scratchFolder } from "../support/image";

const released = join(import.meta.dirname, "backups/0.2.0.jsonl.gz");

async function restored(text) {
  const file = join(scratchFolder(), "backup.jsonl.gz");
  writeFileSync(file, gzipSync(text));
  const settings = await emptyDatabase(bestDatabase);
  await restoreBackup(readConfig(settings), file, false);
  const { db } = await openServices(settings);
  return db.study.findMany({ orderBy: { id: "asc" } });
}

test("rehearsals of 0.2.0 pass to their study if it is still there, and can be restored before it", async () => {
  const [study] = (await tablesIn(released)).studies;
  const rows = Object.entries({ child: study.id, grandchild: "child", orphan: "deleted" }).map(
    ([id, rehearsalOf]) => ({ ...study, id, code: id, rehearsalOf }),
  );
  const text = gunzipSync(readFileSync(released)).toString();
  const end = '{"end":true}';
  const studies = await restored(
    text.replace(end, () => `${JSON.stringify({ table: "studies", rows })}\n${end}`),
  );
  expect(Object.fromEntries(studies.map(({ id, rehearsalOf }) => [id, rehearsalOf]))).toEqual({
    [study.id]: null,
    child: study.id,
    grandchild: study.id,
    orphan: null,
  });

  const migrations = readMigrations().map(({ name }) => name);
  const lines = [
    { format: "milliner-backup", version: 1, migrations },
    ...studies.map((row) => ({ table: "studies", rows: [row] })),
    { end: true },
  ];
  expect(studies[0].id).toBe("child");
  expect(await restored(lines.map((line) => JSON.stringify(line)).join("\n"))).toHaveLength(4);
});
