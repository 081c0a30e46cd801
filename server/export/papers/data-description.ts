import { withoutQuotes } from "@/core/study/analysis/outcomes";
import { questionsIn } from "@/core/study/analysis/scales";
import { textsIn } from "@/core/study/design-texts";
import { quotesIn } from "@/core/study/quotes";
import { bullets, cell, markdownTable } from "@/server/export/markdown";
import { isProgram } from "@/server/models/endpoints";
import { designFacts } from "./design-facts";
import { type Drafted, provenance } from "./preregistration";

const identifiers = {
  open: "No outside id is collected.",
  prolific:
    "Each person's Prolific id and submission id, which are needed to pay them. Prolific's demographics are held only if a researcher uploads them.",
  sona: "Each person's SONA survey code, which is needed to credit them.",
  lab: "Each person's seat code, and whatever the roster holds, such as a name or a student id.",
};

/** Those of the design's texts whose field ends this way, and that quote people's answers. */
function quotesAnswers({ design }: Drafted, fields: string[], kinds: string[]): boolean {
  return textsIn(design).some(
    ([path, text]) =>
      fields.includes(path.at(-1) as string) &&
      quotesIn(text).some(({ kind }) => kinds.includes(kind)),
  );
}

function recipients(study: Drafted, hosts: Map<string, string>): string[] {
  const models = [...study.treatments].flatMap(([name, { model, writer }]) =>
    [model, writer].flatMap((each) => {
      if (!each) return [];
      const to = isProgram(each)
        ? `the researchers' own program, “${each.name}”`
        : `the model ${each.name}, at ${hosts.get(each.endpoint) ?? "a server that is no longer connected"}`;
      const sent =
        each === model ? "posts and options, as typed," : "the answers that its prompts quote";
      return `In “${name}”, ${sent} are sent to ${to}.`;
    }),
  );
  return [
    ...(models.length > 0
      ? [
          ...new Set(models),
          "Outside ids are never sent to a model. A provider is asked not to store the calls, but its own terms apply. [Give them.]",
        ]
      : ["No condition sends anything to a language model while the study runs."]),
    ...(quotesAnswers(study, ["facilitatorBrief"], ["group", "answer"])
      ? ["The facilitator's brief quotes survey answers, so its model is sent those too."]
      : []),
    "Afterwards, a researcher may have a model code the posts, compare ballots or suggest masks, which sends it those texts. [Say whether you will.]",
    ...(study.design.recruit.source === "prolific"
      ? ["If the study is connected to Prolific, that is sent submission ids and bonuses."]
      : []),
  ];
}

/** For an ethics board. `hosts` gives each connected model's server, by its endpoint's id. */
export function dataDescription(study: Drafted, hosts: Map<string, string>): string {
  const { design } = study;
  const asked = questionsIn(design).map(({ page, question: { title, type, rows, required } }) => [
    withoutQuotes(page.title),
    [withoutQuotes(title), ...rows.map((row) => `“${row}”`)].join(" "),
    type === "text"
      ? "Free text"
      : type === "number"
        ? "A number"
        : type === "task"
          ? "The task's answer"
          : "Fixed choices",
    required ? "Yes" : "No",
  ]);
  const quoted = (text: string): string =>
    text ? text.replaceAll("<", "\\<").replace(/^/gm, "> ") : "[None has been written.]";
  return `# Data description: ${cell(design.title)}

${provenance(study)}

## What people do

${designFacts(study)}

## Pay and risks

${bullets([
  "[Say what people are paid or credited for taking part.]",
  design.recruit.source === "prolific" &&
    `Time spent waiting for others is paid at ${design.recruit.waitPayPerHour} ${design.recruit.currency ?? "[currency]"} an hour.`,
  "People read what strangers write. Anyone can report a post or call the researchers, who can hide a post and remove its author. [Say who will be watching, and add the risks of your topic.]",
])}

## What is collected

${bullets([
  "Every post, option, reason, reaction and vote, with its time.",
  !design.skipBallot && "After each discussion, a private ballot on what the group decided.",
  "When each person had the study open, and any message that they send to the researchers.",
  identifiers[design.recruit.source],
  design.lobby.ownNames && "The name that each person gives, which their group and the host see.",
  "A cookie, which proves for 30 days that a seat is theirs. Network addresses are kept only as a hash, to count attempts to enter a code.",
])}

${asked.length > 0 ? markdownTable(["Page", "Question", "Answer", "Required"], asked) : "The design has no survey questions."}

## Who sees it

${bullets([
  `A person's own group sees their posts, options and votes, under ${design.lobby.ownNames ? "their own name" : "an animal name"}.`,
  quotesAnswers(study, ["text", "title", "material"], ["group"]) &&
    "Some pages show people their group's survey answers.",
  "The study's researchers, and the server's admins, read posts as they were typed. Only those who may edit the study see outside ids.",
  ...recipients(study, hosts),
])}

## Storage

${bullets([
  "The data is kept on the researchers' own server. [Say where that is, who runs it, and whether its disk is encrypted.]",
  "Outside ids are stored apart from the research data. Backups hold both, and Milliner does not encrypt them. Automatic backups are deleted after 30 days.",
  "Deleting the study deletes its data. [Say how long you will keep it.]",
])}

## What may be published

${bullets([
  "Posts, answers and measures, under random ids and animal names, with no outside id. [Say where, and under which licence.]",
  "E-mail and street addresses, links, phone numbers, and known ids and names are masked. Patterns cannot catch everything, so a researcher can read and mask all the free text first. [Say who will.]",
  "Nothing that was written by someone who is screened out, or who fails a check before joining a group.",
])}

## Withdrawal

A person can withdraw at any time, also afterwards from their personal link. Their posts, answers, votes and outside ids are then erased, and again if an older backup is restored. The times of their posts remain under a random id. If they are owed pay, their outside id is kept until it is paid. A dataset that has already been downloaded cannot be reached.

## Consent text

${quoted(design.consent)}

## Debrief

${quoted(design.debrief)}
`;
}
