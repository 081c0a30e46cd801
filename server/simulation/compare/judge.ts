import { z } from "zod";
import { clockTime, firstChars } from "@/core/basics/text";
import { patternNames } from "@/core/contract/labels";
import { wellCited } from "@/server/analysis/coding-job";
import type { Recording } from "@/server/files/transcripts/recording";
import { Consultation, ModelFailure } from "@/server/models/consultation";
import { mostTokens } from "@/server/models/endpoint";
import { faults, type Model } from "@/server/models/model";
import type { Clock } from "@/server/platform/clock";
import { talkOf } from "./blind";
import { findMoments, mostMoments, weighVersions } from "./judge-prompts";
import type { SidePost } from "./replay-side";

export interface Moment {
  t: number;
  need: string;
}

const momentsReply = z.object({
  moments: z.array(z.object({ line: z.number(), need: z.string() })),
});

const labels = z.object({
  caught: z.array(z.object({ moment: z.number(), post: z.number() })),
  harmful: z.array(z.object({ post: z.number(), why: z.string() })),
  patterns: z.array(z.object({ post: z.number(), pattern: z.enum(patternNames) })),
});
export type Labels = z.infer<typeof labels>;

// The choice comes last, so that it is made after the labels and the reason.
const readingReply = z.object({
  first: labels,
  second: labels,
  why: z.string(),
  better: z.enum(["first", "second", "neither"]),
  margin: z.enum(["slight", "clear"]),
});

/** What the judge made of both versions, in one order. */
export type Reading = z.infer<typeof readingReply> & { crowded: boolean };

const materialChars = 6_000;
const reasonChars = 1_000;
const at = (t: number): string => clockTime(t * 1000);

function taskOf({ topic, durationSec, participants, setting = {} }: Recording): object {
  return {
    question: topic,
    options: setting.options,
    material: setting.material && firstChars(setting.material, materialChars),
    people: participants,
    timeAllowed: at(Math.max(durationSec, setting.plannedSec ?? 0)),
    endedAt: at(durationSec),
  };
}

/** The talk with one side's posts in their places. Only an opening goes before a line of the same instant. */
function version(recording: Recording, posts: SidePost[]): object[] {
  const own = posts.map(({ t, blind }, index) => ({
    t: t || -1,
    entry: { post: index + 1, at: at(t), from: "Facilitator", text: blind },
  }));
  const talk = talkOf(recording).map(({ t, speaker, text }) => ({
    t,
    entry: { at: at(t), from: speaker, text },
  }));
  return [...talk, ...own].sort((a, b) => a.t - b.t).map(({ entry }) => entry);
}

/** Whether a judge would be shown the same thing twice. */
export function lookAlike(recording: Recording, a: SidePost[], b: SidePost[]): boolean {
  return JSON.stringify(version(recording, a)) === JSON.stringify(version(recording, b));
}

const isAmong = (number: number, list: unknown[]): boolean => list[number - 1] !== undefined;

/** Drops labels of posts and moments that do not exist, so a silent side catches nothing. */
function checked(given: Labels, posts: SidePost[], moments: Moment[]): Labels {
  const exists = ({ post }: { post: number }): boolean => isAmong(post, posts);
  return {
    caught: given.caught.filter((each) => exists(each) && isAmong(each.moment, moments)),
    harmful: given.harmful
      .filter(exists)
      .map(({ post, why }) => ({ post, why: firstChars(why, reasonChars) })),
    patterns: given.patterns.filter(exists),
  };
}

/** A model that reads discussions. All that people and facilitators wrote reaches it as JSON. */
export class Judge {
  constructor(
    private readonly model: Model,
    private readonly clock: Clock,
    private readonly patienceMs: number,
  ) {}

  /** The judge lists these moments without seeing any facilitator's post, so that neither side sets the standard. */
  async moments(recording: Recording): Promise<Moment[]> {
    const talk = talkOf(recording);
    const lines = talk.map(({ t, speaker, text }, index) => ({
      line: index + 1,
      at: at(t),
      from: speaker,
      text,
    }));
    const given = { ...taskOf(recording), talk: lines };
    const { said } = await this.ask(findMoments, given, momentsReply, 1_000);
    return wellCited(said.moments, ({ line }) => isAmong(line, talk))
      .slice(0, mostMoments)
      .map(({ line, need }) => ({ t: talk[line - 1]?.t ?? 0, need: firstChars(need, reasonChars) }))
      .sort((a, b) => a.t - b.t);
  }

  async read(
    recording: Recording,
    moments: Moment[],
    first: SidePost[],
    second: SidePost[],
  ): Promise<Reading> {
    const given = {
      ...taskOf(recording),
      moments: moments.map(({ t, need }, index) => ({ moment: index + 1, at: at(t), need })),
      first: version(recording, first),
      second: version(recording, second),
    };
    const maxTokens = Math.min(1_000 + 30 * (first.length + second.length), 8_000);
    const { said, crowded } = await this.ask(weighVersions, given, readingReply, maxTokens);
    return {
      ...said,
      crowded,
      why: firstChars(said.why, reasonChars),
      first: checked(said.first, first, moments),
      second: checked(said.second, second, moments),
    };
  }

  /** Asks once more after a reply in the wrong form. A second throws a `ModelFailure`, as any other fault does. */
  private async ask<T>(
    system: string,
    given: object,
    reply: z.ZodType<T>,
    maxTokens: number,
  ): Promise<{ said: T; crowded: boolean }> {
    const { model, clock, patienceMs } = this;
    const { askJson } = new Consultation(model, () => ({ deadline: clock.now() + patienceMs }));
    const user = JSON.stringify(given);
    let crowded = false;
    // Half a discussion cannot be judged, so nothing is cut to fit. Some servers cut it themselves.
    const prompt = (budgetChars: number) => {
      if (budgetChars <= mostTokens) crowded = system.length + user.length > budgetChars;
      return { system, user };
    };
    const attempt = (): Promise<T | undefined> =>
      askJson({ prompt, maxTokens }, reply).catch((error) => {
        if (error instanceof ModelFailure && error.fault === "invalid") return undefined;
        throw error instanceof ModelFailure
          ? new ModelFailure(faults[error.fault], error.fault)
          : error;
      });
    const said = (await attempt()) ?? (await attempt());
    if (!said) throw new ModelFailure(faults.invalid);
    return { said, crowded };
  }
}
