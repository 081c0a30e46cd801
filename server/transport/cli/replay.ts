import type { ReplayOptions } from "@/server/actions/offline/replay";
import { replayRecordings } from "@/server/actions/offline/replay";
import { readConfig } from "@/server/platform/config";
import { withProgressBar } from "./progress-bar";
export async function replayFile(file: string, options: ReplayOptions): Promise<void> {
  const { engine, rows } = await withProgressBar((onProgress) =>
    replayRecordings(readConfig(), file, options, onProgress),
  );
  if (engine === "rules") console.error("No model is set, so the rule engine wears the hats.");
  const width = Math.max(...rows.map(([label]) => label.length));
  for (const [label, value] of rows) console.log(`${label.padEnd(width)}  ${value}`);
}
