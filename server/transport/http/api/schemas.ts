// What the API answers with. These are a promise to scripts, so a field is added here on purpose.

import { z } from "zod";
import { consensusStates } from "@/core/contract/charts";
import { comparisonResult, comparisonStatus } from "@/core/contract/compare";
import { samples } from "@/core/contract/results";

const id = z.string();
const count = z.int();
const simulated = z
  .boolean()
  .describe("Its people are simulated, so it is no evidence about real ones.");
const forEditors = "Null for a viewer and for a read-only token.";

export function pageOf<Item extends z.ZodType>(item: Item) {
  const next = z
    .string()
    .nullable()
    .describe("Give it as `after` for more. Null on the last page.");
  return z.object({ items: z.array(item), next });
}

export const done = z.object({});

export const account = z.object({ name: z.string(), email: z.string(), role: z.string() });

export const preset = z.object({ name: z.string(), title: z.string(), summary: z.string() });

export const studyRow = z.object({
  id,
  title: z.string(),
  status: z
    .string()
    .describe("draft, open or closed. A rehearsal is rehearsing, and then closed or interrupted."),
  simulated,
  createdAt: z.date(),
});

export const study = studyRow.extend({
  link: z.string().nullable().describe(`The participants' address. ${forEditors}`),
  designHash: z.string().nullable().describe("Set at launch."),
  participants: count.describe("How many have arrived."),
  notes: z.array(z.string()).describe("For a rehearsal: what stood in for a model, and why."),
});

export const design = z.object({
  design: z.unknown(),
  revision: z
    .string()
    .optional()
    .describe(
      "Give it with a change or a launch, which is then refused if the design has changed.",
    ),
});

export const preflight = z.object({ ready: z.literal(true), notes: z.array(z.string()) });

const spending = z.object({
  calls: count,
  uncounted: count.describe("Calls to a model with no prices, which `usd` leaves out."),
  usd: z.number(),
  capUsd: z.number().optional(),
});

const person = z.object({ id, pseudonym: z.string().optional(), group: count.optional() });

export const monitor = z.object({
  funnel: z.array(z.object({ name: z.string(), reached: count, now: count })),
  endings: z.array(z.object({ ending: z.string(), count })),
  lobby: z.object({ here: count, away: count, checking: count }),
  cells: z.array(z.object({ name: z.string(), active: count, finished: count, failed: count })),
  spending,
  outage: z.boolean().describe("Someone was cut off by a fault, and is not back yet."),
  rooms: z
    .array(
      z.object({
        roomId: id,
        title: z.string(),
        condition: z.string(),
        phase: z.string(),
        leftMs: z.number(),
        postsPerMinute: z.number(),
        balance: z.array(z.object({ name: z.string(), posts: count })),
        alerts: z.array(z.string()),
      }),
    )
    .describe("The discussions that are under way."),
  people: z
    .array(person.extend({ status: z.string(), step: z.string() }))
    .describe("The latest arrivals, or those that `find` matches. The participants table has all."),
  callingForHelp: z.array(person),
});

const titled = z.object({ title: z.string(), about: z.string().optional() });
const figure = z.number().nullable();

const chart = titled.extend({
  kind: z.string().describe("grouped, stacked or diverging bars, intervals, or texts."),
  series: z.array(z.string()).optional().describe("For bars, what each of a row's values is."),
  isDifference: z.boolean().optional(),
  rows: z.array(
    z.object({
      label: z.string(),
      n: z.number().optional(),
      values: z.array(figure).optional(),
      groups: z.string().optional().describe("How many groups an estimate rests on."),
      mean: figure.optional(),
      interval: z.array(figure).optional(),
      missing: z.string().optional().describe("Why the mean or its interval is missing."),
      texts: z.array(z.string()).optional(),
    }),
  ),
});
const section = titled.extend({ charts: z.array(chart) });

const estimate = z.object({
  outcome: z.string(),
  primary: z.boolean(),
  sample: z.enum(Object.keys(samples)),
  condition: z.string(),
  against: z.string().optional(),
  n: count.describe("Groups."),
  observations: count,
  estimate: z.number().optional(),
  low: z.number().optional(),
  high: z.number().optional(),
  effect: z.number().optional(),
  missing: z.string().optional(),
});

const reached = z.object({ groups: count, people: count });

export const exclusion = z.object({ number: count });

const power = z.object({
  places: count,
  groups: count.describe("In each condition."),
  power: z.number(),
  pay: z.number(),
  model: z.object({ usd: z.number() }).optional(),
});

export const sampleSize = z.object({
  sentence: z.string(),
  planned: power.optional().describe("With the design's places."),
  needed: power.optional().describe("For 80% power."),
});

export const results = z.object({
  simulated,
  headline: z.string().describe("The primary comparison in one sentence."),
  afterExclusions: z.string().optional().describe("Whether the exclusions change that."),
  interim: z.boolean().describe("True while the study is taking people."),
  cautions: z.array(z.string()),
  declared: z.boolean().describe("False if the design declared no plan, and got the default."),
  primary: z.string().optional().describe("The primary outcome's name."),
  estimates: z.array(estimate).describe("The rows of the dataset's estimates table."),
  flow: z.object({
    arrived: count,
    conditions: z.array(
      z.object({
        name: z.string(),
        grouped: reached,
        began: reached,
        finished: reached,
        analysed: reached,
        kept: reached.describe("Those of the analysed who are left after every exclusion."),
      }),
    ),
  }),
  exclusions: z.array(
    z.object({
      number: count.optional().describe("Only one that was made after launch has it."),
      groupId: id.optional(),
      participantId: id.optional(),
      rule: z.string(),
      reason: z.string(),
      liftedAt: z.number().optional().describe("In milliseconds since 1970."),
    }),
  ),
  scales: z.array(
    z.object({ name: z.string(), items: count, n: count, alpha: z.number().optional() }),
  ),
  raters: z.array(
    z.object({
      label: z.string(),
      raters: count,
      posts: count,
      agreement: z.number(),
      alpha: z.number().optional(),
    }),
  ),
  lead: section.describe("The estimates as charts, the primary outcome first."),
  sections: z.array(section),
  discussions: z.array(
    z.object({
      id,
      group: count,
      round: count,
      condition: z.string(),
      posts: count,
      consensus: z.enum(Object.keys(consensusStates)),
      troubles: z.array(z.string()),
    }),
  ),
  spending,
});

const discussionBase = z.object({
  id,
  question: z.string(),
  status: z.string().describe("waiting, running or closed."),
});

export const discussionRow = discussionBase.extend({
  simulated,
  createdAt: z.date(),
  group: count.nullable(),
  round: count,
  condition: z.string().nullable(),
});

export const discussion = discussionBase.extend({
  studyId: id.nullable(),
  link: z.string().nullable().describe(`Invites people until it closes. ${forEditors}`),
  facilitator: z.string(),
  engine: z.string(),
  model: z.string().optional(),
  people: count,
  posts: count,
  decision: z
    .array(z.string().nullable())
    .describe("The options that the group decided on, if any."),
  decisionCounts: z
    .object({ confirmed: count, there: count, expected: count, withdrawn: count })
    .nullable()
    .describe(
      "How many confirmed the decision, were there and were expected. Unless everyone had to agree, the votes of those who have withdrawn since are not counted.",
    ),
});

export const receipt = z.object({ seq: count.describe("The command's place in the room's log.") });

export const facilitatorRow = z.object({
  ref: z.string().describe("Its name in a design: a preset, or a saved version such as Mine@2."),
  title: z.string(),
  summary: z.string(),
  saved: z.boolean(),
});

export const facilitator = z.object({ ref: z.string(), preset: z.string(), settings: z.unknown() });

export const tables = z.object({
  items: z.array(
    z.object({
      name: z.string(),
      about: z.string(),
      key: z.array(z.string()),
      fields: z.array(z.object({ name: z.string(), type: z.string(), description: z.string() })),
    }),
  ),
});

export const comparisonRow = z.object({
  id,
  a: z.string(),
  b: z.string(),
  source: z.string(),
  createdAt: z.date(),
});

export const comparison = comparisonStatus.extend(comparisonResult.shape);
