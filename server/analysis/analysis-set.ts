import { type ExclusionReason, type Sample, samples } from "@/core/contract/results";
import { type AnalysisPlan, analysisPlanOf } from "@/core/study/analysis/analysis-plan";
import { questionsIn } from "@/core/study/analysis/scales";
import { isTurnedAway } from "@/core/study/endings";
import { groupsOf } from "@/core/study/lifecycle/state";
import type { Database } from "@/server/platform/database/database";
import { roundLeft } from "./leavers";
import { readResponses } from "./responses";
import type { ParticipantRecord, Scope, StudyScope } from "./scope";
import { readStoredDiscussions } from "./stored-discussions";

/** Which groups and people count, and why each of the others does not. Results, the API and the dataset all read it. */
export interface AnalysisSet {
  plan: AnalysisPlan;
  /** By id. Whoever is not in these counts in every figure. */
  groups: Map<string, ExclusionReason>;
  people: Map<string, ExclusionReason>;
  /** The samples that differ from one another, the widest first. */
  samples: Sample[];
}

/** The narrowest sample that still holds someone who is excluded for this reason. */
const lastSampleWith: Partial<Record<ExclusionReason, Sample>> = {
  "failed-check": "assigned",
  "member-failed": "assigned",
  "lost-member": "assigned",
  "few-posts": "assigned",
  later: "planned",
};

const order = Object.keys(samples) as Sample[];

export function isIn(sample: Sample, reason: ExclusionReason | undefined): boolean {
  if (!reason) return true;
  return order.indexOf(sample) <= order.indexOf(lastSampleWith[reason] as Sample);
}

/** A group whose first round has no discussion begins as it is formed. */
function groupsThatBegan({ study, rooms, groups }: StudyScope): Set<string | null> {
  return new Set([
    ...rooms.filter(({ began }) => began).map(({ groupId }) => groupId),
    ...groups
      .filter(({ cell }) => study.plan.cells[cell]?.[0]?.condition.skipDiscussion)
      .map(({ id }) => id),
  ]);
}

async function plannedForGroups(
  database: Database,
  scope: Scope,
  { lostMember, fewerPostsThan = 0 }: AnalysisPlan["exclude"],
): Promise<Map<string | null, ExclusionReason>> {
  const found = new Map<string | null, ExclusionReason>();
  if (!lostMember && !fewerPostsThan) return found;
  const withRooms = new Set(scope.rooms.map(({ groupId }) => groupId));
  for (const person of lostMember ? scope.participants : [])
    if (!withRooms.has(person.groupId) && roundLeft(scope, person))
      found.set(person.groupId, "lost-member");
  for await (const page of readStoredDiscussions(database, scope)) {
    for (const { groupId, room, dropouts } of page) {
      const posts = room.posts.filter(({ kind }) => kind === "person").length;
      if (lostMember && dropouts > 0) found.set(groupId, "lost-member");
      else if (room.startedAt && room.closed && posts < fewerPostsThan && !found.has(groupId))
        found.set(groupId, "few-posts");
    }
  }
  return found;
}

async function failedACheck({ db }: Database, scope: StudyScope): Promise<Set<string>> {
  const failed = new Set(
    scope.participants.filter(({ status }) => status === "failed-check").map(({ id }) => id),
  );
  if (!questionsIn(scope.study.design).some(({ question }) => question.attention)) return failed;
  for await (const people of readResponses(db, scope))
    for (const { participant, question, whole, complete } of people.flat())
      if (complete && question.attention && whole?.scored?.score === 0) failed.add(participant.id);
  return failed;
}

export async function readAnalysisSet(database: Database, scope: StudyScope): Promise<AnalysisSet> {
  const plan = analysisPlanOf(scope.study.design);
  const began = groupsThatBegan(scope);
  const planned = await plannedForGroups(database, scope, plan.exclude);
  const { failedCheck, memberFailed } = plan.exclude;
  const failed = failedCheck || memberFailed ? await failedACheck(database, scope) : new Set();
  for (const person of memberFailed ? scope.participants : [])
    if (failed.has(person.id)) for (const id of groupsOf(person)) planned.set(id, "member-failed");
  const later = new Set(
    scope.exclusions
      .filter(({ liftedAt }) => !liftedAt)
      .map(({ groupId, participantId }) => groupId ?? participantId),
  );
  const ofGroup = (id: string): ExclusionReason | undefined =>
    began.has(id) ? (planned.get(id) ?? (later.has(id) ? "later" : undefined)) : "not-begun";
  const ofPerson = (person: ParticipantRecord): ExclusionReason | undefined => {
    if (!person.groupId) return "no-group";
    if (isTurnedAway(person)) return "screened-out";
    // In a class, someone can have been in several groups.
    const own = groupsOf(person).filter((id) => began.has(id));
    if (own.length === 0) return "not-begun";
    if (failedCheck && failed.has(person.id)) return "failed-check";
    const byPlan = own.map((id) => planned.get(id)).find(Boolean);
    return byPlan ?? ([person.id, ...own].some((id) => later.has(id)) ? "later" : undefined);
  };
  const listed = <T extends { id: string }>(
    all: T[],
    reasonOf: (each: T) => ExclusionReason | undefined,
  ): Map<string, ExclusionReason> =>
    new Map(
      all
        .map((each) => [each.id, reasonOf(each)])
        .filter((entry): entry is [string, ExclusionReason] => Boolean(entry[1])),
    );
  const [groups, people] = [
    listed(scope.groups, ({ id }) => ofGroup(id)),
    listed(scope.participants, ofPerson),
  ];
  const endIn = new Set([...groups.values(), ...people.values()].map((it) => lastSampleWith[it]));
  return {
    plan,
    groups,
    people,
    samples: order.filter((_, index) => index === 0 || endIn.has(order[index - 1])),
  };
}
