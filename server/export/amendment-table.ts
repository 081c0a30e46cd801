import type { Scope } from "@/server/analysis/scope";
import { table } from "./table";

export const amendments = table(
  "amendments",
  "One row a change to the design after launch. design.json has the last wording.",
  ["number"],
  (scope: Scope) => scope.amendments,
  [
    ["number", "integer", "Its place in order", (it) => it.number],
    [
      "made_utc",
      "datetime",
      "When it was made. Whoever came to the step earlier saw the old value",
      (it) => Number(it.at),
    ],
    ["field", "string", "Where it is in design.json, counting items from 1", (it) => it.field],
    ["before", "design", "The old value", (it) => it.before],
    ["after", "design", "The new value", (it) => it.after],
    ["reason", "design", "Why it was made", (it) => it.reason],
    ["design_hash", "string", "The design's hash from then on", (it) => it.hashAfter],
  ],
);
