import type { Code } from "@/core/contract/coding";
import type { ExclusionReason } from "@/core/contract/results";
import {
  answerOutcome,
  type DiscussionOutcome,
  type StudyOutcome,
} from "@/core/study/analysis/outcomes";
import type { Facts } from "./facts";
import type { AnswerValue } from "./responses";
import { changeOf, numberOf } from "./scores";
import { average } from "./statistics";

/** One measurement of one outcome: of a discussion, or of a person. */
export interface Observation {
  outcome: string;
  groupId: string;
  condition: string;
  round?: number;
  discussionId?: string;
  participantId?: string;
  /** Null while it waits for its ballots to be checked. */
  value: number | null;
  excluded?: ExclusionReason;
}

type Value = Observation["value"] | undefined;

const asNumber = (yes: boolean | undefined): number | undefined =>
  yes === undefined ? undefined : Number(yes);

/** Ballots that wait are those that differ, so a rate without them would be no fair sample. */
const onceChecked = ({ consensusState }: Facts, value: Value): Value =>
  consensusState === "unchecked" ? null : value;

export const shareOf = (own: number, others: number): number | undefined =>
  own + others > 0 ? own / (own + others) : undefined;

const ofDiscussion: Record<DiscussionOutcome, (facts: Facts) => Value> = {
  group_score: (f) => f.groupScore,
  decision_score: (f) => f.scored?.score,
  reached_consensus: (f) => onceChecked(f, Number(f.consensus ?? false)),
  consensus: (f) => onceChecked(f, asNumber(f.consensus)),
  ratified: (f) => Number(f.decidedSec !== undefined),
  said_decided: (f) => Number(f.allSaidDecided ?? false),
  evenness: (f) => f.evenness,
  people_posts: (f) => f.peoplePosts,
  decided_sec: (f) => f.decidedSec,
  facilitator_share: (f) => shareOf(f.ownPosts, f.peoplePosts),
  ideas: (f) => f.ideas && f.ideas.people + f.ideas.ai,
};

/** How many posts are cited for an entry of the codebook. A withdrawal erases posts, and whatever was in them. */
export const postsCited = ({ citations, withdrawn }: Facts, entry: number): number | undefined =>
  withdrawn ? undefined : citations?.filter(({ code }) => code === entry).length;

export const numbered = (codes: Code[], wanted: Code["kind"]): [name: string, entry: number][] =>
  codes.flatMap(({ kind, name }, index) => (kind === wanted ? [[name, index + 1]] : []));

/** A codebook is written after the design, so its outcomes are always exploratory. */
export function codebookOutcomes(codes: Code[], conditions: string[]): StudyOutcome[] {
  const common = { of: "discussion", kind: "mean", min: 0, digits: 1, conditions } as const;
  const about = "Model-labelled, without discussions from which someone withdrew.";
  const shared = { name: "facts_shared", title: "Private facts shared", max: 1, percent: true };
  return [
    ...(numbered(codes, "fact").length > 0 ? [shared] : []),
    ...numbered(codes, "code").map(([name, entry]) => ({
      name: `code.${entry}`,
      title: `Posts coded "${name}"`,
    })),
  ].map((outcome) => ({ ...common, about, ...outcome }));
}

/** By outcome, for a discussion that has ended. */
export function discussionValues(facts: Facts, codes: Code[]): [string, Value][] {
  const shared = numbered(codes, "fact").map(([, entry]) => postsCited(facts, entry));
  return [
    ...Object.entries(ofDiscussion).map(([name, of]): [string, Value] => [name, of(facts)]),
    ["facts_shared", average(shared.map((posts) => posts && 1))],
    ...numbered(codes, "code").map(([, entry]): [string, Value] => [
      `code.${entry}`,
      postsCited(facts, entry),
    ]),
  ];
}

/** By outcome, for one value that a person gave. */
export function answerValues(answer: AnswerValue): [string, Value][] {
  const { question, item, whole } = answer;
  const change = changeOf(answer);
  return [
    [answerOutcome(question, question.type === "matrix" ? item : undefined), numberOf(answer)],
    [`score.${question.name}`, whole?.scored?.score],
    [`change.${question.name}`, change && change.after - change.before],
  ];
}
