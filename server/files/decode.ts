import iconv from "iconv-lite";
import { fail, succeed } from "@/core/basics/outcome";
import type { UploadChoices, UploadOutcome, UploadProblem } from "@/core/contract/upload";

export function needsChoice(choice: keyof UploadChoices, error: string): UploadProblem {
  return { ...fail(error), choice };
}

const startsWith = (bytes: Uint8Array, ...mark: number[]): boolean =>
  mark.every((byte, at) => bytes[at] === byte);

export const isZip = (bytes: Uint8Array): boolean => startsWith(bytes, 0x50, 0x4b, 3);

/**
 * Turns any file that a person brings into text. The encoding is never guessed, because a wrong
 * guess garbles names without a word. Node 20's own decoder misreads windows-1252.
 */
export function decodeText(bytes: Uint8Array, chosen = "utf-8"): UploadOutcome<string> {
  if (startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0))
    return fail("This is an old Office file, or one with a password. Save the sheet as CSV.");
  if (isZip(bytes)) {
    return fail("This is a workbook or a zip file. Save the sheet as CSV, or unpack the file.");
  }
  // A byte order mark says that the file is UTF-8, whatever was chosen.
  const encoding = startsWith(bytes, 0xef, 0xbb, 0xbf) ? "utf-8" : chosen;
  const usual = "such as windows-1252, utf-16le or shift_jis";
  if (!iconv.encodingExists(encoding)) {
    return needsChoice("encoding", `"${encoding}" is not an encoding. Choose one, ${usual}.`);
  }
  const invalid = (sign = ""): UploadProblem =>
    needsChoice(
      "encoding",
      `The file is not ${encoding.toUpperCase()} text${sign}. Save it as UTF-8, or choose the encoding that it has, ${usual}.`,
    );
  try {
    const text = iconv.decode(bytes, encoding, { fatal: true });
    // No text holds a NUL or a reversed byte order mark, but UTF-16 read as something else does.
    if (text.includes("\0")) return invalid(": it holds a NUL character");
    return text.startsWith("\uFFFE") ? invalid() : succeed(text.replace(/\r\n?/g, "\n"));
  } catch {
    return invalid();
  }
}
