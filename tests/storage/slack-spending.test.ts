import { expect, test } from "vitest";
import { slackSpending } from "@/server/models/spending";
import { readConfig } from "@/server/platform/config";
import { connect } from "@/server/platform/database/connection";
import { migrate, readMigrations } from "@/server/platform/database/migrate";
import { bestDatabase, emptyDatabase, openServices } from "../support/databases";

test("what was spent in Slack before it was marked counts towards Slack's cap, and nothing else does", async () => {
  const settings = await emptyDatabase(bestDatabase);
  const migrations = readMigrations();
  const backfill = migrations.findIndex(({ name }) => name.endsWith("slack_spending_and_channel"));
  const { pool, close } = await connect(readConfig(settings));
  await migrate(pool, migrations.slice(0, backfill));
  await pool.query(`
    INSERT INTO treatments (hash, body) VALUES ('t', '{}');
    INSERT INTO rooms (id, question, "treatmentHash") VALUES ('slack', 'Where?', 't'), ('web', 'Where?', 't');
    INSERT INTO slack_rooms ("roomId", "channelId") VALUES ('slack', 'C1');
    INSERT INTO spending (id, "roomId", "costUsd", purpose, model, priced, calls, "promptTokens", "completionTokens")
    SELECT *, 'turn', 'paid', true, 1, 900, 100
    FROM (VALUES ('a', 'slack', 1), ('b', 'slack', 2), ('c', 'web', 4), ('d', NULL, 8)) spent`);
  await close();

  const { db } = await openServices(settings);
  expect((await slackSpending(db)).usd).toBe(3);
  await db.room.delete({ where: { id: "slack" } });
  expect((await slackSpending(db)).usd).toBe(3);
});
