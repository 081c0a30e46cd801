import { byKey } from "@/core/basics/collections";
import type { RoomState } from "@/core/room/state";
import { describeCell } from "@/core/study/cells";
import { endings } from "@/core/study/endings";
import { groupsOf } from "@/core/study/lifecycle/state";
import { totalWaitMs } from "@/core/study/lifecycle/time";
import { stepName } from "@/core/study/plan";
import type { Scope } from "@/server/analysis/scope";
import { excludedColumn } from "./analysis-tables";
import type { Exclusions } from "./answer-columns";
import { table } from "./table";

/** The scope, and what was learnt from reading its rooms. */
export interface PeopleSource {
  scope: Scope;
  pseudonyms: Map<string, string>;
  excluded: Exclusions;
  /** A discussion outside a study has no rows of its own for its people or its group. */
  invited?: RoomState;
}

interface ParticipantRow {
  id: string;
  groupId?: string | null;
  status: string;
  place?: number | null;
  reached?: string;
  arrivedAt?: number;
  endedAt?: number | null;
  waitedSec?: number;
}

function participantRows({
  scope: { id, study, participants, cutOff, outages },
  invited,
}: PeopleSource): ParticipantRow[] {
  if (!study)
    return (
      invited?.people.map(({ seat, attendance }) => ({
        id: seat,
        groupId: id,
        status: attendance,
      })) ?? []
    );
  const clocks = { ...study, now: Number(cutOff), serverOutages: outages };
  return participants.map((person) => ({
    ...person,
    reached: stepName(study.plan.steps[person.step]),
    waitedSec: totalWaitMs(clocks, person) / 1000,
  }));
}

const participants = table(
  "participants",
  "One row a person who arrived.",
  ["participant_id"],
  (source: PeopleSource) =>
    participantRows(source).map((it) => ({
      ...it,
      pseudonym: source.pseudonyms.get(it.id),
      excluded: source.excluded.get(it.id),
    })),
  [
    [
      "participant_id",
      "string",
      "A random id that means nothing outside this dataset",
      (it) => it.id,
    ],
    [
      "group_id",
      "string",
      "Their group, if they reached one. In a class, their last",
      (it) => it.groupId,
    ],
    ["pseudonym", "string", "The name that they went by", (it) => it.pseudonym],
    [
      "place",
      "integer",
      "Their place in the group, from 1, which is also the number of their private brief",
      (it) => (typeof it.place === "number" ? it.place + 1 : undefined),
    ],
    [
      "status",
      "string",
      `How it ended for them (${endings.join(", ")}), or active`,
      (it) => it.status,
    ],
    ["reached", "string", "The last step that they reached", (it) => it.reached],
    ["arrived_utc", "datetime", "When they arrived", (it) => it.arrivedAt],
    [
      "duration_sec",
      "number",
      "Seconds from then until it ended for them",
      (it) => it.endedAt && (Number(it.endedAt) - Number(it.arrivedAt)) / 1000,
    ],
    [
      "waited_sec",
      "number",
      "Seconds for which they waited with the page open, in the lobby or for a slow member",
      (it) => it.waitedSec,
    ],
    excludedColumn((it) => it.excluded),
  ],
);

interface GroupRow {
  id: string;
  size: number;
  number?: number;
  cell?: number;
  order?: string;
  status?: string;
  relaxed?: boolean;
  formedAt?: number;
  excluded?: string;
}

function groupRows({
  scope: { id, study, groups, participants: people },
  excluded,
  invited,
}: PeopleSource): GroupRow[] {
  if (!study) return [{ id, size: invited?.people.length ?? 0 }];
  const members = byKey(people.flatMap(groupsOf), (groupId) => groupId);
  return groups.map((group) => ({
    ...group,
    cell: group.cell + 1,
    order: describeCell(study.plan.cells[group.cell] ?? []),
    excluded: excluded.get(group.id),
    size: members.get(group.id)?.length ?? 0,
  }));
}

const groups = table("groups", "One row a group.", ["group_id"], groupRows, [
  ["group_id", "string", "The group", (it) => it.id],
  ["number", "integer", "Its place in the order of forming", (it) => it.number],
  ["cell", "integer", "Its cell in the design, from 1", (it) => it.cell],
  ["order", "design", "That cell's conditions and topics, round by round", (it) => it.order],
  [
    "size",
    "integer",
    "People in it at the start. In a class, all who were ever in it",
    (it) => it.size,
  ],
  ["status", "string", "active, finished, or failed through dropouts", (it) => it.status],
  [
    "unmixed",
    "boolean",
    "Whether it was formed after the rules on mixing were given up",
    (it) => it.relaxed,
  ],
  ["formed_utc", "datetime", "When it formed", (it) => it.formedAt],
  excludedColumn((it) => it.excluded),
]);

export const peopleTables = [participants, groups];

export const demographics = table(
  "demographics",
  "What a joined Prolific export says about each person. It may identify people.",
  ["participant_id", "field"],
  (rows: [string, string, string][]) => rows,
  [
    ["participant_id", "string", "The person", ([id]) => id],
    ["field", "string", "Prolific's column", ([, field]) => field],
    ["value", "demographic", "Its value", ([, , value]) => value],
  ],
);
