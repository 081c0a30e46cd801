import { chosenOptions, labelSeqAt } from "@/core/room/board";
import type { RoomEvent } from "@/core/room/events";
import { publishedText } from "@/core/room/words";
import { outagesDuring } from "@/server/analysis/facts";
import { phaseAt, wordsIn } from "@/server/analysis/measures";
import { codeCorrections, ideas, postCodes } from "./coding-tables";
import {
  actorId,
  type Discussion,
  type DiscussionItem,
  roles,
  speakerName,
  timed,
  withheld,
  within,
} from "./discussion";
import { discussions } from "./summary-table";
import type { Column } from "./table";
import { turns } from "./turns-table";

const eventId: Column<DiscussionItem<RoomEvent>> = [
  "event_id",
  "integer",
  "Its number in the discussion's log",
  ({ it }) => it.seq,
];

const eventsOf =
  <Type extends RoomEvent["type"]>(type: Type) =>
  (d: Discussion) =>
    d.events.filter((event) => event.type === type) as (RoomEvent & { type: Type })[];

export const posts = within("posts", "One row a post.", ["post_id"], (d) => d.room.posts, [
  ["post_id", "integer", "Its number in the discussion's log", ({ it }) => it.seq],
  ...timed,
  [
    "participant_id",
    "string",
    "Its author, if a participant",
    ({ it }) => (it.kind === "person" ? it.by : undefined),
  ],
  ["speaker", "design", "The name shown", ({ d, it }) => speakerName(d.room, it)],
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
  ["move", "note", "What it set out to do, in its own engine's word", ({ it }) => it.cause?.move],
  [
    "urgent",
    "boolean",
    "Whether it went out sooner than an ordinary post could have",
    ({ it }) => it.cause && Boolean(it.cause.urgent),
  ],
  ["phase", "string", "divergent or convergent", ({ d, it }) => phaseAt(d.room, it.seq)],
  [
    "go_round",
    "string",
    "The hat whose go-round a person's post answers",
    ({ it }) => it.goRound?.hat,
  ],
  [
    "go_round_option",
    "integer",
    "The option that such an answer is about",
    ({ it }) => it.goRound?.option,
  ],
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
    "hidden (by a researcher), review (may quote something hidden or erased), edited (an earlier wording, which its author replaced in Slack with a later post), held or declined (never shown), or erased (also for someone who was screened out). The first three have no text until a researcher clears them",
    ({ d, it }) => withheld(d, it),
  ],
  [
    "words",
    "integer",
    "Its words before masking, by Unicode's word boundaries",
    ({ it }) => (it.text === undefined ? undefined : wordsIn(it)),
  ],
  [
    "text",
    "post",
    "What it says. A leading ' guards text that a spreadsheet would run",
    ({ d, it }) => publishedText(d.room, it.seq),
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

export const options = within(
  "options",
  "One row an option on the board.",
  ["option_id"],
  (d) => d.room.options,
  [
    ["option_id", "integer", "Its number in the discussion's log", ({ it }) => it.id],
    ...timed,
    ["label", "option", "Its wording", ({ d, it }) => publishedText(d.room, it.labelSeq)],
    [
      "origin",
      "string",
      "person, ai, task for a fixed option, or elsewhere for one from another group",
      ({ it }) => it.origin,
    ],
    ["raised_by", "string", "A participant's id, or an agent", ({ it }) => actorId(it.raisedBy)],
    ["post_id", "integer", "The post that first raised it", ({ it }) => it.post],
    [
      "added_by",
      "string",
      "Who put it on the board: a participant's id, or facilitator",
      ({ it }) => actorId(it.addedBy),
    ],
    ["label_event_id", "integer", "Its last wording's row in labels", ({ it }) => it.labelSeq],
    ["removed", "boolean", "Whether it was taken off the board", ({ it }) => Boolean(it.removedBy)],
    ["merged_into", "integer", "The option that it duplicated", ({ it }) => it.mergedInto],
    [
      "chosen",
      "boolean",
      "Whether it is part of the decision on the board",
      ({ d, it }) => chosenOptions(d.room).includes(it),
    ],
  ],
);

const labels = within(
  "labels",
  "One row each wording that an option has had.",
  ["event_id"],
  (d) => d.events.filter(({ type }) => type === "option-added" || type === "option-renamed"),
  [
    eventId,
    ...timed,
    [
      "option_id",
      "integer",
      "The option",
      ({ it }) => (it.type === "option-renamed" ? it.option : it.seq),
    ],
    ["label", "option", "The wording", ({ d, it }) => publishedText(d.room, it.seq)],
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
    [
      "label_event_id",
      "integer",
      "The wording that it was taken on, as a row in labels",
      ({ d, it }) =>
        d.room.options
          .filter(({ id }) => id === it.option)
          .map((option) => labelSeqAt(option, it.seq))[0],
    ],
    ["stance", "string", "back, object or none", ({ it }) => it.stance],
    ["reason", "reason", "The reason that they gave", ({ d, it }) => publishedText(d.room, it.seq)],
  ],
);

const instructions = within(
  "instructions",
  "One row each time someone wrote a persona or an instruction for the AI. A change of controls in the events names its id.",
  ["event_id"],
  eventsOf("instruction-written"),
  [
    eventId,
    ...timed,
    ["actor", "string", "A participant's id, or researcher", ({ it }) => actorId(it.by)],
    ["text", "instruction", "What they wrote", ({ d, it }) => publishedText(d.room, it.seq)],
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
  // The fields left out below are free text, which other files hold in masked form.
  return JSON.stringify(rest, (key, value) =>
    ["question", "move", "agents"].includes(key)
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
      "A participant's id, researcher, clock, facilitator, or withdrawn for a vote that has been erased",
      ({ it }) => actorId(it.by),
    ],
    ["data", "string", "The event's other fields, as JSON", ({ it }) => detailsOf(it)],
  ],
);

const outages = within(
  "outages",
  "Each time that the server or its database was down during a discussion, or that a fault cut off any of its group.",
  ["time_utc"],
  (d) => outagesDuring(d, d.scope).map(({ from, to }) => ({ at: from, to })),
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
  labels,
  stances,
  instructions,
  turns,
  events,
  ideas,
  postCodes,
  codeCorrections,
  outages,
];
