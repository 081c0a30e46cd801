import PQueue from "p-queue";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";

export interface PictureFile {
  type: string;
  bytes: Uint8Array<ArrayBuffer>;
}

const longestSide = 2_000;
const mostPixels = 60_000_000;
/** Only an ordinary JPEG can be made smaller as it is read. Any other picture may be held whole, and must fit in this. */
const mostDecodedBytes = 100_000_000;
const readers = ["Jpeg", "Png", "Webp", "Nsgif"].map((kind) => `VipsForeignLoad${kind}Buffer`);

/** One at a time, so that several uploads take no more memory than one. */
const decoding = new PQueue({ concurrency: 1 });

/**
 * Decodes all of a picture, so that a broken one is found now. A large one is made smaller, and what
 * a camera wrote into it, such as where it was taken, is dropped. Any other keeps its bytes.
 */
export function checkedPicture(given: Uint8Array): Promise<Outcome<PictureFile>> {
  return decoding.add(() => decode(given));
}

/** Kinds that people often bring and that are not read, by how their files begin. */
const unreadKinds = {
  "an AVIF picture": /^.{4}ftypavi[fs]/s,
  "a HEIC picture": /^.{4}ftyp(?:he[iv]|m[is]f1)/s,
  "an SVG drawing": /<svg[\s>]/,
  "a TIFF picture": /^(?:II\*|MM.\*)/s,
  "a PDF document": /^%PDF-/,
};

function whyUnread(given: Uint8Array): string {
  const start = Buffer.from(given.subarray(0, 2_000)).toString("latin1");
  const [kind] = Object.entries(unreadKinds).find(([, mark]) => mark.test(start)) ?? [];
  return kind
    ? `This is ${kind}, which Milliner does not read.`
    : `This is not a whole PNG, JPEG, WebP or GIF picture of up to ${mostPixels / 1e6} megapixels.`;
}

async function decode(given: Uint8Array): Promise<Outcome<PictureFile>> {
  const { default: sharp } = await import("sharp");
  sharp.cache(false);
  sharp.block({ operation: ["VipsForeignLoad"] });
  sharp.unblock({ operation: readers });
  try {
    const picture = sharp(given, { limitInputPixels: mostPixels, autoOrient: true });
    const about = await picture.metadata();
    const { format, width, height, channels, exif, xmp, iptc, comments } = about;
    const decodedBytes = width * height * channels * (about.depth === "uchar" ? 1 : 2);
    if (decodedBytes > mostDecodedBytes && (format !== "jpeg" || about.isProgressive))
      return fail(
        `This picture is ${width} by ${height} pixels, which is too large. It is shown at ${longestSide} at most, so make it smaller.`,
        "too-large",
      );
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
    return fail(`${whyUnread(given)} Save it as a PNG or a JPEG, and try again.`);
  }
}
