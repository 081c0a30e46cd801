import { createHash } from "node:crypto";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { pictureAddress, pictureAddresses, pictureIdsIn } from "@/core/basics/pictures";
import type { Db } from "./database/database";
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
      return pictureAddress(idOf(bytes));
    },
  );
  return { text, pictures };
}

export class Pictures {
  constructor(private readonly db: Db) {}

  /** The value is the picture's address. */
  async upload(bytes: Uint8Array): Promise<Outcome<string>> {
    const picture = await checkedPicture(bytes);
    if (!picture.ok) return picture;
    const id = idOf(picture.value.bytes);
    await this.db.picture.createMany({ data: { id, ...picture.value }, skipDuplicates: true });
    return succeed(pictureAddress(id));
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
    if (data.size > 0)
      await this.db.picture.createMany({ data: [...data.values()], skipDuplicates: true });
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
    return text.replace(pictureAddresses, (address, id) => {
      const { type, bytes } = used.get(id) ?? {};
      return bytes ? `data:image/${type};base64,${Buffer.from(bytes).toString("base64")}` : address;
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

  /** Removes the pictures of something that has been deleted, unless something else shows them too. */
  async release(deleted: unknown): Promise<void> {
    for (const id of new Set(pictureIdsIn(JSON.stringify(deleted ?? null))))
      await this.db.$executeRaw`DELETE FROM pictures WHERE id = ${id}
        AND NOT EXISTS (SELECT FROM studies WHERE strpos(design::text, ${id}) > 0)
        AND NOT EXISTS (SELECT FROM amendments WHERE strpos(before, ${id}) > 0)
        AND NOT EXISTS (SELECT FROM rooms WHERE strpos(task::text, ${id}) > 0)`;
  }
}
