// What the judge's two readings of one discussion come to.

import { byKey } from "@/core/basics/collections";
import {
  both,
  type PairFigures,
  type PairView,
  type Preference,
  type Side,
  type SideFigures,
  sides,
  type VersionPost,
} from "@/core/contract/compare";
import type { Recording } from "@/server/files/transcripts/recording";
import { talkOf } from "./blind";
import type { Labels } from "./judge";
import { type Judged, other } from "./pair";

/** What the judge chose when it was shown this side first. */
function choiceWith(first: Side, { readings }: Judged): Preference {
  return ({ first, second: other(first), neither: "tie" } as const)[readings[first].better];
}

/** A preference that does not survive the swap is a tie. */
function preferenceIn(judged: Judged): Preference {
  const { a, b } = both((first) => choiceWith(first, judged));
  return a === b ? a : "tie";
}

const labelsOf = (side: Side, { readings }: Judged): Labels[] => [
  readings[side].first,
  readings[other(side)].second,
];

/** The mean, over both readings, of how many different things each lists. */
function meanCount(readings: Labels[], list: (labels: Labels) => number[]): number {
  return readings.reduce((total, each) => total + new Set(list(each)).size, 0) / readings.length;
}

function figuresOfSide(side: Side, judged: Judged): SideFigures {
  const readings = labelsOf(side, judged);
  const named = byKey(
    readings.flatMap(({ patterns }) => patterns),
    ({ pattern }) => pattern,
  );
  const postsWith = (wanted: string): number =>
    meanCount(readings, ({ patterns }) =>
      patterns.flatMap(({ post, pattern }) => (pattern === wanted ? post : [])),
    );
  return {
    ...judged.runs[side].figures,
    caught: meanCount(readings, ({ caught }) => caught.map(({ moment }) => moment)),
    harmful: meanCount(readings, ({ harmful }) => harmful.map(({ post }) => post)),
    patterns: Object.fromEntries([...named.keys()].map((pattern) => [pattern, postsWith(pattern)])),
  };
}

export function figuresOf(judged: Judged): PairFigures {
  const preferred = preferenceIn(judged);
  const readings = Object.values(judged.readings);
  return {
    preferred,
    swayed: choiceWith("a", judged) !== choiceWith("b", judged),
    clear: preferred !== "tie" && readings.every(({ margin }) => margin === "clear"),
    crowded: readings.some(({ crowded }) => crowded),
    moments: judged.moments.length,
    peoplePosts: judged.runs.a.peoplePosts,
    peopleWords: judged.runs.a.peopleWords,
    ...both((side) => figuresOfSide(side, judged)),
  };
}

function labelledPosts(side: Side, judged: Judged): VersionPost[] {
  const readings = labelsOf(side, judged);
  return judged.runs[side].posts.map(({ t, agent, text, fallback }, index) => {
    const isThis = ({ post }: { post: number }): boolean => post === index + 1;
    const named = readings.flatMap(({ patterns }) => patterns.filter(isThis));
    return {
      number: index + 1,
      t,
      agent,
      text,
      fallback,
      harm: readings.flatMap(({ harmful }) => harmful).find(isThis)?.why,
      patterns: [...new Set(named.map(({ pattern }) => pattern))],
    };
  });
}

export function viewOf(number: number, recording: Recording, judged: Judged): PairView {
  const caughtBy = (side: Side, wanted: number): number =>
    meanCount(labelsOf(side, judged), ({ caught }) =>
      caught.flatMap(({ moment }) => (moment === wanted ? moment : [])),
    );
  return {
    number,
    id: recording.id,
    topic: recording.topic,
    preferred: preferenceIn(judged),
    talk: talkOf(recording),
    posts: both((side) => labelledPosts(side, judged)),
    moments: judged.moments.map((moment, index) => ({
      ...moment,
      caught: both((side) => caughtBy(side, index + 1)),
    })),
    reasons: sides.map((first) => ({
      first,
      preferred: choiceWith(first, judged),
      why: judged.readings[first].why,
    })),
  };
}
