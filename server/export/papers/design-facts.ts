import { type AnalysisPlan, exclusionsInWords } from "@/core/study/analysis/analysis-plan";
import { outcomesOf, withoutQuotes } from "@/core/study/analysis/outcomes";
import { questionsIn, scalesOf } from "@/core/study/analysis/scales";
import { tasksIn } from "@/core/study/cells";
import { expectedMinutes } from "@/core/study/duration";
import { membersNeeded } from "@/core/study/group-size";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { stepName, stepsInUse } from "@/core/study/plan";
import type { Task } from "@/core/study/task";
import { fewestGroups } from "@/server/analysis/intervals";
import { differencesIn, ruleInWords } from "@/server/analysis/planning/differences";
import { describePower, sampleSizeFor } from "@/server/analysis/planning/power";
import { bullets, markdownTable } from "@/server/export/markdown";
import { presetOf, type Treatment } from "@/server/facilitation/treatment";
import type { Study } from "@/server/studies/study";

// What the preregistration and the methods both say, each as Markdown.

export interface Described extends Pick<Study, "design" | "plan"> {
  /** By condition. */
  treatments: Map<string, Treatment>;
  analysisPlan: AnalysisPlan;
  /** Every text of the researcher's passes through this, which masks it in a dataset. */
  own(text: string): string;
}

export const sources = {
  open: "an open link",
  prolific: "Prolific",
  sona: "SONA",
  lab: "seats in a lab",
};

function assignmentFacts({ design, plan }: Described): string[] {
  const { conditions, assignment, lobby } = design;
  const within = assignment.conditions === "within";
  const balanced = (order: string): string =>
    order === "fixed" ? "fixed" : "counterbalanced in a Williams design";
  return [
    conditions.length > 1 &&
      (within
        ? `Conditions vary within groups: each group has all ${conditions.length}, and their order is ${balanced(assignment.order)}.`
        : `Conditions vary between groups: each group has one of ${conditions.length}.`),
    `Rounds: ${plan.rounds}.${design.topics.length > 1 ? ` The order of topics is ${balanced(assignment.topicOrder)}.` : ""}`,
    pacingOf(design).by === "host"
      ? "A host starts everyone, and people are dealt into groups at random."
      : "Groups are formed in a lobby, from those who have waited longest.",
    plan.cells.length > 1 &&
      `Each new group goes to one of ${plan.cells.length} cells, drawn at random from those with the fewest groups that have not broken up (seed ${assignment.seed}).`,
    lobby.mix.length > 0 && `Groups are mixed on: ${lobby.mix.join(", ")}.`,
    lobby.match.length > 0 && `Groups are matched on: ${lobby.match.join(", ")}.`,
  ].filter((each) => typeof each === "string");
}

export function designFacts(study: Described): string {
  const { design, plan, own } = study;
  const { recruit, dropout, groupSize } = design;
  const steps = stepsInUse(plan).map(([, step]) => own(withoutQuotes(stepName(step))));
  const screening = questionsIn(design).flatMap(
    ({ question: { title, screenOut, correct, attention, key } }) => [
      ...(screenOut.length > 0
        ? [
            `People are screened out if they answer “${own(title)}” with: ${screenOut.map(own).join(", ")}.`,
          ]
        : []),
      ...(correct ? [`The study ends for anyone who fails the check “${own(title)}”.`] : []),
      ...(attention
        ? [
            `“${own(title)}” is an attention check, which is passed with: ${key.map(own).join(", ")}.`,
          ]
        : []),
    ],
  );
  return bullets([
    `People come through ${sources[recruit.source]}, and work by text in groups of ${groupSize}, for about ${expectedMinutes(design, plan)} minutes.`,
    ...assignmentFacts(study),
    ...screening,
    ...(pacingOf(design).by === "host"
      ? []
      : [
          `Someone who is away for ${dropout.graceSec} seconds has dropped out. A group goes on while ${membersNeeded(design)} remain.`,
        ]),
    `The steps, in order: ${steps.join("; ")}.`,
  ]);
}

function taskFacts({ question, options, answer, key, material, briefs }: Task): string {
  const facts = [
    options.length > 0
      ? `the options are ${options.join(", ")}`
      : "the group raises its own options",
    key.length > 0 && `the key is ${key.join(answer === "ranking" ? " > " : ", ")}`,
    material && "everyone reads shared material",
    briefs.length > 0 && `members are dealt ${briefs.length} private briefs`,
  ];
  return `For “${question}”, ${facts.filter(Boolean).join("; ")}.`;
}

export function conditionFacts({ design, treatments, own }: Described): string {
  const names = design.conditions.map(({ name }) => own(name));
  const rows = design.conditions.map((condition) => {
    const treatment = treatments.get(condition.name) as Treatment;
    return [
      own(condition.name),
      condition.skipDiscussion ? "No discussion" : presetOf(treatment).title,
      condition.skipDiscussion ? "" : condition.minutes,
      condition.skipDiscussion ? "" : ruleInWords(condition),
      (treatment.model ?? treatment.writer)?.name ?? "None",
      tasksIn(design, condition)
        .map(({ question }) => own(question))
        .join(" / "),
    ];
  });
  const facilitators = [...treatments.values()]
    .filter(({ preset }) => preset !== "none")
    .map((each) => `${presetOf(each).title}: ${presetOf(each).summary}`);
  const tasks = design.conditions.flatMap((each) =>
    tasksIn(design, each).map((task) => own(taskFacts(task))),
  );
  const differences = differencesIn(design, treatments).map(({ what, values }) =>
    [what, ...values].map(own),
  );
  return [
    markdownTable(
      ["Condition", "Facilitator", "Minutes", "Decision rule", "Model", "Questions"],
      rows,
    ),
    bullets([...new Set([...facilitators, ...tasks])]),
    ...(differences.length > 0
      ? [
          "A participant could notice these differences between the conditions:",
          markdownTable(["What", ...names], differences),
        ]
      : []),
  ].join("\n\n");
}

export function measureFacts(
  { design, analysisPlan: { primary }, own }: Described,
  outcomes = outcomesOf(design),
): string {
  const rows = outcomes.map(({ name, title, about, of, baseline }) => [
    name,
    name === primary?.name ? "Primary" : baseline ? "Baseline" : "Exploratory",
    own(title),
    `Each ${of}`,
    about,
  ]);
  const scales = scalesOf(design).map(({ name, items }) => {
    const worded = items.map((it) => `“${own(it.wording)}”${it.reversed ? " (reversed)" : ""}`);
    return `The scale ${name} is the mean of ${worded.join(", ")}, for anyone who answers at least half.`;
  });
  return [
    markdownTable(["Name", "Role", "Outcome", "Measured on", "Meaning"], rows),
    bullets(scales),
  ]
    .join("\n\n")
    .trim();
}

export function sampleFacts({ design, analysisPlan: plan }: Described): string {
  const size = sampleSizeFor(design, plan);
  const uncorrected =
    plan.contrasts.length > 1 ? " That is for each contrast by itself, before any correction." : "";
  return bullets([
    `Recruitment stops when ${design.recruit.places} places are taken. Someone who drops out or is screened out frees their place.`,
    size && describePower(size) + uncorrected,
    size &&
      `This takes ${plan.power.dropoutPercent}% of people to drop out, which would end ${Math.round(100 * size.broken)}% of groups.`,
  ]);
}

export function analysisFacts({ design, analysisPlan: plan, own }: Described): string {
  const { primary, contrasts, declared } = plan;
  const within = design.assignment.conditions === "within";
  const excluded = exclusionsInWords(plan);
  const { failedCheck: _, ...ofGroups } = plan.exclude;
  const touchesPrimary = primary?.of === "person" || Object.values(ofGroups).some(Boolean);
  const compared = contrasts.map((it) => `“${own(it.condition)}” against “${own(it.against)}”`);
  const pairing = within ? ", allowing for the groups that have both conditions" : "";
  return bullets([
    declared
      ? "The plan is part of the design, and is frozen at launch."
      : "The design declares no plan. What follows is Milliner's default, and was not declared.",
    primary && `Primary outcome: ${own(primary.title)}. ${primary.about}`,
    compared.length > 0 && `Contrasts: ${compared.join("; ")}.`,
    "The group is the unit: its members and rounds are averaged first. The primary comparison counts every group whose discussion began, in the condition that it was assigned.",
    excluded.length > 0
      ? `The plan excludes ${excluded.join("; and ")}. These apply to every other figure, ${touchesPrimary ? "and the primary comparison is repeated with them" : "and cannot change the primary outcome, which is measured on whole groups"}.`
      : "The plan excludes nobody.",
    `A rate has Wilson's 95% interval, and a difference of rates Newcombe's${pairing}. A mean has the t interval, and a difference of means ${within ? "the paired t interval, extended to groups that lack one condition" : "Welch's"}. An interval needs ${fewestGroups} groups in a condition, and is cut to the outcome's range.`,
    "The standardised effect is Cohen's h for rates, and Hedges' g of the groups' means otherwise.",
    compared.length > 1 &&
      `Each interval is 95% by itself. A primary difference is also checked against Bonferroni's correction for ${compared.length} contrasts.`,
    "Other outcomes are exploratory, and are not corrected for their number.",
    outcomesOf(design).some(({ of }) => of === "person") &&
      "The dataset's `analysis.R` also fits each outcome of people with a mixed model, which has a random intercept for each group.",
  ]);
}
