import { statSync } from "node:fs";
import { createServices } from "@/server/actions/services";
import { readConfig } from "@/server/platform/config";
import { connect } from "@/server/platform/database/connection";
import { withPrisma } from "@/server/platform/database/database";
import { readMigrations } from "@/server/platform/database/migrate";
import { restore } from "@/server/platform/database/restore";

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
