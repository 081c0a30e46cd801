import { z } from "zod";
import { wording } from "./fields";

const contrast = z
  .strictObject({
    condition: wording(60, 1).meta({ title: "Condition" }),
    against: wording(60, 1).meta({ title: "Against" }),
  })
  .meta({ title: "Contrast" });

const exclusions = z
  .strictObject({
    failedCheck: z.boolean().default(false).meta({
      title: "People who fail a check",
      description: "An attention check, or a comprehension check after the lobby.",
    }),
    memberFailed: z.boolean().default(false).meta({
      title: "Groups in which someone fails a check",
      description: "Excluding only the person leaves their group's decision in.",
    }),
    lostMember: z.boolean().default(false).meta({
      title: "Groups that lose a member",
      description: "Before the end of their last discussion.",
    }),
    fewerPostsThan: z.int().min(1).max(1_000).optional().meta({
      title: "Groups with fewer posts than",
      description: "By people, in any one of their discussions.",
    }),
  })
  .prefault({})
  .meta({ title: "Exclusions" });

/** The defaults for a rate and for a mean are both what is usually called a medium effect. */
export const assumptionsSchema = z
  .strictObject({
    controlPercent: z.number().min(0).max(100).default(33).meta({
      title: "Expected rate in the control (%)",
    }),
    effectPoints: z.number().min(1).max(100).default(24).meta({
      title: "Smallest effect of interest (points)",
      description: "The gap between two rates, in percentage points.",
    }),
    effectSd: z.number().min(0.05).max(5).default(0.5).meta({
      title: "Smallest effect of interest (d)",
      description: "In standard deviations of the groups' means.",
    }),
    dropoutPercent: z.number().min(0).max(90).default(10).meta({
      title: "Expected dropouts (%)",
      description: "Of the people who are put in a group.",
    }),
  })
  .prefault({})
  .meta({ title: "How many groups?" });

/** The assumptions that apply to this kind of outcome. */
export const assumptionsFor = (kind: "rate" | "mean"): (keyof Assumptions)[] =>
  kind === "rate"
    ? ["controlPercent", "effectPoints", "dropoutPercent"]
    : ["effectSd", "dropoutPercent"];

export const analysisSchema = z
  .strictObject({
    outcome: wording(60, 1).meta({
      title: "Primary outcome",
      widget: "wide",
      description: "The one measure that answers the study's question. All others are exploratory.",
    }),
    contrasts: z.array(contrast).max(66).default([]).meta({
      title: "Contrasts",
      description:
        "With none listed, each condition is compared with the control: the first that has no facilitator, or else the first.",
    }),
    exclude: exclusions,
    power: assumptionsSchema,
  })
  .meta({
    title: "Analysis plan",
    description:
      "Launch freezes it. The primary comparison counts every group whose discussion began, and is then repeated with your exclusions. Every other figure has them applied.",
  });

export type Analysis = z.infer<typeof analysisSchema>;
export type Contrast = z.infer<typeof contrast>;
export type Assumptions = z.infer<typeof assumptionsSchema>;
