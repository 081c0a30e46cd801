import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { refuseToOverwrite, writeBackup } from "@/server/platform/database/backup";
import { readMigrations } from "@/server/platform/database/migrate";
import { languageCodes, wordingIn } from "@/server/platform/language";
import { action } from "./action";
import { nothing, urlPart } from "./inputs";
import { anyone, operator } from "./permissions";

export const checkHealth = action({
  input: nothing,
  permission: anyone,
  run: ({ database }) =>
    database.pool.query("SELECT 1").then(
      () => succeed(),
      () => fail("The database does not answer", "unavailable"),
    ),
  audit: "only-reads",
});

/** The wording for a page that turns someone away. If a discussion is named: in its language, and why. */
export const readWording = action({
  input: z.object({
    discussion: urlPart.optional(),
    participant: urlPart.optional(),
    language: z.enum(languageCodes).optional(),
  }),
  permission: anyone,
  run: async ({ db, rooms, seats }, { discussion = "", participant, language }, { cookies }) =>
    succeed({
      ...wordingIn(language ?? rooms.cached(discussion)?.state.setup.language),
      paused:
        participant !== undefined &&
        (await db.participant.count({
          where: { id: participant, study: { unsureSince: { not: null } } },
        })) > 0,
      unseated: await seats.whyUnseated(cookies, discussion),
    }),
  audit: "only-reads",
});

export const backUp = action({
  input: z.object({ file: z.string() }),
  permission: operator,
  async run({ database, withdrawalLists }, { file }) {
    refuseToOverwrite(file);
    await database.snapshot((client) => writeBackup(client, readMigrations(), file));
    return succeed({ list: await withdrawalLists.keepBeside(file) });
  },
  audit: () => "Made a backup",
});

/** Loading a backup comes before any service exists. This is the step after it. */
export const finishRestore = action({
  input: z.object({ file: z.string() }),
  permission: operator,
  async run({ db, withdrawals, withdrawalLists }, { file }) {
    const { people, current } = await withdrawalLists.readBeside(file);
    await withdrawalLists.add(people);
    // This server keeps the backup's list of withdrawals up to date only if it has missed none so far.
    if (current) await db.backupFile.createMany({ data: { path: file }, skipDuplicates: true });
    const closed = await db.study.findMany({ where: { unsureSince: { not: null } } });
    // A server that may have missed withdrawals must not vouch for the lists of older backups.
    if (closed.length > 0) await db.backupFile.deleteMany();
    return succeed({ ...(await withdrawals.finish()), closed: closed.map(({ title }) => title) });
  },
  audit: () => "Restored a backup",
});
