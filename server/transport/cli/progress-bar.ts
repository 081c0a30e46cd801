import { Presets, SingleBar } from "cli-progress";
import type { Progress } from "@/server/actions/action";

/** Draws a bar on a terminal from the first report of progress until the work ends. */
export function withProgressBar<T>(work: (onProgress: Progress) => Promise<T>): Promise<T> {
  const bar = new SingleBar({ clearOnComplete: true }, Presets.shades_classic);
  let started = false;
  return work((done, total) => {
    if (started) bar.update(done);
    else bar.start(total, done);
    started = true;
  }).finally(() => bar.stop());
}
