import { z } from "zod";
import type { Failure, Outcome } from "@/core/basics/outcome";

/** The encodings worth showing in a list. The reader takes any other that iconv-lite knows. */
export const encodings = {
  "utf-8": "Unicode (UTF-8)",
  "utf-16le": "Unicode (UTF-16, Excel's Unicode Text)",
  "windows-1252": "Western European (Windows)",
  macintosh: "Western European (Mac)",
  "windows-1250": "Central European (Windows)",
  "windows-1251": "Cyrillic (Windows)",
  "windows-1253": "Greek (Windows)",
  "windows-1254": "Turkish (Windows)",
  "windows-1255": "Hebrew (Windows)",
  "windows-1256": "Arabic (Windows)",
  shift_jis: "Japanese (Shift JIS)",
  gb18030: "Simplified Chinese (GB 18030)",
  big5: "Traditional Chinese (Big5)",
  "euc-kr": "Korean (EUC-KR)",
} as const;

/** What a transcript's times can be said to be: two ways to read 14:05, and the units of a number. */
export const timeForms = ["h:mm", "m:ss", "milliseconds", "seconds", "minutes", "days"] as const;
export type TimeForm = (typeof timeForms)[number];

const rowNumber = z.int().min(1);

/** What a person has said about their file. The reader guesses the rest, except the encoding. */
export const uploadChoices = z.object({
  /** UTF-8 unless given. */
  encoding: z.string().max(40).optional(),
  /** The name of one of a workbook's sheets. */
  sheet: z.string().max(200).optional(),
  headerLine: rowNumber.optional(),
  /** A field's columns, by title or by index from 0. An empty list means that no column holds it. */
  columns: z
    .record(z.string(), z.array(z.union([z.string(), z.int().min(0)])).max(1_000))
    .optional(),
  leaveOut: z.array(rowNumber).optional(),
  /** Rows to keep although the reader suggests leaving them out. */
  keep: z.array(rowNumber).optional(),
  times: z.enum(timeForms).optional(),
  /** Spaces a transcript's posts evenly, in place of any times that it has. */
  secondsApart: z.number().positive().optional(),
});
export type UploadChoices = z.infer<typeof uploadChoices>;

/** A refusal that names the choice, if there is one, by which the person can overcome it. */
export type UploadProblem = Failure & { choice?: keyof UploadChoices };
export type UploadOutcome<T> = Outcome<T> | UploadProblem;

export interface UploadRow {
  /** Its number in messages and in choices. In a text table, the line on which it starts. */
  line: number;
  cells: string[];
  /** Why the reader suggests leaving it out. */
  reason?: string;
  /** Whether it is left out, after the person's choices. */
  leftOut: boolean;
}

/** What was read from a file, to be shown before anything is saved. */
export interface UploadTable<Field extends string = string> {
  /** What a row's number counts. */
  rowName: "Line" | "Message" | "Cue";
  header: string[];
  /** The line that has the titles, in a file that has one. */
  headerLine?: number;
  /** In a workbook, its sheets and the one that these rows are from. */
  sheets?: { names: string[]; shown: string };
  rows: UploadRow[];
  /** The indexes of each field's columns, as chosen or else as guessed. */
  columns: Record<Field, number[]>;
  /** What keeps the file from being used with these choices. */
  problem?: UploadProblem;
}

export interface UploadField {
  label: string;
  /** It can have several columns. */
  many?: boolean;
}

export interface ShownTable extends Omit<UploadTable, "problem"> {
  /** What a column can be used for. */
  fields: Record<string, UploadField>;
}

/** What a person sees of their file: a table or a document's text, if any could be read. */
export interface UploadPreview {
  table?: ShownTable;
  text?: string;
  /** What the file comes to with these choices, or why it cannot be used. */
  verdict: UploadOutcome<string>;
}
