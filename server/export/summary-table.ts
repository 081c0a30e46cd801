import { chosenOptions } from "@/core/room/board";
import { gap, publishedText } from "@/core/room/words";
import type { Facts } from "@/server/analysis/facts";
import { engineOf } from "@/server/facilitation/treatment";
import { type DiscussionItem, elapsedSec, within } from "./discussion";
import type { Column } from "./table";

const fact = (
  name: string,
  type: "integer" | "number" | "boolean",
  about: string,
  of: (facts: Facts) => number | boolean | undefined,
): Column<DiscussionItem<Facts>> => [name, type, about, ({ it }) => of(it)];

export const discussions = within(
  "discussions",
  "One row a discussion, with its treatment and its measures.",
  [],
  (d) => [d.facts()],
  [
    ["group_id", "string", "The group that held it", ({ d }) => d.groupId ?? d.id],
    ["round", "integer", "The group's round, from 1", ({ d }) => d.round],
    [
      "topic",
      "design",
      "The question discussed",
      ({ d }) => d.task?.question ?? d.room.setup.question,
    ],
    [
      "facilitator",
      "design",
      "The preset, or a saved facilitator as name@version",
      ({ d }) => d.treatment.name,
    ],
    ["condition", "design", "The study's condition", ({ d }) => d.condition],
    [
      "engine",
      "string",
      "What was meant to write its posts: model, rules, script or silent",
      ({ d }) => engineOf(d.treatment),
    ],
    ["milliner_version", "string", "The release of Milliner that ran it", ({ d }) => d.version],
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
      "How long it ran, pauses included. Empty if it had not ended",
      ({ d }) => d.room.closed && elapsedSec(d, d.room.closed.at),
    ],
    [
      "paused_sec",
      "number",
      "How much of that it was paused for",
      ({ d, it }) => d.room.closed && it.pausedSec,
    ],
    [
      "close_reason",
      "string",
      "time, finished (by the group), ended (by a researcher) or dropout",
      ({ d }) => d.room.closed?.reason,
    ],
    [
      "decision",
      "option",
      "The options ratified on the board, separated by |. A ranking begins with its best",
      ({ d }) =>
        chosenOptions(d.room)
          .map((option) => publishedText(d.room, option.labelSeq) ?? gap)
          .join(" | "),
    ],
    fact(
      "decision_score",
      "number",
      "The score, from 0 to 1, of what was ratified or else of what every ballot names. Empty with no key or no decision",
      (f) => f.scored?.score,
    ),
    [
      "decision_score_from",
      "string",
      "board or ballots: which of the two was scored",
      ({ d, it }) => it.scored && (d.room.decision ? "board" : "ballots"),
    ],
    fact(
      "decision_rank_distance",
      "integer",
      "For a ranking, by how many places its items are off the key, in all",
      (f) => f.scored?.distance,
    ),
    fact(
      "decided_sec",
      "number",
      "Seconds until the ratified decision, without pauses",
      (f) => f.decidedSec,
    ),
    fact("ballots", "integer", "Closing ballots returned", (f) => f.ballots?.returned ?? 0),
    fact(
      "ballots_yes",
      "integer",
      "Ballots that say the group decided",
      (f) => f.ballots?.yes ?? 0,
    ),
    fact(
      "all_said_decided",
      "boolean",
      "Whether every ballot returned says so, whatever it names. Empty if none was, or if one was withdrawn",
      (f) => f.allSaidDecided,
    ),
    fact(
      "consensus",
      "boolean",
      "Whether every ballot returned names the same decision. If empty, consensus_state says why",
      (f) => f.consensus,
    ),
    [
      "consensus_state",
      "string",
      "yes, no, unchecked (their words differ, and wait for a check), no-ballot, one-ballot or withdrawal",
      ({ it }) => it.consensusState,
    ],
    [
      "consensus_labelled_by",
      "string",
      "model or researcher, where ballots in different words were checked",
      ({ it }) => it.checkedBy,
    ],
    [
      "ballot_choices",
      "answer",
      "What each ballot says was decided, separated by |. They may differ",
      ({ it }) => it.ballots?.choices.join(" | "),
    ],
    fact(
      "withdrawn",
      "integer",
      "Its people who withdrew, then or later. Their posts count, but not their words or ballots",
      (f) => f.withdrawn,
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
    fact("answer_sec", "number", "Mean seconds to an answer, without pauses", (f) => f.answerSec),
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
    [
      "cost_usd",
      "number",
      "Their cost at the prices set. Empty if the model had none",
      ({ d, it }) => (d.scope.unpriced.has(d.treatment.model?.name ?? "") ? undefined : it.costUsd),
    ],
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
    [
      "controls_changed",
      "string",
      "The controls that the group changed, separated by spaces",
      ({ it }) => it.controlsChanged?.join(" "),
    ],
    fact(
      "codebook_applied",
      "boolean",
      "Whether it has been coded with the codebook in codes",
      (f) => f.citations !== undefined,
    ),
    fact(
      "ideas_coded",
      "boolean",
      "Whether its ideas have been listed. If not, they are missing",
      (f) => f.ideas !== undefined,
    ),
    fact(
      "interventions",
      "integer",
      "Events that a researcher caused while it ran, other than as its human facilitator",
      (f) => f.interventions,
    ),
    fact(
      "dropouts",
      "integer",
      "Members who had left or been removed by its end, in this round or before",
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
