import { existsSync } from "node:fs";
import { appendFile, readFile } from "node:fs/promises";
import type { Recording } from "@/server/files/transcripts/recording";
import { parseJson } from "@/server/models/reply";
import { UserFault } from "@/server/platform/fault";
import { fingerprint } from "@/server/platform/tokens";
import type { Work } from "@/server/simulation/compare/pair";
import type { Plan } from "@/server/simulation/compare/plan";

const heading = '{"journal":"milliner compare"}';

/** Keeps a command's finished work in a file that only grows. The last line about a discussion holds. */
export class Journal {
  private writing = Promise.resolve();

  private constructor(
    private readonly path: string | undefined,
    private readonly plan: Plan,
    private readonly kept: Map<string, Work>,
  ) {}

  /** Without a path, it keeps nothing. */
  static async open(path: string | undefined, plan: Plan): Promise<Journal> {
    const text = path && existsSync(path) ? await readFile(path, "utf8") : "";
    if (text && !text.startsWith(heading))
      throw new UserFault(`${path} is not a journal of this command. Name a new file.`);
    if (path && !text) await appendFile(path, heading);
    // A line that a crash cut short is not JSON, and is passed over.
    const lines = text.split("\n").map((line) => Object(parseJson(line)));
    return new Journal(path, plan, new Map(lines.map(({ key, work }) => [key, work])));
  }

  /** Work is taken up only for the same discussion, facilitators and judge. */
  entry(recording: Recording): { begun?: Work; keep(work: Work): Promise<void> } {
    const { path, plan } = this;
    const key = fingerprint([{ ...plan, patienceMs: undefined }, recording]);
    return {
      begun: this.kept.get(key),
      keep: (work) => {
        const line = `\n${JSON.stringify({ key, work })}`;
        if (path) this.writing = this.writing.then(() => appendFile(path, line));
        return this.writing;
      },
    };
  }
}
