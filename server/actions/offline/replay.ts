import { existsSync } from "node:fs";
import { open, readFile } from "node:fs/promises";
import { basename } from "node:path";
import PQueue from "p-queue";
import { explain } from "@/core/basics/explain";
import type { Progress } from "@/server/actions/action";
import { draftSchema } from "@/server/facilitation/draft";
import { presets } from "@/server/facilitation/kinds/presets";
import { engineOf, presetOf, settingsFor, type Treatment } from "@/server/facilitation/treatment";
import { ChatClient } from "@/server/models/chat-client";
import { chatModel } from "@/server/models/chat-model";
import { environmentEndpoint } from "@/server/models/endpoint";
import type { Config } from "@/server/platform/config";
import { readDocument } from "@/server/platform/documents";
import { orStop, UserFault } from "@/server/platform/fault";
import { readRecordings } from "@/server/simulation/recordings";
import { replay } from "@/server/simulation/replay";
import { type Replay, summarise } from "@/server/simulation/summary";

export interface ReplayOptions {
  facilitator: string;
  out?: string;
  limit?: number;
  modelLatency?: number;
  concurrency: number;
}

async function treatmentNamed(name: string): Promise<Treatment> {
  const preset = presets.get(name);
  if (preset) return { name, preset: name, settings: orStop(settingsFor(preset)) };
  if (!existsSync(name)) {
    throw new UserFault(
      `There is no facilitator "${name}". Choose one of: ${[...presets.keys()].join(", ")}.`,
    );
  }
  const { data, error } = draftSchema.safeParse(
    orStop(readDocument(await readFile(name, "utf8")), name),
  );
  if (error) throw new UserFault(`${name}: ${explain(error)}`);
  return { ...data, settings: orStop(settingsFor(presetOf(data), data.settings), name) };
}

/** Resolves to the rows of the summary, and to which engine spoke. */
export async function replayRecordings(
  config: Config,
  file: string,
  options: ReplayOptions,
  onProgress: Progress,
): Promise<{ engine: string; rows: [label: string, value: string][] }> {
  const endpoint = environmentEndpoint(config);
  const treatment = await treatmentNamed(options.facilitator);
  if (endpoint && presetOf(treatment).kind.model !== "unused") {
    treatment.model = { endpoint: "environment", name: endpoint.model };
  }
  const engine = engineOf(treatment);
  if (engine === "silent") {
    throw new UserFault(`${treatment.name} needs a model. Set OPENAI_API_KEY or OPENAI_BASE_URL.`);
  }
  const recordings = orStop(
    readRecordings(basename(file), await readFile(file), options.limit),
    file,
  );
  const out = options.out ? await open(options.out, "w") : undefined;

  const client = treatment.model && endpoint && new ChatClient(endpoint);
  const latencyMs = options.modelLatency === undefined ? undefined : options.modelLatency * 1000;
  let done = 0;
  const queue = new PQueue({ concurrency: options.concurrency });
  const runs = recordings.map((recording) =>
    queue.add(async () => {
      const { result, measures } = await replay(recording, treatment, {
        latencyMs,
        model: client && ((clock) => chatModel(client, clock)),
      });
      onProgress(++done, recordings.length);
      return { line: `${JSON.stringify(result)}\n`, measures };
    }),
  );
  const all: Replay[] = [];
  for (const run of runs) {
    const { line, measures } = await run;
    await out?.write(line);
    all.push(measures);
  }
  await out?.close();
  return { engine, rows: summarise(all) };
}
