// `milliner compare` where it needs no database: two presets or files, on a file or on the samples.

import PQueue from "p-queue";
import type {
  Both,
  ComparisonEstimate,
  ComparisonResult,
  PairView,
  Side,
} from "@/core/contract/compare";
import { both } from "@/core/contract/compare";
import { dollars } from "@/core/contract/spending";
import type { Progress } from "@/server/actions/action";
import type { EditedFacilitator } from "@/server/facilitation/edited-facilitator";
import type { Recording } from "@/server/files/transcripts/recording";
import { ChatClient } from "@/server/models/chat-client";
import { chatModel } from "@/server/models/chat-model";
import { completeEndpoint, type Endpoint, environmentEndpoint } from "@/server/models/endpoint";
import type { ModelRef } from "@/server/models/endpoints";
import type { Config } from "@/server/platform/config";
import { orStop, UserFault } from "@/server/platform/fault";
import { estimate, fewOf } from "@/server/simulation/compare/estimate";
import { judgePair } from "@/server/simulation/compare/pair";
import { contestOf, entrantsOf, type Plan, soundPlan } from "@/server/simulation/compare/plan";
import { sampleDiscussions } from "@/server/simulation/compare/samples";
import { tally } from "@/server/simulation/compare/tally";
import { figuresOf, viewOf } from "@/server/simulation/compare/verdict";
import { Journal } from "./compare-journal";
import { offlineTreatment } from "./replay";

interface OfflineOrder extends Both<EditedFacilitator>, Pick<Plan, "latencyMs" | "patienceMs"> {
  withoutModel?: Side | "both";
  /** The judging model's name. */
  judge?: string;
  /** The samples if absent. */
  discussions?: Recording[];
  limit?: number;
}

interface Running {
  capUsd: number;
  atOnce: number;
  /** A file in which finished work is kept, and from which it is taken up again. */
  journal?: string;
  onProgress: Progress;
}

/** The facilitators' key is never sent to the judge's own address, and their prices are not taken for its. */
function judgeEndpoint(config: Config, usual?: Endpoint, model = usual?.model): Endpoint {
  const { JUDGE_BASE_URL: baseUrl, JUDGE_API_KEY: apiKey } = config;
  const own = {
    model,
    contextTokens: config.JUDGE_CONTEXT_TOKENS,
    inputPrice: config.JUDGE_INPUT_PRICE,
    outputPrice: config.JUDGE_OUTPUT_PRICE,
    concurrency: config.MODEL_CONCURRENCY,
  };
  if (baseUrl || apiKey) return completeEndpoint({ ...own, baseUrl, apiKey });
  if (!usual) throw new UserFault("A model must judge. Set OPENAI_API_KEY or OPENAI_BASE_URL.");
  if (model === usual.model) return usual;
  return completeEndpoint({ ...own, baseUrl: usual.baseUrl, apiKey: usual.apiKey });
}

export class OfflineComparison {
  private constructor(
    private readonly plan: Plan,
    private readonly recordings: Recording[],
    private readonly endpointOf: (ref: ModelRef) => Endpoint,
  ) {}

  /** Absent if a side is a researcher's program, which only the database knows. */
  static of(config: Config, order: OfflineOrder): OfflineComparison | undefined {
    const { withoutModel, latencyMs, patienceMs } = order;
    const usual = environmentEndpoint(config);
    const { a, b } = both((side) =>
      offlineTreatment(
        order[side],
        withoutModel === side || withoutModel === "both" ? undefined : usual,
      ),
    );
    if (!a || !b) return undefined;
    const judging = judgeEndpoint(config, usual, order.judge);
    const judge = { endpoint: "judge", name: judging.model };
    return new OfflineComparison(
      orStop(soundPlan({ a, b, judge, latencyMs, patienceMs })),
      (order.discussions ?? sampleDiscussions()).slice(0, order.limit),
      (ref) => (ref === judge ? judging : (usual ?? judging)),
    );
  }

  estimate(): Promise<ComparisonEstimate> {
    return estimate(this.plan, fewOf(this.recordings), this.recordings.length, this.endpointOf);
  }

  async run({
    capUsd,
    atOnce,
    journal: path,
    onProgress,
  }: Running): Promise<{ result: ComparisonResult; pairs: PairView[] }> {
    const { plan, recordings, endpointOf } = this;
    const journal = await Journal.open(path, plan);
    const clients = new Map<Endpoint, ChatClient>();
    let spentUsd = 0;
    const contest = contestOf(
      plan,
      (ref, clock) => {
        const endpoint = endpointOf(ref);
        const client = clients.get(endpoint) ?? new ChatClient(endpoint);
        clients.set(endpoint, client);
        return chatModel(client, clock);
      },
      {
        isShut: () => spentUsd >= capUsd,
        async spend(usd) {
          spentUsd += usd;
        },
      },
    );
    const pairs: PairView[] = [];
    let done = 0;
    const judge = async (recording: Recording, number: number) => {
      const { begun, keep } = journal.entry(recording);
      const outcome = await judgePair(recording, contest, begun, keep);
      onProgress(++done, recordings.length);
      const row = { number, id: recording.id };
      if ("failure" in outcome) {
        const capped = `The cap of ${dollars(capUsd)} was reached. Raise it with --cap`;
        return { ...row, failure: outcome.fault === "cap" ? capped : outcome.failure };
      }
      pairs.push(viewOf(number, recording, outcome.judged));
      return { ...row, figures: figuresOf(outcome.judged) };
    };
    const each = await new PQueue({ concurrency: atOnce }).addAll(
      recordings.map((recording, index) => () => judge(recording, index + 1)),
    );
    pairs.sort((x, y) => x.number - y.number);
    return { result: tally(entrantsOf(plan), each, spentUsd), pairs };
  }
}
