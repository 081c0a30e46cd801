import iconv from "iconv-lite";
import { fail, succeed } from "@/core/basics/outcome";
import type { UploadChoices, UploadOutcome, UploadProblem } from "@/core/contract/upload";

export function needsChoice(choice: keyof UploadChoices, error: string): UploadProblem {
  return { ...fail(error), choice };
}

/**
 * Turns any file that a person brings into text. The encoding is never guessed, because a wrong
 * guess garbles names without a word. Node 20's own decoder misreads windows-1252.
 */
export function decodeText(bytes: Uint8Array, encoding = "utf-8"): UploadOutcome<string> {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3) {
    return fail("This is a workbook or a zip file. Save the sheet as CSV, or unpack the file.");
  }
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
