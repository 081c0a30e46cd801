import type { z } from "zod";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import { roomChoices } from "@/core/room/choices";
import { defaultControls } from "@/core/room/controls";
import type { Setup } from "@/core/room/events";
import { startedEvents } from "@/core/room/opening";
import { replayLog } from "@/core/room/reduce";
import type { Task } from "@/core/study/task";
import type { ModelRef } from "@/server/models/endpoints";
import type { Model } from "@/server/models/model";
import { languageOf } from "@/server/platform/language";
import { fingerprint } from "@/server/platform/tokens";
import { type Preset, presets } from "./kinds/presets";
import type { Facilitator, FixedPost } from "./toolkit/facilitator";

/** A facilitator as a room runs it. Every setting is spelt out, so later defaults cannot alter it. */
export interface Treatment {
  name: string;
  preset: string;
  settings: unknown;
  model?: ModelRef;
  /** The model that writes for a condition's group steps, if it has any with a prompt. */
  writer?: ModelRef;
  /** The server's own default if absent. */
  temperature?: number;
}

export function presetOf({ preset }: Pick<Treatment, "preset">): Preset {
  const found = presets.get(preset);
  if (!found) throw new Error(`Unknown facilitator preset ${preset}`);
  return found;
}

function overlay(base: unknown, changes: unknown): unknown {
  const isRecord = (value: unknown): value is Record<string, unknown> =>
    typeof value === "object" && value !== null && !Array.isArray(value);
  if (!isRecord(base) || !isRecord(changes)) return changes ?? base;
  const keys = Object.keys({ ...base, ...changes });
  return Object.fromEntries(keys.map((key) => [key, overlay(base[key], changes[key])]));
}

/** A preset's settings with each layer of changes laid over them in turn. */
export function settingsFor(preset: Preset, ...layers: unknown[]): Outcome<unknown> {
  return parse(preset.kind.settings, layers.reduce(overlay, preset.settings ?? {}));
}

export function facilitatorOf(treatment: Treatment, model?: Model): Facilitator {
  return {
    kind: presetOf(treatment).kind,
    settings: treatment.settings,
    hash: fingerprint(treatment),
    model,
    temperature: treatment.temperature,
  };
}

export function withSoundTimings(treatment: Treatment): Outcome<Treatment> {
  const { kind } = presetOf(treatment);
  const { convergeAtPercent = 0, finalCallAtPercent = 100 } = kind.cast(
    treatment.settings,
    languageOf("en"),
  );
  if (convergeAtPercent <= finalCallAtPercent) return succeed(treatment);
  return fail(
    `The final call, at ${finalCallAtPercent}% of the length, would come before the group converges, at ${convergeAtPercent}%.`,
  );
}

/** Which engine speaks, in words for the host. */
export function engineOf(treatment: Treatment): "model" | "rules" | "script" | "silent" {
  if (treatment.model) return "model";
  return ({ unused: "script", optional: "rules", required: "silent" } as const)[
    presetOf(treatment).kind.model
  ];
}

export function fixedPostsOf(treatment: Treatment, setup: Setup): FixedPost[] {
  const { kind, settings } = facilitatorOf(treatment);
  const [language, durationMs] = [languageOf(setup.language), setup.durationSec * 1000];
  const room = replayLog(startedEvents(setup, Array(setup.expected).fill(""), 0));
  const text = kind.script?.opening({ room, now: 0, language });
  return text ? [{ atMs: 0, text }] : (kind.fixedPosts?.(settings, language, durationMs) ?? []);
}

type Occasion = Partial<z.infer<typeof roomChoices>> &
  Pick<Setup, "question" | "expected"> &
  Partial<Pick<Setup, "language" | "graceSec" | "reading">> &
  Partial<Pick<Task, "options" | "answer" | "bonus">>;

export function setupFor(treatment: Treatment, occasion: Occasion): Setup {
  const {
    question,
    expected,
    language = "en",
    graceSec = 60,
    options = [],
    answer,
    reading,
  } = occasion;
  const { minutes, ideaMinutes, board, earlyFinish, rule, topN, controlAccess, phasesHidden } =
    roomChoices.parse(occasion);
  const cast = presetOf(treatment).kind.cast(treatment.settings, languageOf(language));
  return {
    question,
    language,
    expected,
    graceSec,
    board,
    earlyFinish,
    rule,
    topN,
    reading,
    rewarded: occasion.bonus ? true : undefined,
    options: options.length > 0 ? options : undefined,
    answer: answer === "one" ? undefined : answer,
    durationSec: Math.round(minutes * 60_000) / 1000,
    agents: cast.agents,
    goRounds: cast.goRounds || undefined,
    contact: cast.answerer
      ? { agent: cast.answerer, word: languageOf(language).say("names.facilitator") }
      : undefined,
    convergeAtPercent: ideaMinutes ? (100 * ideaMinutes) / minutes : (cast.convergeAtPercent ?? 50),
    finalCallAtPercent: cast.finalCallAtPercent ?? 85,
    controls: cast.controls ?? defaultControls,
    controlAccess: cast.controls ? controlAccess : "nobody",
    usesModel: Boolean(treatment.model),
    // Phases steer a group, so a room of people only has none.
    phasesHidden: phasesHidden || cast.agents.length === 0 || undefined,
  };
}
