import type { UploadChoices } from "@/core/contract/upload";
import { recordingsIn } from "@/server/actions/offline/recordings-file";
import { type ReplayOptions, replayRecordings } from "@/server/actions/offline/replay";
import { readConfig } from "@/server/platform/config";
import { withProgressBar } from "./progress-bar";

interface Flags extends ReplayOptions, UploadChoices {
  column?: UploadChoices["columns"];
  limit?: number;
  show?: boolean;
}

export async function replayFile(file: string, flags: Flags): Promise<void> {
  const { recordings, notes } = await recordingsIn(file, { ...flags, columns: flags.column });
  for (const note of notes) console.error(note);
  if (flags.show) {
    for (const recording of recordings) console.log(JSON.stringify(recording));
    return;
  }
  const { engine, rows } = await withProgressBar((onProgress) =>
    replayRecordings(readConfig(), recordings, flags, onProgress),
  );
  if (engine === "rules") console.error("No model is set, so the rule engine wears the hats.");
  const width = Math.max(...rows.map(([label]) => label.length));
  for (const [label, value] of rows) console.log(`${label.padEnd(width)}  ${value}`);
}
