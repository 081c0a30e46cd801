import { statSync } from "node:fs";
import { resolve } from "node:path";
import { performer, type ValueOf } from "@/server/actions";
import { operatorAt } from "@/server/actions/action";
import { createServices } from "@/server/actions/services";
import type { Config } from "@/server/platform/config";
import { connect } from "@/server/platform/database/connection";
import { withPrisma } from "@/server/platform/database/database";
import { readMigrations } from "@/server/platform/database/migrate";
import { restore } from "@/server/platform/database/restore";
import { orStop } from "@/server/platform/fault";
import { WithdrawalLists } from "@/server/privacy/withdrawal-lists";

export async function restoreBackup(
  config: Config,
  file: string,
  replace: boolean,
): Promise<ValueOf<"finishRestore">> {
  statSync(file);
  const connection = await connect(config);
  try {
    const database = withPrisma(connection);
    const { people, current } = await new WithdrawalLists(
      database,
      config.MILLINER_DATA,
    ).readBeside(file);
    await restore(file, {
      listed: { ids: people.map(({ id }) => id), current },
      connection,
      replace,
      known: readMigrations(),
      dataFolder: config.MILLINER_DATA,
    });
    const perform = performer(createServices(config, database));
    return orStop(await perform("finishRestore", { file: resolve(file) }, operatorAt(config)));
  } finally {
    await connection.close();
  }
}
