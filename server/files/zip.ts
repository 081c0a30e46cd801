import { Unzip, UnzipInflate } from "fflate";
import { limits } from "@/core/basics/limits";

/** Files by their paths, with forward slashes. */
export type Folder = Map<string, Uint8Array>;

const mostParts = 5_000;
/** A piece grows a thousandfold at most, so unpacking stops soon after it passes the limit. */
const pieceBytes = 4_096;

/**
 * The wanted files of a zip, unless they are too many or too large. The sizes that it declares are
 * not trusted. It throws if the zip is damaged.
 */
export function unpacked(bytes: Uint8Array, wanted: RegExp): Folder | undefined {
  const parts: Folder = new Map();
  let [count, size] = [0, 0];
  const zip = new Unzip((file) => {
    if (++count > mostParts || !wanted.test(file.name)) return;
    const pieces: Uint8Array[] = [];
    file.ondata = (error, piece, isLast) => {
      if (error) throw error;
      size += piece.length;
      pieces.push(piece);
      if (isLast) parts.set(file.name.replaceAll("\\", "/"), Buffer.concat(pieces));
    };
    file.start();
  });
  zip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += pieceBytes) {
    zip.push(bytes.subarray(at, at + pieceBytes), at + pieceBytes >= bytes.length);
    if (size > limits.unpackedBytes || count > mostParts) return undefined;
  }
  return parts;
}
