import { createHash } from "node:crypto";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { pictureIdsIn, picturePath, picturePaths } from "@/core/basics/pictures";
import type { Db, Tx } from "@/server/platform/database/database";
import { checkedPicture, type PictureFile } from "./picture-file";

// Text points at a picture by its address on this server. In a file, the picture itself stands there.

function idOf(bytes: Uint8Array): string {
  const hash = createHash("sha256").update(bytes).digest();
  return String.fromCharCode(...hash.map((byte) => 97 + (byte % 26)));
}

/** Replaces each picture in a file's text by the address that it will have once it is stored. */
export function takePicturesOut(file: string): { text: string; pictures: Uint8Array[] } {
  const pictures: Uint8Array[] = [];
  const text = file.replace(
    /data:image\/(?:png|jpe?g|webp|gif);base64,([\w+/=]+)/g,
    (_, base64) => {
      const bytes = Buffer.from(base64, "base64");
      pictures.push(bytes);
      return picturePath(idOf(bytes));
    },
  );
  return { text, pictures };
}

/** A picture that is added to a form has this long in which to be saved. */
const unsavedMs = 24 * 3_600_000;

export class Pictures {
  constructor(private readonly db: Db) {}

  /** The value is the picture's address. */
  async upload(bytes: Uint8Array, studyId?: string): Promise<Outcome<string>> {
    const picture = await checkedPicture(bytes);
    if (!picture.ok) return picture;
    const id = idOf(picture.value.bytes);
    await this.store([{ id, ...picture.value }]);
    if (studyId) await this.tie(studyId, picturePath(id));
    return succeed(picturePath(id));
  }

  /** Stores the pictures that were taken out of a file: all of them, or none. */
  async keep(pictures: Uint8Array[]): Promise<Outcome> {
    const data = new Map<string, PictureFile & { id: string }>();
    for (const [index, bytes] of pictures.entries()) {
      const id = idOf(bytes);
      if (data.has(id)) continue;
      const picture = await checkedPicture(bytes);
      if (!picture.ok)
        return fail(`Picture ${index + 1} in the file: ${picture.error}`, picture.code);
      data.set(id, { id, ...picture.value });
    }
    if (data.size > 0) await this.store([...data.values()]);
    return succeed();
  }

  async find(id: string): Promise<PictureFile | null> {
    return this.db.picture.findUnique({ where: { id } });
  }

  /** By id, the stored pictures that this text points at. */
  async usedIn(text: string): Promise<Map<string, PictureFile>> {
    const ids = pictureIdsIn(text);
    const found =
      ids.length > 0 ? await this.db.picture.findMany({ where: { id: { in: ids } } }) : [];
    return new Map(found.map((picture) => [picture.id, picture]));
  }

  /** The text of a file that carries its pictures with it. */
  async putInto(text: string): Promise<string> {
    const used = await this.usedIn(text);
    return text.replace(picturePaths, (path, id) => {
      const { type, bytes } = used.get(id) ?? {};
      return bytes ? `data:image/${type};base64,${Buffer.from(bytes).toString("base64")}` : path;
    });
  }

  /** Why these pictures could not be shown, or carried in one file. */
  async problemWith(text: string): Promise<string | undefined> {
    const used = await this.usedIn(text);
    const sizes = pictureIdsIn(text).map((id) => used.get(id)?.bytes.length);
    if (sizes.includes(undefined))
      return "A picture is not on this server. Take it out of the text, and add it again.";
    return (sizes as number[]).reduce((sum, size) => sum + size, 0) > limits.designPictureBytes
      ? `The pictures come to more than ${limits.designPictureBytes / 1e6} MB, counting each use. Use fewer or smaller ones.`
      : undefined;
  }

  /** Notes that a study has had the pictures in this value, so that they go with it even once its design has dropped them. */
  async tie(studyId: string, shown: unknown): Promise<void> {
    const ids = pictureIdsIn(JSON.stringify(shown));
    if (ids.length === 0) return;
    await this.db.$executeRaw`INSERT INTO picture_uses ("pictureId", "studyId")
      SELECT id, ${studyId} FROM pictures WHERE id = ANY(${ids}) ON CONFLICT DO NOTHING`;
  }

  /** Removes the pictures of something that `tx` has just deleted, unless something else has them too. */
  async release(tx: Tx, deleted: unknown, tied: string[] = []): Promise<void> {
    for (const id of new Set([...tied, ...pictureIdsIn(JSON.stringify(deleted ?? null))]))
      await tx.$executeRaw`DELETE FROM pictures WHERE id = ${id}
        AND NOT EXISTS (SELECT FROM picture_uses WHERE "pictureId" = ${id})
        AND NOT EXISTS (SELECT FROM studies WHERE strpos(design::text, ${id}) > 0)
        AND NOT EXISTS (SELECT FROM amendments WHERE strpos(before, ${id}) > 0)
        AND NOT EXISTS (SELECT FROM rooms WHERE strpos(task::text, ${id}) > 0)`;
  }

  /** Removes those that were added to a form and never saved. */
  async removeUnused(now: number): Promise<void> {
    const old = await this.db.picture.findMany({
      where: { storedAt: { lt: new Date(now - unsavedMs) }, uses: { none: {} } },
      select: { id: true },
    });
    await this.release(
      this.db,
      null,
      old.map(({ id }) => id),
    );
  }

  private async store(pictures: (PictureFile & { id: string })[]): Promise<void> {
    const where = { id: { in: pictures.map(({ id }) => id) } };
    await this.db.picture.updateMany({ where, data: { storedAt: new Date() } });
    await this.db.picture.createMany({ data: pictures, skipDuplicates: true });
  }
}
