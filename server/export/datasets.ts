import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { factsOf } from "@/server/analysis/facts";
import { readScope, type Scope } from "@/server/analysis/scope";
import { readStoredDiscussion } from "@/server/analysis/stored-discussions";
import { csvFile } from "@/server/platform/csv";
import type { Database } from "@/server/platform/database/database";
import { logFault } from "@/server/platform/log";
import type { MaskRules } from "@/server/privacy/mask-rules";
import type { MaskKind } from "@/server/privacy/masks";
import { posts } from "./discussion-tables";
import { Export, type ExportOptions } from "./export";
import { Folder, nowhere } from "./folder";
import { cellsOf, fieldsOf } from "./table";

export interface MaskEntry {
  text: string;
  kind: MaskKind;
  kept: boolean;
}

export class Datasets {
  constructor(
    private readonly database: Database,
    private readonly maskRules: MaskRules,
    private readonly dataFolder: string,
  ) {}

  /** One discussion's posts, unmasked and with those that were hidden, for its host. */
  async transcript(roomId: string): Promise<string | undefined> {
    const found = await readStoredDiscussion(this.database, roomId);
    if (!found) return undefined;
    const { scope, discussion } = found;
    for (const { seq, withheld } of discussion.room.posts)
      if (withheld === "hidden") discussion.unreviewed.delete(seq);
    const header = fieldsOf(posts).map(({ name }) => name);
    return csvFile(
      header,
      cellsOf(
        posts,
        { ...discussion, scope, facts: () => factsOf(discussion, scope.outages, undefined) },
        (text) => text,
        scope.simulated,
      ),
    );
  }

  /** Writes a study's or a discussion's dataset into a folder that is new or empty, whole or not at all. */
  async export(id: string, folder: string, options: ExportOptions): Promise<Outcome<Scope>> {
    const scope = await readScope(this.database, id);
    if (!scope)
      return fail(
        `There is no study or discussion with the id ${id}. It is the last part of its address in the console.`,
        "not-found",
      );
    if (existsSync(folder) && (await readdir(folder)).length > 0)
      return fail(`${folder} is not empty. Name a new folder.`, "conflict");
    await mkdir(folder, { recursive: true });
    const unfinished = await mkdtemp(join(folder, ".unfinished-"));
    const out = new Folder(unfinished);
    try {
      await new Export(
        this.database,
        scope,
        await this.maskRules.masker(scope),
        out,
        options,
      ).run();
      if (await this.erasedSince(scope))
        return fail(
          "Someone withdrew, or the data was deleted, during the export. Run it again.",
          "conflict",
        );
      for (const name of await readdir(unfinished))
        await rename(join(unfinished, name), join(folder, name));
      return succeed(scope);
    } finally {
      await out.finish();
      await rm(unfinished, { recursive: true, force: true });
    }
  }

  /** Runs the export itself, into nothing, so that the list is exactly what a download would mask. */
  async masks(id: string): Promise<MaskEntry[]> {
    const scope = await readScope(this.database, id);
    if (!scope) return [];
    const found = new Map<string, MaskEntry>();
    const masker = await this.maskRules.masker(scope);
    masker.onFound = (text, kind, kept) => found.set(text.toLowerCase(), { text, kind, kept });
    await new Export(this.database, scope, masker, nowhere).run();
    return [...found.values()];
  }

  /** The dataset as a zip file, made in the data folder and removed once it has been sent. */
  async zip(id: string, options: ExportOptions): Promise<Outcome<ReadableStream>> {
    await mkdir(join(this.dataFolder, "exports"), { recursive: true });
    const folder = await mkdtemp(join(this.dataFolder, "exports", "download-"));
    const remove = (): Promise<void> =>
      rm(folder, { recursive: true, force: true }).catch(logFault("An export was not removed"));
    const made = await this.export(id, folder, options);
    if (!made.ok) return remove().then(() => made);
    const { ZipArchive } = await import("archiver");
    const [archive, body] = [new ZipArchive({ zlib: { level: 3 } }), new PassThrough()];
    archive.on("error", (error) => body.destroy(error)).pipe(body);
    body.on("close", () => {
      archive.abort();
      void remove();
    });
    archive.directory(folder, false).finalize().catch(logFault("An export could not be zipped"));
    return succeed(Readable.toWeb(body) as ReadableStream);
  }

  /** Whether anything that the export has read was erased or deleted while it ran. */
  private async erasedSince({ id, rooms, withdrawn, study }: Scope): Promise<boolean> {
    const { db } = this.database;
    const current = await db.room.findMany({
      where: { OR: [{ id }, { studyId: id }] },
      select: { id: true, epoch: true },
    });
    const epochs = new Map(current.map((room) => [room.id, room.epoch]));
    const roomChanged = rooms.some((room) => epochs.get(room.id) !== room.epoch);
    if (roomChanged || study?.id !== id) return roomChanged;
    // Someone who never reached a room has answers to erase, but no room whose epoch would show it.
    const where = { studyId: id, status: "withdrawn" };
    return (await db.participant.count({ where })) > withdrawn.size;
  }
}
