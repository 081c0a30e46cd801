import { statSync } from "node:fs";
import { performer } from "@/server/actions";
import { operatorAt } from "@/server/actions/action";
import { createServices } from "@/server/actions/services";
import type { Config } from "@/server/platform/config";
import { connect } from "@/server/platform/database/connection";
import { withPrisma } from "@/server/platform/database/database";
import { readMigrations } from "@/server/platform/database/migrate";
import { restore } from "@/server/platform/database/restore";
import { orStop } from "@/server/platform/fault";

/** Resolves to how many people had withdrawn since the backup, and were erased again. */
export async function restoreBackup(
  config: Config,
  file: string,
  replace: boolean,
): Promise<number> {
  statSync(file);
  const connection = await connect(config);
  try {
    await restore(file, {
      connection,
      replace,
      known: readMigrations(),
      dataFolder: config.MILLINER_DATA,
    });
    const perform = performer(createServices(config, withPrisma(connection)));
    return orStop(await perform("finishRestore", {}, operatorAt(config))).erasedAgain;
  } finally {
    await connection.close();
  }
}
