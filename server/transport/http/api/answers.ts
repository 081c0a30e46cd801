// How an action's value becomes an answer, where it is not simply that value.

import { fail } from "@/core/basics/outcome";
import { chosenOptions, decisionCounts } from "@/core/room/board";
import { replayLog } from "@/core/room/reduce";
import type { ValueOf } from "@/server/actions";
import type { JsonSchema } from "@/server/actions/json-schemas";
import { languageOf } from "@/server/platform/language";
import { type Input, madeAs, Refused } from "./route";
import * as schemas from "./schemas";

export const done = madeAs(schemas.done, () => ({}));

/** The study that the path names, as it stands after the action. */
export const theStudy = madeAs(schemas.study, (_: unknown, { study }, ask) =>
  ask("summariseStudy", { study: String(study) }),
);

export const newStudy = madeAs(schemas.study, (study: string, _, ask) =>
  ask("summariseStudy", { study }),
);

export const theDesign = madeAs(schemas.design, (_: unknown, { study }, ask) =>
  ask("readDesign", { study: String(study) }),
);

export const preflight = madeAs(schemas.preflight, ({ notes }: ValueOf<"checkStudy">) => ({
  ready: true as const,
  notes,
}));

export const monitor = madeAs(
  schemas.monitor,
  ({ overview, people, conversations }: ValueOf<"readMonitor">) => ({
    ...overview,
    people,
    rooms: overview.tiles,
    callingForHelp: conversations.map(({ person }) => person),
  }),
);

function discussionOf({ initial, invite, edits, ...detail }: ValueOf<"readDiscussion">) {
  const room = replayLog(initial.events);
  return {
    ...detail,
    question: room.setup.question,
    status: room.status,
    link: (edits && invite) || null,
    people: room.people.length,
    posts: room.posts.length,
    decision: chosenOptions(room).map(({ label }) => label ?? null),
    decisionCounts: decisionCounts(room) ?? null,
  };
}

export const discussion = madeAs(schemas.discussion, discussionOf);

export const newDiscussion = madeAs(schemas.discussion, async (discussion: string, _, ask) =>
  discussionOf(await ask("readDiscussion", { discussion })),
);

/** A room's refusal is part of the action's value, since a socket passes it on as it is. */
export const receipt = madeAs(schemas.receipt, (receipt: ValueOf<"commandDiscussion">) => {
  if (receipt.ok) return receipt;
  const { refusal } = receipt;
  if (refusal === "unavailable")
    throw new Refused(fail("The server cannot save right now. Try again.", refusal));
  throw new Refused(fail(languageOf("en").ui(`refusal.${refusal}`), "conflict"));
});

export const facilitator = madeAs(
  schemas.facilitator,
  ({ editable }: ValueOf<"readFacilitator">, { from }) => ({ ...editable, ref: String(from) }),
);

export const newFacilitator = madeAs(schemas.facilitator, async (ref: string, _, ask) => ({
  ...(await ask("readFacilitator", { from: ref })).editable,
  ref,
}));

export const newComparison = madeAs(schemas.comparison, (comparison: string, _, ask) =>
  ask("readComparison", { comparison }),
);

export const tables = madeAs(schemas.tables, (items: ValueOf<"listTables">) => ({ items }));

const format = (type: string, schema: JsonSchema): [string, JsonSchema] => [type, schema];

export const table = {
  formats: {
    json: format("application/json", { type: "array", items: { type: "object" } }),
    csv: format("text/csv; charset=utf-8", { type: "string" }),
  },
  from: (body: ReadableStream, { table, format = "json" }: Input) => ({
    name: `${table}.${format}`,
    body,
  }),
};

export const dataset = {
  formats: { zip: format("application/zip", {}) },
  from: (body: ReadableStream, { dataset }: Input) => ({ name: `milliner-${dataset}.zip`, body }),
};

export const report = {
  formats: { html: format("text/html; charset=utf-8", { type: "string" }) },
  from: (html: string, { study }: Input) => ({
    name: `milliner-${study}.html`,
    body: new Blob([html]).stream(),
  }),
};

export const draft = {
  formats: { md: format("text/markdown; charset=utf-8", { type: "string" }) },
  from: (text: string, { document }: Input) => ({
    name: `${document}.md`,
    body: new Blob([text]).stream(),
  }),
};

export const exclusion = madeAs(schemas.exclusion, (number: number) => ({ number }));

export const sampleSize = madeAs(
  schemas.sampleSize,
  (size: ValueOf<"readSampleSize">) => size ?? { sentence: "This design compares no conditions." },
);
