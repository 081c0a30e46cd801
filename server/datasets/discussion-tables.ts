import { isStaff, type RoomEvent } from "@/core/events";
import { nameOf, type Post, speakerOf } from "@/core/state";
import { engineOf } from "../facilitators/treatment";
import { type Facts, isFromAi, outagesDuring } from "./facts";
import { unescaped } from "./masks";
import { causeOf, phaseAt, wordsIn } from "./measures";
import type { Held, Scope } from "./scope";
import { type AnyTable, type Column, table } from "./table";

export interface Discussion extends Held {
  scope: Scope;
  facts(): Facts;
}

export const roles = {
  person: "participant",
  facilitator: "facilitator",
  announcement: "researcher",
} as const;

/** An account's id never leaves the server. */
export const actorId = (by: string): string => (isStaff(by) ? "researcher" : by);

export function elapsedSec({ room }: Held, at: number): number | undefined {
  return room.startedAt ? (at - room.startedAt) / 1000 : undefined;
}

export function withheld({ unreviewed }: Held, post: Post): string | undefined {
  return unreviewed.has(post.seq) ? "review" : post.text === undefined ? "erased" : post.withheld;
}

export function textOf({ unreviewed }: Held, post: Post): string | undefined {
  return unreviewed.has(post.seq) ? undefined : post.text;
}

type In<T> = { d: Discussion; it: T };

function within<T>(
  name: string,
  about: string,
  key: string[],
  items: (d: Discussion) => T[],
  columns: Column<In<T>>[],
): AnyTable<Discussion> {
  const discussion: Column<In<T>> = ["discussion_id", "string", "The discussion", ({ d }) => d.id];
  return table(
    name,
    about,
    ["discussion_id", ...key],
    (d: Discussion) => items(d).map((it) => ({ d, it })),
    [discussion, ...columns],
  );
}

const timed: Column<In<{ at: number }>>[] = [
  ["time_utc", "datetime", "When, by the server's clock", ({ it }) => it.at],
  [
    "elapsed_sec",
    "number",
    "Seconds since the discussion started, pauses included",
    ({ d, it }) => elapsedSec(d, it.at),
  ],
];
const eventId: Column<In<RoomEvent>> = [
  "event_id",
  "integer",
  "Its number in the discussion's log",
  ({ it }) => it.seq,
];

const eventsOf =
  <Type extends RoomEvent["type"]>(type: Type) =>
  (d: Discussion) =>
    d.events.filter((event) => event.type === type) as (RoomEvent & { type: Type })[];

const fact = (
  name: string,
  type: "integer" | "number" | "boolean",
  about: string,
  of: (facts: Facts) => number | boolean | undefined,
): Column<In<Facts>> => [name, type, about, ({ it }) => of(it)];

const discussions = within(
  "discussions",
  "One row a discussion, with its treatment and its measures.",
  [],
  (d) => [d.facts()],
  [
    ["group_id", "string", "The group that held it", ({ d }) => d.groupId ?? d.id],
    ["round", "integer", "The group's round, from 1", ({ d }) => d.round],
    ["topic", "text", "The question discussed", ({ d }) => d.room.setup.question],
    [
      "facilitator",
      "string",
      "The preset, or a saved facilitator as name@version",
      ({ d }) => d.treatment.name,
    ],
    ["condition", "string", "The study's condition", ({ d }) => d.condition],
    [
      "engine",
      "string",
      "What was meant to write its posts: model, rules, script or silent",
      ({ d }) => engineOf(d.treatment),
    ],
    ["model", "string", "The model's name", ({ d }) => d.treatment.model?.name],
    [
      "settings_hash",
      "string",
      "The key of its prompts and settings in facilitators.json",
      ({ d }) => d.treatmentHash,
    ],
    ["board", "boolean", "Whether it had the board of options", ({ d }) => d.room.setup.board],
    [
      "started_utc",
      "datetime",
      "When it started. Empty if it never did",
      ({ d }) => d.room.startedAt || undefined,
    ],
    [
      "duration_sec",
      "number",
      "How long it ran. Empty if it had not ended",
      ({ d }) => d.room.closed && elapsedSec(d, d.room.closed.at),
    ],
    [
      "close_reason",
      "string",
      "time, finished (by the group), ended (by a researcher) or dropout",
      ({ d }) => d.room.closed?.reason,
    ],
    [
      "decision",
      "text",
      "The options ratified on the board, separated by |",
      ({ d }) =>
        d.room.options
          .filter(({ id }) => d.room.decision?.options.includes(id))
          .map(({ label }) => label)
          .join(" | "),
    ],
    fact("decided_sec", "number", "Seconds until the ratified decision", (f) => f.decidedSec),
    fact("ballots", "integer", "Closing ballots returned", (f) => f.ballots?.returned ?? 0),
    fact(
      "ballots_yes",
      "integer",
      "Ballots that say the group decided",
      (f) => f.ballots?.yes ?? 0,
    ),
    fact(
      "consensus",
      "boolean",
      "Whether every ballot returned says so. Empty if none was",
      (f) => f.consensus,
    ),
    fact("people_posts", "integer", "Posts by people", (f) => f.peoplePosts),
    fact("people_words", "integer", "Their words", (f) => f.peopleWords),
    fact(
      "facilitator_posts",
      "integer",
      "The facilitator's posts that the group saw",
      (f) => f.ownPosts,
    ),
    fact("facilitator_words", "integer", "Their words", (f) => f.ownWords),
    fact("gini", "number", "Inequality of people's post counts, from 0", (f) => f.gini),
    fact(
      "gini_before",
      "number",
      "Its mean over the 2 minutes before each facilitator post other than an opening, a closing or an answer",
      (f) => f.giniBefore,
    ),
    fact(
      "gini_after",
      "number",
      "Its mean over the 2 minutes after the same posts",
      (f) => f.giniAfter,
    ),
    fact("questions", "integer", "Posts that addressed an agent", (f) => f.questions),
    fact("answered", "integer", "Those that got an answer", (f) => f.answered),
    fact("answer_sec", "number", "Mean seconds to an answer", (f) => f.answerSec),
    fact(
      "chosen_from_ai",
      "number",
      "The share of the ratified options that the facilitator raised",
      (f) => f.chosenFromAi,
    ),
    fact(
      "backing_before",
      "number",
      "Mean net backers that an option gained in the minute before the facilitator raised or named it",
      (f) => f.backingBefore,
    ),
    fact("backing_after", "number", "The same in the minute after", (f) => f.backingAfter),
    fact("model_calls", "integer", "Calls to the model", (f) => f.calls),
    fact(
      "cost_usd",
      "number",
      "Their cost at the prices set, with no discount for caching",
      (f) => f.costUsd,
    ),
    fact("failed_turns", "integer", "Turns in which the model failed", (f) => f.failures.length),
    fact(
      "covered_outage_posts",
      "integer",
      "Owed posts written without the model because it failed",
      (f) => f.coveredOutages,
    ),
    fact(
      "covered_owed_posts",
      "integer",
      "Owed posts written without the model because it passed or was gated",
      (f) => f.coveredOwed,
    ),
    fact("control_changes", "integer", "Changes to the AI's controls", (f) => f.controlChanges),
    fact("interventions", "integer", "Events that a researcher caused", (f) => f.interventions),
    fact(
      "dropouts",
      "integer",
      "People who had left or been removed by the end",
      (f) => f.dropouts,
    ),
    fact(
      "outage_sec",
      "number",
      "Seconds for which the server or its database was down",
      (f) => f.outageSec,
    ),
  ],
);

export const posts = within("posts", "One row a post.", ["post_id"], (d) => d.room.posts, [
  ["post_id", "integer", "Its number in the discussion's log", ({ it }) => it.seq],
  ...timed,
  [
    "participant_id",
    "string",
    "Its author, if a participant",
    ({ it }) => (it.kind === "person" ? it.by : undefined),
  ],
  [
    "speaker",
    "string",
    "The name shown",
    ({ d, it }) => nameOf(d.room, speakerOf(it)) ?? "Researcher",
  ],
  ["role", "string", "participant, facilitator or researcher", ({ it }) => roles[it.kind]],
  [
    "hat",
    "string",
    "The hat or other agent behind a facilitator's post",
    ({ it }) => it.voice?.agent,
  ],
  [
    "engine",
    "string",
    "What wrote a facilitator's post: model, rules, script or human",
    ({ it }) => it.voice?.engine,
  ],
  ["trigger", "string", "What prompted it", ({ it }) => it.cause?.trigger],
  ["move", "text", "What it set out to do, in its own engine's word", ({ it }) => it.cause?.move],
  ["phase", "string", "divergent or convergent", ({ d, it }) => phaseAt(d.room, it.seq)],
  ["reply_to", "integer", "The post that it replies to", ({ it }) => it.replyTo],
  [
    "addressed",
    "string",
    "The participants and agents that it speaks to, separated by spaces",
    ({ it }) => it.to?.join(" "),
  ],
  [
    "withheld",
    "string",
    "hidden (by a researcher), held or declined (never shown), erased, or review (text left out until cleared)",
    ({ d, it }) => withheld(d, it),
  ],
  [
    "words",
    "integer",
    "Its words before masking, by Unicode's word boundaries",
    ({ it }) => wordsIn(it),
  ],
  [
    "text",
    "text",
    "What it says. A leading ' guards text that a spreadsheet would run",
    ({ d, it }) => textOf(d, it),
  ],
]);

const reactions = within(
  "reactions",
  "One row each time a reaction was given or taken back.",
  ["event_id"],
  eventsOf("reacted"),
  [
    eventId,
    ...timed,
    ["post_id", "integer", "The post reacted to", ({ it }) => it.post],
    ["actor", "string", "A participant's id, or an agent", ({ it }) => it.agent ?? it.by],
    ["emoji", "string", "The reaction", ({ it }) => it.emoji],
    ["given", "boolean", "False if it was taken back", ({ it }) => it.on],
  ],
);

const options = within(
  "options",
  "One row an option on the board.",
  ["option_id"],
  (d) => d.room.options,
  [
    ["option_id", "integer", "Its number in the discussion's log", ({ it }) => it.id],
    ...timed,
    [
      "label",
      "text",
      "Its wording",
      ({ d, it }) => (d.unreviewed.has(it.post ?? 0) ? undefined : it.label),
    ],
    ["origin", "string", "person or ai", ({ it }) => it.origin],
    ["raised_by", "string", "A participant's id, or an agent", ({ it }) => actorId(it.raisedBy)],
    ["post_id", "integer", "The post that first raised it", ({ it }) => it.post],
    ["merged_into", "integer", "The option that it duplicated", ({ it }) => it.mergedInto],
    [
      "chosen",
      "boolean",
      "Whether it is part of the ratified decision",
      ({ d, it }) => d.room.decision?.options.includes(it.id) ?? false,
    ],
  ],
);

const stances = within(
  "stances",
  "One row each time someone took or changed a stance.",
  ["event_id"],
  eventsOf("stance-set"),
  [
    eventId,
    ...timed,
    ["option_id", "integer", "The option", ({ it }) => it.option],
    ["participant_id", "string", "Who took it", ({ it }) => it.by],
    ["stance", "string", "back, object or none", ({ it }) => it.stance],
    ["reason", "text", "The reason that they gave", ({ it }) => it.text],
  ],
);

const turns = within(
  "facilitator_turns",
  "One row a turn of the facilitator, whether or not it spoke.",
  ["turn"],
  (d) => d.turns,
  [
    ["turn", "integer", "Its number in the discussion", ({ it }) => it.number],
    ...timed,
    ["trigger", "string", "What started it", ({ it }) => it.trigger],
    ["seen_event_id", "integer", "The last event that it saw", ({ it }) => it.seenSeq],
    [
      "settings_hash",
      "string",
      "The key of its settings in facilitators.json",
      ({ it }) => it.settingsHash,
    ],
    ["engine", "string", "The first-choice engine", ({ it }) => it.engine],
    ["model", "string", "The model that was called", ({ it }) => it.model],
    ["outcome", "string", "posted, silent, gated, stale or failed", ({ it }) => it.outcome],
    [
      "detail",
      "string",
      "The rule that stopped it, or the cause of failure",
      ({ it }) => causeOf(it),
    ],
    ["hat", "string", "The agent of its draft", ({ it }) => it.agent],
    ["move", "text", "The move of its draft", ({ it }) => it.move],
    [
      "post_id",
      "integer",
      "Its post. With an outcome other than posted, the owed post that covered for it",
      ({ it }) => it.postSeq,
    ],
    ["draft", "text", "What it would have said", ({ it }) => it.draft],
    ["reasoning", "text", "The model's private reasoning", ({ it }) => it.reasoning],
    [
      "replies",
      "text",
      "Each reply of the model, after its agent's id, with escapes undone",
      ({ it }) =>
        it.calls
          .map(({ agent, reply }) => `${agent ? `${agent}: ` : ""}${unescaped(reply)}`)
          .join("\n\n"),
    ],
    ["calls", "integer", "Calls to the model", ({ it }) => it.calls.length],
    ["prompt_tokens", "integer", "Tokens sent", ({ it }) => it.promptTokens],
    ["completion_tokens", "integer", "Tokens received", ({ it }) => it.completionTokens],
    ["cost_usd", "number", "Their cost", ({ it }) => it.costUsd],
    ["latency_ms", "integer", "How long the turn took", ({ it }) => it.latencyMs],
  ],
);

function detailsOf({
  seq: _seq,
  at: _at,
  by: _by,
  type: _type,
  text: _text,
  commandId: _id,
  ...rest
}: RoomEvent): string {
  // The question is free text, and stands, masked, in the discussions table.
  return JSON.stringify(rest, (key, value) =>
    key === "question" || key === "move"
      ? undefined
      : typeof value === "string"
        ? actorId(value)
        : value,
  );
}

const events = within(
  "events",
  "Each discussion's whole log, without its free text.",
  ["event_id"],
  (d) => d.events,
  [
    eventId,
    ...timed,
    ["type", "string", "What happened", ({ it }) => it.type],
    [
      "actor",
      "string",
      "A participant's id, researcher, clock or facilitator",
      ({ it }) => actorId(it.by),
    ],
    ["data", "string", "The event's other fields, as JSON", ({ it }) => detailsOf(it)],
  ],
);

const ideas = within(
  "ideas",
  "Ideas found in the posts afterwards, in the same way for every condition.",
  ["idea_id"],
  (d) => d.ideas,
  [
    ["idea_id", "string", "The idea", ({ it }) => it.id],
    ["post_id", "integer", "The post that first raised it", ({ it }) => it.postSeq],
    [
      "label",
      "text",
      "Its wording",
      ({ d, it }) => (d.unreviewed.has(it.postSeq) ? undefined : it.label),
    ],
    [
      "origin",
      "string",
      "person or ai",
      ({ d, it }) => (isFromAi(d, it.postSeq) ? "ai" : "person"),
    ],
    ["top", "boolean", "Whether it is among those that the group chose", ({ it }) => it.top],
    [
      "labelled_by",
      "string",
      "model, or researcher if one added or corrected it",
      ({ it }) => it.source,
    ],
  ],
);

const outages = within(
  "outages",
  "Each time that the server or its database was down during a discussion.",
  ["time_utc"],
  (d) => outagesDuring(d, d.scope.outages).map(({ from, to }) => ({ at: from, to })),
  [
    ...timed,
    [
      "duration_sec",
      "number",
      "How long it lasted, to within a few seconds",
      ({ it }) => (it.to - it.at) / 1000,
    ],
  ],
);

export const discussionTables = [
  discussions,
  posts,
  reactions,
  options,
  stances,
  turns,
  events,
  ideas,
  outages,
];
