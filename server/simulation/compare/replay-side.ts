import { median } from "simple-statistics";
import { byKey } from "@/core/basics/collections";
import type { SideFigures } from "@/core/contract/compare";
import { whyUnheard } from "@/core/room/state";
import { ownFaults } from "@/server/analysis/model-jobs";
import { setupFor, type Treatment } from "@/server/facilitation/treatment";
import type { Recording } from "@/server/files/transcripts/recording";
import { failure } from "@/server/models/completion";
import { ModelFailure } from "@/server/models/consultation";
import { type Fault, faults, type Model } from "@/server/models/model";
import { type Conditions, replay } from "../replay";
import { blinder, callingByName } from "./blind";

export interface SidePost {
  t: number;
  agent: string;
  text: string;
  /** The text as a judge sees it. */
  blind: string;
  fallback: boolean;
}

/** What one facilitator did in one discussion. */
export interface SideRun {
  posts: SidePost[];
  figures: Omit<SideFigures, "caught" | "harmful" | "patterns">;
  peoplePosts: number;
  peopleWords: number;
}

/** A few bad replies are part of how a facilitator behaves. With more, its script would be what is judged. */
const mostFailedShare = 0.25;
const timeoutsThatAreAnOutage = 3;

/** Follows the calls of one replay, and spends no more on it once the model is out. */
class CallWatch {
  calls = 0;
  readonly failures: Fault[] = [];
  outage?: Fault;
  private timeoutsInARow = 0;

  around(model: Model): Model {
    return {
      name: model.name,
      ask: async (request) => {
        if (this.outage) return failure({ fault: this.outage });
        const reply = await model.ask(request);
        this.note(reply.fault ?? (request.usable?.(reply.text) === false ? "invalid" : undefined));
        return reply;
      },
    };
  }

  private note(fault?: Fault): void {
    // A call that was cancelled because the room had moved on is no failure of the model's.
    if (fault === "cancelled") return;
    this.calls++;
    this.timeoutsInARow = fault === "timeout" ? this.timeoutsInARow + 1 : 0;
    if (!fault) return;
    this.failures.push(fault);
    if (!ownFaults.includes(fault) || this.timeoutsInARow >= timeoutsThatAreAnOutage)
      this.outage ??= fault;
  }

  /** Throws a `ModelFailure` unless the replay shows the facilitator as its model would run it. */
  mustBeSound(): void {
    const { outage, failures, calls } = this;
    if (outage) throw new ModelFailure(faults[outage], outage);
    const [fault] = failures;
    if (fault && failures.length > mostFailedShare * calls)
      throw new ModelFailure(`Over a quarter of its calls failed. ${faults[fault]}`, fault);
  }
}

/** Throws a `ModelFailure` if the model was out, since that says nothing about the facilitator. */
export async function replaySide(
  recording: Recording,
  treatment: Treatment,
  { model, latencyMs }: Conditions,
): Promise<SideRun> {
  const { topic: question, language, participants } = recording;
  const { agents } = setupFor(treatment, { question, language, expected: participants.length });
  const watch = new CallWatch();
  const { room, turns, measures } = await replay(callingByName(recording, agents), treatment, {
    latencyMs,
    model: model && ((clock) => watch.around(model(clock))),
  });
  watch.mustBeSound();

  const people = new Map(room.people.map(({ name }, seat) => [name, participants[seat] ?? name]));
  const blind = blinder(agents, language, people);
  const covers = new Set(
    turns.flatMap(({ engine, outcome, postSeq }) =>
      engine === "model" && outcome !== "posted" ? [postSeq] : [],
    ),
  );
  const posts = room.posts.flatMap((post): SidePost[] => {
    const { seq, at, voice, text } = post;
    if (!voice || !text || whyUnheard(post)) return [];
    const agent = agents.find(({ id }) => id === voice.agent)?.name ?? voice.agent;
    const t = (at - room.startedAt) / 1000;
    // With too little time left to ask the model, a turn goes straight to the rule engine.
    const fallback = covers.has(seq) || (Boolean(model) && voice.engine === "rules");
    return [{ t, agent, text, blind: blind(text), fallback }];
  });
  // A milestone is drafted early and then held, so the median says more than the mean.
  const latencies = turns.flatMap(({ calls, latencyMs }) => (calls.length > 0 ? latencyMs : []));
  const byAgent = [...byKey(posts, ({ agent }) => agent)];
  return {
    posts,
    peoplePosts: measures.peoplePosts,
    peopleWords: measures.peopleWords,
    figures: {
      posts: posts.length,
      words: measures.ownWords,
      voices: Object.fromEntries(byAgent.map(([agent, own]) => [agent, own.length])),
      fallbackPosts: posts.filter(({ fallback }) => fallback).length,
      calls: measures.calls,
      failedCalls: watch.failures.length,
      promptTokens: measures.promptTokens,
      completionTokens: measures.completionTokens,
      usd: measures.costUsd,
      uncounted: measures.uncounted,
      turns: latencies.length,
      turnSec: latencies.length > 0 ? median(latencies) / 1000 : 0,
    },
  };
}
