import { readFileSync } from "node:fs";
import { timeForms, type UploadChoices, type UploadOutcome } from "@/core/contract/upload";
import { decodeText } from "@/server/files/decode";
import { UserFault } from "@/server/platform/fault";

const flags: Partial<Record<keyof UploadChoices, string>> = {
  encoding: "--encoding NAME",
  headerLine: "--header-line N",
  columns: "--column FIELD=TITLE",
  leaveOut: "--leave-out ROWS, or --column FIELD=TITLE",
  keep: "--keep ROWS",
  times: `--times ${timeForms.join("|")}`,
  secondsApart: "--seconds-apart N, or --column time=TITLE",
};

/** Stops a command at a file that was refused, and names the flag that would let it be read. */
export function orNameFlag<T>(read: UploadOutcome<T>, file: string, named = flags): T {
  if (read.ok) return read.value;
  const flag = "choice" in read && read.choice ? ` (${named[read.choice]})` : "";
  throw new UserFault(`${file}: ${read.error}${flag}`);
}

/** The text of a design or a facilitator, given the flag by which its encoding is chosen. */
export function documentText(file: string, encoding: string | undefined, flag: string): string {
  const text = decodeText(readFileSync(file), encoding);
  return orNameFlag(text, file, { ...flags, encoding: `${flag} NAME` });
}
