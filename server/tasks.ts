import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Services } from "./actions/services";
import type { ExportOptions } from "./export/export";
import { localUrl } from "./platform/addresses";
import { writeBackup } from "./platform/database/backup";
import { readMigrations } from "./platform/database/migrate";
import { inTransaction } from "./platform/database/transaction";
import type { RehearsalOptions, RehearsalReport } from "./simulation/rehearse";
import { readDesign } from "./studies/presets";

export type Progress = (done: number, total: number) => void;

/** The commands that need the database. They run in the server if it has the embedded one open. */
export const tasks = {
  async export(
    { datasets, studies }: Services,
    { id, folder, ...options }: ExportOptions & { id: string; folder: string },
    onProgress: Progress,
  ): Promise<Outcome<number>> {
    const made = await datasets.export(id, folder, { ...options, onProgress });
    if (!made.ok) return made;
    const { study, rooms } = made.value;
    if (study)
      await studies.record(
        study.id,
        undefined,
        `Exported the dataset${options.demographics ? ", with demographics" : ""}`,
      );
    return succeed(rooms.length);
  },

  async rehearse(
    { rehearsals }: Services,
    { design: text, ...options }: RehearsalOptions & { design: string },
    onProgress: Progress,
  ): Promise<Outcome<RehearsalReport>> {
    const design = readDesign(text);
    const study = design.ok ? await rehearsals.prepare(design.value, options) : design;
    return study.ok
      ? rehearsals.run(study.value, options, (done) => onProgress(done, options.participants))
      : fail(study.error);
  },

  async backup({ database }: Services, { file }: { file: string }): Promise<Outcome> {
    await inTransaction(
      database.pool,
      (client) => writeBackup(client, readMigrations(), file),
      "ISOLATION LEVEL REPEATABLE READ",
    );
    return succeed();
  },

  async resetPassword(
    { accounts, config }: Services,
    { email }: { email: string },
  ): Promise<Outcome<string>> {
    const link = await accounts.resetLink(email);
    return link.ok
      ? succeed(new URL(link.value, config.PUBLIC_URL ?? localUrl(config)).href)
      : link;
  },
};

export type Tasks = typeof tasks;
export type TaskName = keyof Tasks;
export type AnyTask = (
  services: Services,
  input: unknown,
  onProgress: Progress,
) => Promise<Outcome<unknown>>;
