import { faults } from "@/core/room/faults";
import { timed, turnText, unescaped, within } from "./discussion";

export const turns = within(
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
      // The server's own words about a failure may hold addresses.
      ({ it }) => (it.fault ? faults[it.fault] : it.detail),
    ],
    ["fault", "string", "The cause of failure as a code, such as timeout", ({ it }) => it.fault],
    ["hat", "string", "The agent of its draft", ({ it }) => it.agent],
    ["move", "note", "The move of its draft", ({ it }) => it.move],
    [
      "post_id",
      "integer",
      "Its post. With an outcome other than posted, the owed post that covered for it",
      ({ it }) => it.postSeq,
    ],
    ["draft", "note", "What it would have said", turnText((it) => it.draft)],
    ["reasoning", "note", "The model's private reasoning", turnText((it) => it.reasoning)],
    [
      "reading",
      "note",
      "How the model understood the discussion: who stood where, and what was open",
      turnText((it) => it.reading),
    ],
    [
      "replies",
      "note",
      "Each reply of the model, after its agent's id, with escapes undone",
      turnText((it) =>
        it.calls
          .map(({ agent, reply }) => `${agent ? `${agent}: ` : ""}${unescaped(reply)}`)
          .join("\n\n"),
      ),
    ],
    ["calls", "integer", "Calls to the model", ({ it }) => it.calls.length],
    ["prompt_tokens", "integer", "Tokens sent", ({ it }) => it.promptTokens],
    ["completion_tokens", "integer", "Tokens received", ({ it }) => it.completionTokens],
    [
      "cost_usd",
      "number",
      "Their cost. Empty if the model had no prices",
      ({ d, it }) => (d.scope.unpriced.has(it.model ?? "") ? undefined : it.costUsd),
    ],
    ["latency_ms", "integer", "How long the turn took", ({ it }) => it.latencyMs],
  ],
);
