import { open } from "node:fs/promises";
import PQueue from "p-queue";
import type { Progress } from "@/server/actions/action";
import type { EditedFacilitator } from "@/server/facilitation/edited-facilitator";
import {
  presetOf,
  settingsFor,
  type Treatment,
  withSoundTimings,
} from "@/server/facilitation/treatment";
import type { Recording } from "@/server/files/transcripts/recording";
import { ChatClient } from "@/server/models/chat-client";
import { chatModel } from "@/server/models/chat-model";
import { type Endpoint, environmentEndpoint } from "@/server/models/endpoint";
import type { Config } from "@/server/platform/config";
import { orStop } from "@/server/platform/fault";
import { type ReplayReport, reportOnReplay } from "@/server/simulation/replay";
import { summarise } from "@/server/simulation/summary";

export type Replayer = (recording: Recording) => Promise<ReplayReport>;

/** A draft with this model, if it uses one. It is absent for a researcher's program, which only the database knows. */
export function offlineTreatment(
  draft: EditedFacilitator,
  endpoint?: Endpoint,
): Treatment | undefined {
  const preset = presetOf(draft);
  const settings = orStop(settingsFor(preset, draft.settings), draft.name);
  if (preset.program?.(settings)) return undefined;
  const used = preset.kind.model === "unused" ? undefined : endpoint;
  const model = used && { endpoint: "environment", name: used.model };
  const treatment = { name: draft.name, preset: draft.preset, settings, model };
  return orStop(withSoundTimings(treatment), draft.name);
}

/** Replays with the environment's model, unless the facilitator is a researcher's program. */
export function offlineReplayer(
  config: Config,
  draft: EditedFacilitator,
  latencyMs?: number,
): Replayer | undefined {
  const endpoint = environmentEndpoint(config);
  const treatment = offlineTreatment(draft, endpoint);
  if (!treatment) return undefined;
  const client = treatment.model && endpoint && new ChatClient(endpoint);
  return async (recording) =>
    orStop(
      await reportOnReplay(recording, treatment, {
        latencyMs,
        model: client && ((clock) => chatModel(client, clock)),
      }),
    );
}

/** Resolves to the rows of the summary, and to which engine spoke. */
export async function replayRecordings(
  replayer: Replayer,
  recordings: Recording[],
  { out: path, concurrency }: { out?: string; concurrency: number },
  onProgress: Progress,
): Promise<{ engine?: string; rows: [label: string, value: string][] }> {
  // An earlier file is emptied only once there is something to put in it.
  const out = path ? await open(path, "a") : undefined;
  const queue = new PQueue({ concurrency });
  let done = 0;
  const runs = recordings.map((recording) =>
    queue.add(() => replayer(recording).finally(() => onProgress(++done, recordings.length))),
  );
  // The loop below reports the first refusal. Those after it would only repeat it.
  void Promise.allSettled(runs);
  const reports: ReplayReport[] = [];
  try {
    for (const run of runs) {
      const report = await run;
      if (reports.push(report) === 1 && (await out?.stat())?.isFile()) await out?.truncate();
      await out?.write(`${JSON.stringify(report.result)}\n`);
    }
  } finally {
    queue.clear();
    await queue.onIdle();
    await out?.close();
  }
  return { engine: reports[0]?.engine, rows: summarise(reports.map(({ measures }) => measures)) };
}
