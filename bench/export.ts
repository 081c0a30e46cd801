import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { median } from "simple-statistics";
import { sample } from "@/server/simulation/sample";
import { scratchFolder } from "../tests/support/image";
import { postgresBin, query } from "../tests/support/postgres";
import { type Run, seconds, times } from "./run";
import { command, probed, rehearsed } from "./site";

const postsInARoom = 200;

/** Gives a rehearsed study this many more discussions, each begun like its first and full of posts. */
async function grow(url: string, rooms: number, prefix: string): Promise<void> {
  const [{ id }] = await query(
    url,
    'SELECT id FROM rooms WHERE "groupId" IS NOT NULL ORDER BY round LIMIT 1',
  );
  await query(
    url,
    `WITH opening AS (
       SELECT * FROM room_events WHERE "roomId" = $1 AND seq <= 5
     ), made AS (
       INSERT INTO rooms (id, question, "treatmentHash", status, head, watched, simulated, "studyId", condition)
       SELECT $4 || lpad(n::text, 13, '0'), question, "treatmentHash", 'closed', 5 + ${postsInARoom}, false, true, "studyId", condition
       FROM rooms, generate_series(1, $2) n WHERE id = $1 RETURNING id
     )
     INSERT INTO room_events ("roomId", seq, version, type, at, by, data, text)
     SELECT made.id, event.* FROM made, LATERAL (
       SELECT seq, version, type, at, by, data, text FROM opening UNION ALL
       SELECT 5 + n, 1, 'posted', at + n * 5003, data->>'seat', '{}', ($3::text[])[1 + abs(hashtext(made.id || n) % cardinality($3))]
       FROM generate_series(1, ${postsInARoom}) n JOIN opening ON seq = 2 + n % 3
     ) event ORDER BY 1, 2`,
    [id, rooms, sample.messages.map(({ text }) => text), prefix],
  );
  await query(url, "VACUUM ANALYZE");
}

const copySql = (study: string): string => `COPY (
  SELECT "roomId", seq, to_char(to_timestamp(at / 1000) AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), by, data, text
  FROM room_events JOIN rooms ON id = "roomId" WHERE "studyId" = '${study}' AND type = 'posted' ORDER BY 1, 2
) TO STDOUT WITH CSV HEADER`;

export async function exporting(run: Run): Promise<void> {
  const settings = await run.database("Postgres");
  const url = settings.DATABASE_URL as string;
  const study = await rehearsed(settings, 3, "koala-study-2");
  const measure = async (...options: string[]): Promise<{ took: number; peakMb: number }> => {
    let printed = "";
    const took = await seconds(async () => {
      printed = await command(
        { ...settings, NODE_OPTIONS: probed.slice(1).join(" ") },
        "export",
        study,
        "--out",
        scratchFolder(),
        ...options,
      );
    });
    return { took, peakMb: Number(/^peak (\d+)/m.exec(printed)?.[1]) / 1024 };
  };

  const posts = run.quick ? 250_000 : 1_000_000;
  await grow(url, posts / 10 / postsInARoom, "a");
  const small = await measure("--only", "posts");
  await grow(url, (0.9 * posts) / postsInARoom, "b");
  const psql = [url, "-c", copySql(study), "-o", join(scratchFolder(), "posts.csv")];
  // The two take turns, so that a slow minute on the machine slows both.
  const runs = await times(3, async () => ({
    copy: await seconds(async () => execFileSync(join(postgresBin as string, "psql"), psql)),
    ...(await measure("--only", "posts")),
  }));
  const about = `Exporting ${posts.toLocaleString("en")} posts`;
  run.report(`${about}, COPY`, median(runs.map(({ copy }) => copy)), "s");
  run.report(`${about}, Milliner`, median(runs.map(({ took }) => took)), "s");
  const ratio = median(runs.map(({ took, copy }) => took / copy));
  run.report(`${about} against COPY`, ratio, "×", { most: 3 });
  run.report(
    `${about}, peak memory against a tenth as many`,
    Math.max(...runs.map(({ peakMb }) => peakMb)) / small.peakMb,
    "×",
    { most: 1.5 },
  );
  if (!run.quick) run.report(`${about} in every table and format`, (await measure()).took, "s");
}
