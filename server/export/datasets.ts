import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { factsOf } from "@/server/analysis/facts";
import { type Scope, takeScope } from "@/server/analysis/scope";
import { readDiscussion } from "@/server/analysis/stored-discussions";
import { csvFile } from "@/server/platform/csv";
import type { Database } from "@/server/platform/database/database";
import { logged } from "@/server/platform/log";
import type { Privacy } from "@/server/privacy/mask-rules";
import { posts } from "./discussion-tables";
import { Export, type ExportOptions } from "./export";
import { Folder } from "./folder";
import { cellsOf, fieldsOf } from "./table";

export class Datasets {
  constructor(
    private readonly database: Database,
    private readonly privacy: Privacy,
    private readonly dataFolder: string,
  ) {}

  /** One discussion's posts, unmasked and with those that were hidden, for its host. */
  async transcript(roomId: string): Promise<string | undefined> {
    const found = await readDiscussion(this.database, roomId);
    if (!found) return undefined;
    const { scope, held } = found;
    for (const { seq, withheld } of held.room.posts)
      if (withheld === "hidden") held.unreviewed.delete(seq);
    const header = fieldsOf(posts).map(({ name }) => name);
    return csvFile(
      header,
      cellsOf(
        posts,
        { ...held, scope, facts: () => factsOf(held, scope.outages, undefined) },
        (text) => text,
        scope.simulated,
      ),
    );
  }

  /** Writes a study's or a discussion's dataset into a folder that is new or empty, whole or not at all. */
  async export(id: string, folder: string, options: ExportOptions): Promise<Outcome<Scope>> {
    const scope = await takeScope(this.database, id);
    if (!scope)
      return fail(
        `There is no study or discussion with the id ${id}. It is the last part of its address in the console.`,
      );
    if (existsSync(folder) && (await readdir(folder)).length > 0)
      return fail(`${folder} is not empty. Name a new folder.`);
    await mkdir(folder, { recursive: true });
    const unfinished = await mkdtemp(join(folder, ".unfinished-"));
    const out = new Folder(unfinished);
    try {
      await new Export(this.database, scope, await this.privacy.masker(scope), out, options).run();
      if (await this.erasedSince(scope))
        return fail("Someone withdrew, or the data was deleted, during the export. Run it again.");
      for (const name of await readdir(unfinished))
        await rename(join(unfinished, name), join(folder, name));
      return succeed(scope);
    } finally {
      await out.finish();
      await rm(unfinished, { recursive: true, force: true });
    }
  }

  /** The dataset as a zip file, made in the data folder and removed once it has been sent. */
  async zip(id: string, options: ExportOptions): Promise<Outcome<ReadableStream>> {
    await mkdir(join(this.dataFolder, "exports"), { recursive: true });
    const folder = await mkdtemp(join(this.dataFolder, "exports", "download-"));
    const remove = (): Promise<void> =>
      rm(folder, { recursive: true, force: true }).catch(logged("An export was not removed"));
    const made = await this.export(id, folder, options);
    if (!made.ok) return remove().then(() => made);
    const { ZipArchive } = await import("archiver");
    const [archive, body] = [new ZipArchive({ zlib: { level: 3 } }), new PassThrough()];
    archive.on("error", (error) => body.destroy(error)).pipe(body);
    body.on("close", () => {
      archive.abort();
      void remove();
    });
    archive.directory(folder, false).finalize().catch(logged("An export could not be zipped"));
    return succeed(Readable.toWeb(body) as ReadableStream);
  }

  private async erasedSince({ id, rooms, withdrawn: before, study }: Scope): Promise<boolean> {
    const { db } = this.database;
    const { _sum, _count } = await db.room.aggregate({
      where: { OR: [{ id }, { studyId: id }] },
      _sum: { epoch: true },
      _count: true,
    });
    // Each new room adds one to both figures, and only an erasure adds to the epochs alone.
    const erasures = rooms.reduce((total, { epoch }) => total + epoch - 1, 0);
    const withdrawn =
      study?.id === id
        ? await db.participant.count({ where: { studyId: id, status: "withdrawn" } })
        : 0;
    return (
      _count < rooms.length || (_sum.epoch ?? 0) - _count !== erasures || withdrawn > before.size
    );
  }
}
