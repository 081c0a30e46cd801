import { statSync } from "node:fs";
import { readConfig } from "../config";
import { connect } from "../db/connection";
import { withPrisma } from "../db/database";
import { readMigrations } from "../db/migrate";
import { restore } from "../db/restore";
import { createServices } from "../services";

export async function restoreBackup(
  file: string,
  { replace = false }: { replace?: boolean },
): Promise<void> {
  statSync(file);
  const config = readConfig();
  const connection = await connect(config);
  try {
    await restore(file, {
      connection,
      replace,
      known: readMigrations(),
      dataFolder: config.MILLINER_DATA,
    });
    const erased = await createServices(config, withPrisma(connection)).withdrawals.enforce();
    console.log(
      `Restored ${file}.${erased > 0 ? ` People who had withdrawn since were erased again: ${erased}.` : ""}`,
    );
  } finally {
    await connection.close();
  }
}
