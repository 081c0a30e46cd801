import { existsSync } from "node:fs";
import {
  appendFile,
  mkdir,
  readdir,
  readFile,
  realpath,
  rename,
  writeFile,
} from "node:fs/promises";
import { join } from "node:path";
import type { Database } from "@/server/platform/database/database";
import { logFault } from "@/server/platform/log";
import { newId } from "@/server/platform/tokens";

export interface Listed {
  id: string;
  keepsPay: boolean;
}

/** Marks a line whose person is still to be paid. A later line without it takes that back. */
const keepsPay = "keeps-pay";

const lineOf = (person: Listed): string => `${person.id}${person.keepsPay ? ` ${keepsPay}` : ""}\n`;
const beside = (backup: string): string => `${backup}.withdrawals`;

/** A list that has been copied or moved is no longer added to, and this line gives that away. */
const headingFor = async (backup: string): Promise<string> =>
  `# Milliner adds to this list while the backup is at ${await realpath(backup)}\n`;

async function contents(file: string): Promise<string> {
  return existsSync(file) ? readFile(file, "utf8") : "";
}

function entriesOf(text: string): Listed[] {
  return [...text.matchAll(/^(\w+)( keeps-pay)?\r?$/gm)].map(([, id = "", note]) => ({
    id,
    keepsPay: Boolean(note),
  }));
}

/** Who has withdrawn, in files that outlast the database: one in the data folder, and one beside each backup. */
export class WithdrawalLists {
  private readonly own: string;

  constructor(
    private readonly database: Database,
    private readonly dataFolder: string,
  ) {
    this.own = join(dataFolder, "withdrawals");
  }

  async add(people: Listed[]): Promise<void> {
    await mkdir(this.dataFolder, { recursive: true, mode: 0o700 });
    await appendFile(this.own, people.map(lineOf).join(""), { flush: true });
  }

  async read(): Promise<Listed[]> {
    return entriesOf(await contents(this.own));
  }

  /** The list beside a backup. It is `current` if a server was adding to it where it lies. */
  async readBeside(backup: string): Promise<{ people: Listed[]; current: boolean }> {
    const text = await contents(beside(backup));
    return { people: entriesOf(text), current: text.startsWith(await headingFor(backup)) };
  }

  /** Starts a list beside a backup. With Postgres, the server may be on another machine, and vouches for it later. */
  async keepBeside(backup: string): Promise<string> {
    const { db, embedded } = this.database;
    await db.backupFile.createMany({ data: { path: backup }, skipDuplicates: true });
    await this.write(backup, await this.everyone(), embedded);
    return beside(backup);
  }

  /** Brings up to date the list beside every backup that is still within reach. */
  async update(): Promise<void> {
    const folder = join(this.dataFolder, "backups");
    const automatic = existsSync(folder) ? await readdir(folder) : [];
    const backups = [
      ...automatic.filter((name) => name.endsWith(".gz")).map((name) => join(folder, name)),
      ...(await this.database.db.backupFile.findMany()).map(({ path }) => path),
    ].filter((backup) => existsSync(backup));
    const people = backups.length > 0 ? await this.everyone() : [];
    for (const backup of backups)
      await this.write(backup, people, true).catch(
        logFault(`${beside(backup)} could not be updated`),
      );
  }

  private everyone(): Promise<Listed[]> {
    return this.database.db.$queryRaw`
      SELECT "participantId" AS id, NOT "givesUpPay" AND (NOT erased OR EXISTS (
        SELECT FROM ledger WHERE ledger."participantId" = withdrawals."participantId" AND payee IS NOT NULL
      )) AS "keepsPay" FROM withdrawals ORDER BY 1`;
  }

  /** Two servers may have been restored from one backup, so a list only ever grows. */
  private async write(backup: string, people: Listed[], vouch: boolean): Promise<void> {
    const before = await contents(beside(backup));
    const lines = new Map(
      [...entriesOf(before), ...people].map((person) => [person.id, lineOf(person)]),
    );
    const text = (vouch ? await headingFor(backup) : "") + [...lines.values()].join("");
    if (text === before && existsSync(beside(backup))) return;
    const unfinished = `${beside(backup)}.${newId()}`;
    await writeFile(unfinished, text, { mode: 0o600, flush: true });
    await rename(unfinished, beside(backup));
  }
}
