import { readFileSync } from "node:fs";
import { BaseSequencer } from "vitest/node";

/** Files that start the real server take longest, and one begun last would leave the other workers idle. */
export class SlowFirst extends BaseSequencer {
  async sort(files) {
    const slow = ({ moduleId }) =>
      Number(readFileSync(moduleId, "utf8").includes('support/server"'));
    return (await super.sort(files)).sort((one, other) => slow(other) - slow(one));
  }
}
