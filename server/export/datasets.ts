import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { type Failure, fail, type Outcome, succeed } from "@/core/basics/outcome";
import { withOwnNames } from "@/core/room/own-names";
import type { Words } from "@/core/room/state";
import { factsOf } from "@/server/analysis/facts";
import { readScope, type Scope } from "@/server/analysis/scope";
import { readStoredDiscussion } from "@/server/analysis/stored-discussions";
import type { Database } from "@/server/platform/database/database";
import { logFault } from "@/server/platform/log";
import { Masker } from "@/server/privacy/masks/masker";
import type { MaskRules } from "@/server/privacy/masks/rules";
import { closedAfterRestore } from "@/server/privacy/restored-studies";
import { seatInRoom, type Withdrawals } from "@/server/privacy/withdrawals";
import { leaversNames, seatNamesIn } from "@/server/rooms/own-names";
import { downloadFolder } from "./download-folder";
import { Export, type ExportOptions } from "./export";
import { Folder } from "./folder";
import { transcriptFile } from "./transcript";

const unfinishedPrefix = ".unfinished-";

const missing = (id: string): Failure =>
  fail(
    `There is no study or discussion with the id ${id}. It is the last part of its address in the console.`,
    "not-found",
  );

export class Datasets {
  constructor(
    private readonly database: Database,
    private readonly maskRules: MaskRules,
    private readonly withdrawals: Withdrawals,
    private readonly dataFolder: string,
  ) {}

  /** One discussion's posts: as a dataset has them or, for its editors, unmasked and with those that are hidden or held back. */
  async transcript(roomId: string, unmasked: boolean): Promise<Outcome<string>> {
    const ready = await this.ready(roomId);
    if (!ready.ok) return ready;
    const { scope, discussion } = (await readStoredDiscussion(this.database, roomId)) ?? {};
    if (!scope || !discussion) return missing(roomId);
    const { room } = discussion;
    const unbarred = <T extends Words>(words: T): T => ({ ...words, bars: undefined });
    const whole = { ...room, posts: room.posts.map(unbarred), phrases: room.phrases.map(unbarred) };
    const names = room.setup.ownNames
      ? { ...(await seatNamesIn(this.database.db, roomId)), ...leaversNames(room) }
      : {};
    const source = {
      ...discussion,
      room: unmasked ? withOwnNames(names)(whole) : room,
      scope,
      facts: () => factsOf(discussion, scope, undefined),
    };
    const mask = unmasked
      ? (text: string) => text
      : new Masker(await this.maskRules.known(scope)).mask;
    return succeed(transcriptFile(source, mask));
  }

  /** Nothing leaves while the data may hold someone who has withdrawn. */
  async ready(id: string): Promise<Outcome<Scope>> {
    const scope = await readScope(this.database, id);
    if (!scope) return missing(id);
    if (scope.study?.unsureSince) return closedAfterRestore;
    const waiting = await this.withdrawals.unerased();
    const inRoom = [...waiting].some((each) => each.startsWith(seatInRoom(id, "")));
    return inRoom || scope.participants.some((person) => waiting.has(person.id))
      ? fail(
          "Someone who withdrew has not been erased yet. Try again in a minute. If that fails, the server's log says why.",
          "not-ready",
        )
      : succeed(scope);
  }

  /** Writes a study's or a discussion's dataset into a folder that is new or empty, whole or not at all. */
  async export(id: string, folder: string, options: ExportOptions): Promise<Outcome<Scope>> {
    const ready = await this.ready(id);
    if (!ready.ok) return ready;
    const scope = ready.value;
    const present = existsSync(folder) ? await readdir(folder) : [];
    if (present.some((name) => !name.startsWith(unfinishedPrefix)))
      return fail(`${folder} is not empty. Name a new folder.`, "conflict");
    // What is there was left by an export that was killed.
    for (const name of present) await rm(join(folder, name), { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    const unfinished = await mkdtemp(join(folder, unfinishedPrefix));
    const out = new Folder(unfinished);
    try {
      await new Export(
        this.database,
        scope,
        new Masker(await this.maskRules.known(scope)),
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
      await out.finish().finally(() => rm(unfinished, { recursive: true, force: true }));
    }
  }

  /** The dataset as a zip file, made in the data folder and removed once it has been sent. */
  async zip(id: string, options: ExportOptions): Promise<Outcome<ReadableStream>> {
    const { folder, remove } = await downloadFolder(this.dataFolder);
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
  async erasedSince({ id, rooms, withdrawn, study }: Scope): Promise<boolean> {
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
