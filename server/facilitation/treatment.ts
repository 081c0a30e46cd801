import { z } from "zod";
import { explain } from "@/core/basics/explain";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { controlAccessLevels, defaultControls } from "@/core/room/controls";
import { decisionRules, type Setup } from "@/core/room/events";
import type { ModelRef } from "@/server/models/endpoints";
import type { Model } from "@/server/models/model";
import { languageOf } from "@/server/platform/language";
import { fingerprint } from "@/server/platform/tokens";
import { type Preset, presets } from "./kinds/presets";
import type { Facilitator } from "./toolkit/facilitator";

/** A facilitator as a room runs it. Every setting is spelt out, so later defaults cannot alter it. */
export interface Treatment {
  name: string;
  preset: string;
  settings: unknown;
  model?: ModelRef;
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
  const { data, error } = preset.kind.settings.safeParse(
    layers.reduce(overlay, preset.settings ?? {}),
  );
  return error ? fail(explain(error)) : succeed(data);
}

export function facilitatorOf(treatment: Treatment, model?: Model): Facilitator {
  const { kind } = presetOf(treatment);
  const settings = kind.settings.parse(treatment.settings);
  return { kind, settings, hash: fingerprint(treatment), model };
}

/** Which engine speaks, in words for the host. */
export function engineOf(treatment: Treatment): "model" | "rules" | "script" | "silent" {
  if (treatment.model) return "model";
  return ({ unused: "script", optional: "rules", required: "silent" } as const)[
    presetOf(treatment).kind.model
  ];
}

/** How a room runs, as a host or a study's condition chooses it. */
export const roomChoices = z.object({
  minutes: z
    .number()
    .min(0.1)
    .max(limits.roomMinutes)
    .default(20)
    .meta({ title: "Length (minutes)" }),
  ideaMinutes: z.number().positive().optional().meta({
    title: "Minutes for gathering ideas",
    description: "If empty, the facilitator's own setting: usually half.",
  }),
  board: z.boolean().default(true).meta({ title: "Show the board of options" }),
  earlyFinish: z.boolean().default(true).meta({ title: "The group may finish early" }),
  rule: z
    .enum(decisionRules)
    .default("unanimity")
    .meta({ title: "Decision rule", labels: { "top-n": "The top N" }, when: { board: [true] } }),
  topN: z
    .int()
    .min(2)
    .max(10)
    .default(3)
    .meta({ title: "Options to choose", when: { rule: ["top-n"] } }),
  controlAccess: z
    .enum(controlAccessLevels)
    .default("nobody")
    .meta({
      title: "Who may adjust the AI",
      labels: { host: "The host or researcher", vote: "A majority vote" },
    }),
});

type Occasion = Partial<z.infer<typeof roomChoices>> &
  Pick<Setup, "question" | "expected"> &
  Partial<Pick<Setup, "language" | "graceSec">>;

export function setupFor(treatment: Treatment, occasion: Occasion): Setup {
  const { question, expected, language = "en", graceSec = 60 } = occasion;
  const { minutes, ideaMinutes, board, earlyFinish, rule, topN, controlAccess } =
    roomChoices.parse(occasion);
  const { kind, settings } = facilitatorOf(treatment);
  const cast = kind.cast(settings, languageOf(language));
  return {
    ...{ question, language, expected, graceSec, board, earlyFinish, rule, topN },
    durationSec: Math.round(minutes * 60_000) / 1000,
    agents: cast.agents,
    convergeAtPercent: ideaMinutes ? (100 * ideaMinutes) / minutes : (cast.convergeAtPercent ?? 50),
    finalCallAtPercent: cast.finalCallAtPercent ?? 85,
    controls: cast.controls ?? defaultControls,
    controlAccess: cast.controls ? controlAccess : "nobody",
    usesModel: Boolean(treatment.model),
  };
}
