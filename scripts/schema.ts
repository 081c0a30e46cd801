// `npm run migration NAME` writes the migration that the schema needs. With no name, it only checks.
// Prisma's command line would download a native engine for this, so its WebAssembly build is used.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";
import * as glue from "@prisma/schema-engine-wasm/schema_engine_bg";
import type pg from "pg";
import { embeddedPool } from "@/server/platform/database/embedded-pool";
import { migrate, migrationsFolder, readMigrations } from "@/server/platform/database/migrate";

async function startEngine(): Promise<void> {
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  const beside = import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg");
  const code = readFileSync(new URL("schema_engine_bg.wasm", beside));
  const { instance } = await WebAssembly.instantiate(code, {
    "./schema_engine_bg.js": glue as never,
  });
  (glue as unknown as { __wbg_set_wasm(wasm: object): void }).__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
}

/** Introspection reads the catalogue's one-byte "char" type, which the adapter refuses. */
async function introspectable(pool: pg.Pool): Promise<PrismaPg> {
  const [charType, textType] = [18, 25];
  const charColumns = new WeakMap<object, boolean[]>();
  const query = pool.query.bind(pool) as (...args: unknown[]) => Promise<pg.QueryResult>;
  Object.assign(pool, {
    async query(...args: unknown[]) {
      const result = await query(...args);
      charColumns.set(
        result.rows,
        result.fields.map((field) => field.dataTypeID === charType),
      );
      for (const field of result.fields)
        if (field.dataTypeID === charType) field.dataTypeID = textType;
      return result;
    },
  });
  const factory = new PrismaPg(pool);
  const adapter = await factory.connect();
  const queryRaw = adapter.queryRaw.bind(adapter);
  adapter.queryRaw = async (statement) => {
    const result = await queryRaw(statement);
    const isChar = charColumns.get(result.rows);
    const columnTypes = result.columnTypes.map((type, i) =>
      isChar?.[i] ? ColumnTypeEnum.Character : type,
    );
    return { ...result, columnTypes };
  };
  factory.connect = async () => adapter;
  return factory;
}

mkdirSync(migrationsFolder, { recursive: true });
await startEngine();
const database = await PGlite.create();
const pool = embeddedPool(
  async () => async (request) => Buffer.from(await database.execProtocolRaw(request)),
);
await migrate(pool, readMigrations());

const content = readFileSync(join(migrationsFolder, "..", "schema.prisma"), "utf8");
const files = [{ path: "schema.prisma", content }];
const engine = await glue.SchemaEngine.new(
  { datamodels: [["schema.prisma", content]] },
  () => undefined,
  bindMigrationAwareSqlAdapterFactory(await introspectable(pool)),
);
const { exitCode, stdout } = await engine.diff({
  from: { tag: "schemaDatasource", files, configDir: "." },
  to: { tag: "schemaDatamodel", files },
  script: true,
  exitCode: true,
  filters: { externalTables: [], externalEnums: [] },
});

const name = process.argv[2];
if (exitCode === 0) console.log("The migrations match the schema.");
else if (name) {
  const stamp = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
  const folder = join(migrationsFolder, `${stamp}_${name}`);
  mkdirSync(folder);
  writeFileSync(join(folder, "migration.sql"), stdout ?? "");
  console.log(`Wrote ${folder}`);
} else {
  console.error(`The schema needs a migration. Run: npm run migration NAME\n\n${stdout}`);
  process.exitCode = 1;
}
await pool.end();
await database.close();
