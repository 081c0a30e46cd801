import type { UploadChoices } from "@/core/contract/upload";
import { facilitatorNamed } from "@/server/actions/offline/facilitator-file";
import { recordingsIn } from "@/server/actions/offline/recordings-file";
import { offlineReplayer, type Replayer, replayRecordings } from "@/server/actions/offline/replay";
import { readConfig } from "@/server/platform/config";
import { withProgressBar } from "./progress-bar";
import { withActions } from "./run-action";

interface Flags extends UploadChoices {
  facilitator: string;
  facilitatorEncoding?: string;
  out?: string;
  modelLatency?: number;
  concurrency: number;
  column?: UploadChoices["columns"];
  limit?: number;
  show?: boolean;
}

/** Opens the database only for a saved version or a program, which are stored there. */
function withReplayer<T>(flags: Flags, work: (replayer: Replayer) => Promise<T>): Promise<T> {
  const facilitator = facilitatorNamed(flags.facilitator, flags.facilitatorEncoding);
  const latencyMs = flags.modelLatency === undefined ? undefined : flags.modelLatency * 1000;
  const offline =
    typeof facilitator !== "string" && offlineReplayer(readConfig(), facilitator, latencyMs);
  if (offline) return work(offline);
  return withActions((run) =>
    work((recording) => run("replayRecording", { facilitator, recording, latencyMs })),
  );
}

export async function replayFile(file: string, flags: Flags): Promise<void> {
  const { recordings, notes } = await recordingsIn(file, { ...flags, columns: flags.column });
  for (const note of notes) console.error(note);
  if (flags.show) {
    for (const recording of recordings) console.log(JSON.stringify(recording));
    return;
  }
  const { engine, rows } = await withReplayer(flags, (replayer) =>
    withProgressBar((onProgress) => replayRecordings(replayer, recordings, flags, onProgress)),
  );
  if (engine === "rules") console.error("No model is set, so the rule engine wears the hats.");
  const width = Math.max(...rows.map(([label]) => label.length));
  for (const [label, value] of rows) console.log(`${label.padEnd(width)}  ${value}`);
}
