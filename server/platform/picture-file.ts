import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";

export interface PictureFile {
  type: string;
  bytes: Uint8Array<ArrayBuffer>;
}

const longestSide = 2_000;
const mostPixels = 60_000_000;
const readers = ["Jpeg", "Png", "Webp", "Nsgif"].map((kind) => `VipsForeignLoad${kind}Buffer`);

/**
 * Decodes all of a picture, so that a broken one is found now. A large one is made smaller, and what
 * a camera wrote into it, such as where it was taken, is dropped. Any other keeps its bytes.
 */
export async function checkedPicture(given: Uint8Array): Promise<Outcome<PictureFile>> {
  const { default: sharp } = await import("sharp");
  sharp.block({ operation: ["VipsForeignLoad"] });
  sharp.unblock({ operation: readers });
  try {
    const picture = sharp(given, { limitInputPixels: mostPixels, autoOrient: true });
    const { format, width, height, exif, xmp, iptc, comments } = await picture.metadata();
    const small = given.length <= limits.pictureBytes && Math.max(width, height) <= longestSide;
    const smaller = await picture
      .resize(longestSide, longestSide, { fit: "inside", withoutEnlargement: true })
      .webp({ quality: 85, effort: 2 })
      .toBuffer();
    if (small && format !== "gif" && !(exif || xmp || iptc || comments))
      return succeed({ type: format, bytes: new Uint8Array(given) });
    return smaller.length <= limits.pictureBytes
      ? succeed({ type: "webp", bytes: new Uint8Array(smaller) })
      : fail(
          `Even when compressed, this picture is over ${limits.pictureBytes / 1e6} MB. Make it smaller.`,
          "too-large",
        );
  } catch {
    return fail(
      `This is not a whole PNG, JPEG, WebP or GIF picture of up to ${mostPixels / 1e6} megapixels. Save it as a PNG or a JPEG, and try again.`,
    );
  }
}
