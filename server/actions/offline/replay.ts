import { existsSync } from "node:fs";
import { open } from "node:fs/promises";
import PQueue from "p-queue";
import { parse } from "@/core/basics/parse";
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
import type { Recording } from "@/server/simulation/recordings";
import { replay } from "@/server/simulation/replay";
import { type Replay, summarise } from "@/server/simulation/summary";
import { documentText } from "./file-choices";

export interface ReplayOptions {
  facilitator: string;
  facilitatorEncoding?: string;
  out?: string;
  modelLatency?: number;
  concurrency: number;
}

function treatmentNamed(name: string, encoding?: string): Treatment {
  const preset = presets.get(name);
  if (preset) return { name, preset: name, settings: orStop(settingsFor(preset)) };
  if (!existsSync(name)) {
    throw new UserFault(
      `There is no facilitator "${name}". Choose one of: ${[...presets.keys()].join(", ")}.`,
    );
  }
  const document = orStop(
    readDocument(documentText(name, encoding, "--facilitator-encoding")),
    name,
  );
  const data = orStop(parse(draftSchema, document), name);
  return { ...data, settings: orStop(settingsFor(presetOf(data), data.settings), name) };
}

/** Resolves to the rows of the summary, and to which engine spoke. */
export async function replayRecordings(
  config: Config,
  recordings: Recording[],
  options: ReplayOptions,
  onProgress: Progress,
): Promise<{ engine: string; rows: [label: string, value: string][] }> {
  const endpoint = environmentEndpoint(config);
  const treatment = treatmentNamed(options.facilitator, options.facilitatorEncoding);
  if (presetOf(treatment).address?.(treatment.settings)) {
    throw new UserFault(
      `${treatment.name} uses an address. Addresses are in the database, which replay does not open. Upload the transcript to the editor's preview instead.`,
    );
  }
  if (endpoint && presetOf(treatment).kind.model !== "unused") {
    treatment.model = { endpoint: "environment", name: endpoint.model };
  }
  const engine = engineOf(treatment);
  if (engine === "silent") {
    throw new UserFault(`${treatment.name} needs a model. Set OPENAI_API_KEY or OPENAI_BASE_URL.`);
  }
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
