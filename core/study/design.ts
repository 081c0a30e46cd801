import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { analysisSchema } from "./analysis-schema";
import { condition } from "./condition";
import { lines, markdown, toggle, wording } from "./fields";
import { groupSizeSchema } from "./group-size";
import { page } from "./pages";
import { topicSchema } from "./task";

const whole = (title: string, initial: number, min: number, max: number, description?: string) =>
  z.int().min(min).max(max).default(initial).meta({ title, description });
const minutes = (title: string, initial: number, description?: string) =>
  z.number().min(0.05).max(240).default(initial).meta({ title, description });
const pages = (title: string) => z.array(page).max(30).default([]).meta({ title });
const order = (title: string) =>
  z.enum(["counterbalanced", "fixed"]).default("counterbalanced").meta({ title });
const from = (...source: string[]): object => ({ when: { source } });
const inClass = (title: string, description: string) =>
  toggle({ title, description, when: { hosted: [true] } });
/** For a field of the lobby that means nothing in a class. */
function withoutHost<Field extends z.ZodType>(field: Field): Field {
  return field.meta({ ...field.meta(), when: { hosted: [false] } });
}
const codeText = wording(60).pipe(z.string().regex(/^[\w-]*$/, "Use letters and digits"));
const code = (title: string, description?: string) =>
  codeText.default("").meta({ title, description });

const seat = z
  .strictObject({
    question: wording(60, 1).meta({
      title: "Question",
      description: "The name of a question before the lobby, or of a roster column.",
    }),
    answers: lines("Answers that fit", 300),
  })
  .meta({ title: "Seat" });

/**
 * The schema of a design, on a server that has these languages. Mark a new field that has a default
 * as `sparse`, and earlier designs will get that default and keep their hashes.
 */
export const designSchemaFor = (languages: { code: string; name: string }[]) =>
  z.strictObject({
    title: wording(200, 1).meta({
      title: "Title",
      widget: "wide",
      description: "Participants see it.",
    }),
    summary: wording(1_000).optional().meta({
      title: "What it is about",
      widget: "wide",
      description:
        "A sentence or two for the first screen, which also gives the group's size and the time that it takes.",
    }),
    expectedMinutes: z.int().min(1).max(3_000).optional().meta({
      title: "Time that it takes (minutes)",
      description: "Without waiting. If empty, it is worked out from the discussions and pages.",
    }),
    language: z
      .enum(languages.map(({ code }) => code))
      .default("en")
      .meta({
        title: "Language",
        labels: Object.fromEntries(languages.map(({ code, name }) => [code, name])),
      }),
    groupSize: groupSizeSchema,
    topics: z
      .array(topicSchema)
      .max(100)
      .overwrite((all) => all.filter(Boolean))
      .default([])
      .meta({ title: "Topics", description: "Each is a question, or a task." }),
    shareOptions: toggle({
      title: "Let the rooms learn from each other",
      description:
        "Once, before they choose, a facilitator may bring in an option that other groups raised. Groups are then not independent.",
    }),
    skipBallot: toggle({
      title: "No closing ballot",
      description:
        "For discussions in which nothing is to be decided. Consensus is then not measured.",
    }),
    consent: markdown("Consent", 0, "In Markdown. Only a class may leave it empty.").default(""),
    debrief: markdown("Debrief", 0).default(""),
    conditions: z.array(condition).min(1).max(12).meta({ title: "Conditions" }),
    assignment: z
      .strictObject({
        conditions: z
          .enum(["within", "between"])
          .default("within")
          .meta({
            title: "Conditions vary",
            labels: { within: "Within groups: a round of each", between: "Between groups" },
          }),
        order: order("Order of conditions").meta({
          title: "Order of conditions",
          when: { conditions: ["within"] },
        }),
        rounds: whole("Rounds", 1, 1, limits.studyRounds).meta({
          title: "Rounds",
          when: { conditions: ["between"] },
        }),
        topicOrder: order("Order of topics"),
        seed: whole("Seed", 1, 0, 2 ** 31 - 1),
      })
      .prefault({})
      .meta({ title: "Assignment" }),
    beforeLobby: pages("Pages before the lobby"),
    beforeEachRound: pages("Pages before each discussion"),
    afterEachRound: pages("Pages after each discussion"),
    atEnd: pages("Pages at the end"),
    lobby: z
      .strictObject({
        hosted: toggle({
          title: "A host starts everyone",
          description:
            "This makes it a class. Nobody is left over, latecomers join a running room, and the host starts each question.",
        }),
        regroup: inClass(
          "Mix the groups afresh for each question",
          "Otherwise they stay together.",
        ),
        ownNames: inClass(
          "People use their own names",
          "Their group and the host see them. The dataset and the report do not.",
        ),
        opensAt: withoutHost(
          z.iso
            .datetime({ offset: true, error: "Write it like 2027-03-01T14:00:00+01:00" })
            .optional()
            .meta({ title: "Scheduled start", widget: "datetime" }),
        ),
        waitMinutes: withoutHost(
          minutes(
            "Wait limit (minutes)",
            10,
            "Someone who has had the lobby open this long leaves with the no-group code.",
          ),
        ),
        readySec: withoutHost(whole("Time to answer the ready check (seconds)", 30, 5, 600)),
        relaxMinutes: withoutHost(
          minutes(
            "Give up on mixing and seats after (minutes)",
            4,
            "Set it above the wait limit to insist.",
          ),
        ),
        mix: withoutHost(
          lines("Mix groups on", 60, {
            description: "Names of questions or roster columns on which a group must differ.",
          }),
        ),
        match: withoutHost(
          lines("Match groups on", 60, {
            description: "Names on which a group must be the same.",
          }),
        ),
        seats: withoutHost(
          z.array(seat).max(limits.roomPeople).default([]).meta({
            sparse: true,
            title: "Seats",
            description:
              "Who may take each seat in a group, in the order of the private briefs. Further seats are open to anyone.",
          }),
        ),
      })
      .prefault({})
      .meta({ title: "Lobby" }),
    dropout: z
      .strictObject({
        graceSec: whole("Grace period (seconds)", 120, 5, 3_600),
        rule: z
          .enum(["continue", "end"])
          .default("continue")
          .meta({
            title: "After a dropout",
            labels: { continue: "Go on if enough remain", end: "End, and pay the rest" },
          }),
        minimum: whole("Enough is", 2, 1, limits.roomPeople).meta({
          title: "Enough is",
          when: { rule: ["continue"] },
        }),
        gatherMinutes: minutes(
          "Longest wait for a slow member (minutes)",
          10,
          "Before each discussion. The group then goes on, and the slow member finishes alone and is paid.",
        ),
      })
      .prefault({})
      .meta({ title: "Dropouts" }),
    recruit: z
      .strictObject({
        source: z
          .enum(["open", "prolific", "sona", "lab"])
          .default("open")
          .meta({
            title: "Participants come from",
            labels: { open: "An open link", sona: "SONA", lab: "Lab seats" },
          }),
        places: whole("Places", 200, 1, limits.studyPlaces),
        spendingCap: z.number().positive().optional().meta({
          title: "Spending cap on the model ($)",
          description: "Once it is reached, no new group forms and no model is called.",
        }),
        currency: wording(20)
          .optional()
          .meta({
            title: "Currency",
            description: "Such as GBP or USD. People see it beside their bonus.",
            ...from("prolific", "sona", "lab"),
          }),
        waitPayPerHour: z
          .number()
          .min(0)
          .max(1_000)
          .default(6)
          .meta({
            title: "Pay for waiting, an hour",
            description: "In your Prolific currency.",
            ...from("prolific"),
          }),
        creditUrl: z
          .url({ protocol: /^https?$/ })
          .optional()
          .meta({ title: "SONA's client-side completion URL", widget: "wide", ...from("sona") }),
        codes: z
          .strictObject({
            completed: code("Completed"),
            noConsent: code("No consent"),
            screenedOut: code("Screened out"),
            failedCheck: codeText.default("").meta({
              sparse: true,
              title: "Failed a comprehension check",
              description: "If empty, they are asked to return their submission.",
            }),
            noGroup: code("No group"),
            removed: code(
              "Removed",
              "If empty, they get no code, and on Prolific are asked to return their submission.",
            ),
          })
          .prefault({})
          .meta({ title: "Completion codes" }),
      })
      .prefault({})
      .meta({ title: "Recruitment" }),
    analysis: analysisSchema.optional(),
    personas: z.array(wording(2_000, 1)).max(100).default([]).meta({
      sparse: true,
      title: "Personas for simulated people",
      widget: "texts",
      description:
        "In a rehearsal in which a model plays the people, each takes one in turn. If empty, five plain characters are used.",
    }),
  });

export type Design = z.infer<ReturnType<typeof designSchemaFor>>;
export type Condition = Design["conditions"][number];
