// What a comparison's discussions come to together.

import { sum } from "simple-statistics";
import { byKey } from "@/core/basics/collections";
import {
  amount,
  type Both,
  both,
  type ComparisonResult,
  type Contestant,
  type PairFigures,
  type PairRow,
  percent,
  type SideFigures,
  sides,
} from "@/core/contract/compare";
import { exactInterval } from "@/server/analysis/intervals";

export interface Entrants extends Both<Contestant> {
  judge: string;
}

const whatItIs =
  "These labels are a model's. They measure how well posts fit the talk and its timing, and not their effect on people, who were recorded and do not react.";

export const counted = (count: number, thing: string): string =>
  `${amount(count)} ${thing}${count === 1 ? "" : "s"}`;

/** Adds up counts that are kept by name. */
export function addedUp(all: Partial<Record<string, number>>[]): Record<string, number> {
  const entries = all.flatMap((each) => Object.entries(each));
  const byName = [...byKey(entries, ([name]) => name)];
  return Object.fromEntries(byName.map(([name, own]) => [name, sum(own.map(([, n = 0]) => n))]));
}

function totalOf(all: SideFigures[]): SideFigures {
  const total = (key: Exclude<keyof SideFigures, "patterns" | "voices">): number =>
    sum(all.map((each) => each[key]));
  return {
    posts: total("posts"),
    words: total("words"),
    caught: total("caught"),
    harmful: total("harmful"),
    patterns: addedUp(all.map(({ patterns }) => patterns)),
    voices: addedUp(all.map(({ voices }) => voices)),
    fallbackPosts: total("fallbackPosts"),
    calls: total("calls"),
    failedCalls: total("failedCalls"),
    promptTokens: total("promptTokens"),
    completionTokens: total("completionTokens"),
    usd: total("usd"),
    uncounted: total("uncounted"),
    turns: total("turns"),
    turnSec: sum(all.map(({ turns, turnSec }) => turns * turnSec)) / (total("turns") || 1),
  };
}

type Figures = Omit<ComparisonResult, "headline" | "caveat" | "notes">;

function headlineOf(result: Figures): string {
  const { discussions, preferred, winner } = result;
  if (discussions === 0) return "No discussion has been judged.";
  const [lead, behind] = winner === "b" ? (["b", "a"] as const) : sides;
  const wins = preferred[lead] + preferred.tie / 2;
  const { low, high } = exactInterval(wins, discussions);
  // An end that rounds to a half would hide which side of it the interval lies on.
  const end = (share: number): string =>
    percent(share) === "50%" ? `${(100 * share).toFixed(1)}%` : percent(share);
  const figures = `${result[behind].title} in ${preferred[behind]}, with ${counted(preferred.tie, "tie")} (${percent(wins / discussions)} for ${result[lead].title}, counting a tie as half, 95% interval ${end(low)} to ${end(high)})`;
  const these = counted(discussions, "discussion");
  return winner
    ? `${result[lead].title} is the better: it was preferred in ${preferred[lead]} of ${these} and ${figures}.`
    : `${these} cannot tell them apart: ${result[lead].title} was preferred in ${preferred[lead]} and ${figures}.`;
}

function notesOnSide(side: Figures["a"]): string[] {
  const { title, engine, posts, fallbackPosts, calls, failedCalls } = side;
  return [
    engine === "rules" && `${title} ran on its fallback script, with no model.`,
    engine === "model" &&
      calls === 0 &&
      `Nothing in these discussions made ${title} call its model.`,
    failedCalls > 0 && `${title}: ${amount(failedCalls)} of ${counted(calls, "call")} failed.`,
    fallbackPosts > 0 &&
      `${title}: its script wrote ${amount(fallbackPosts)} of ${counted(posts, "post")}, where a post was owed and the model gave none that could be used.`,
  ].filter((note) => note !== false);
}

function notesOn(result: Figures, judged: PairFigures[]): string[] {
  const failed = result.each.flatMap(({ failure }) => failure ?? []);
  const failures = [...byKey(failed, (cause) => cause)].map(
    ([cause, { length }]) =>
      `Not judged, and counted for neither side: ${counted(length, "discussion")}. ${cause}.`,
  );
  if (judged.length === 0) return failures;
  const having = (mark: "swayed" | "crowded"): number => judged.filter((each) => each[mark]).length;
  const [own, another] = sides.filter((side) => result[side].model === result.judge);
  return [
    ...failures,
    ...sides.flatMap((side) => notesOnSide(result[side])),
    having("swayed") > 0 &&
      `In ${counted(having("swayed"), "discussion")} the judge's choice changed with the order, which counts as a tie.`,
    having("crowded") > 0 &&
      `In ${counted(having("crowded"), "discussion")} the judge's prompt may have been too long for its context, and some servers cut a prompt without saying so. Set the context size of ${result.judge}, or choose a larger model.`,
    own &&
      !another &&
      `The judge also wrote for ${result[own].title}, and a model may favour its own words.`,
  ].filter((note) => typeof note === "string");
}

export function tally(entrants: Entrants, each: PairRow[], spentUsd: number): ComparisonResult {
  const judged = each.flatMap(({ figures }) => figures ?? []);
  const discussions = judged.length;
  const times = (wanted: string): number =>
    judged.filter(({ preferred }) => preferred === wanted).length;
  const preferred = { ...both(times), tie: times("tie") };
  const wins = preferred.a + preferred.tie / 2;
  const { low, high } = exactInterval(wins, discussions);
  const figures: Figures = {
    discussions,
    ...(discussions > 0
      ? { share: wins / discussions, low, high }
      : { share: null, low: null, high: null }),
    winner: low > 0.5 ? "a" : high < 0.5 ? "b" : null,
    preferred,
    moments: sum(judged.map(({ moments }) => moments)),
    peoplePosts: sum(judged.map(({ peoplePosts }) => peoplePosts)),
    peopleWords: sum(judged.map(({ peopleWords }) => peopleWords)),
    ...both((side) => ({ ...entrants[side], ...totalOf(judged.map((pair) => pair[side])) })),
    judge: entrants.judge,
    spentUsd,
    each,
  };
  return {
    ...figures,
    headline: headlineOf(figures),
    caveat: whatItIs,
    notes: notesOn(figures, judged),
  };
}

/** The numbers of the discussions where the sides differ most. Each side's best is among them, if it won any. */
export function mostApart(each: PairRow[], count = 3): number[] {
  const gap = ({ clear, moments, a, b }: PairFigures): number =>
    2 * Number(clear) + Math.abs(a.caught - a.harmful - b.caught + b.harmful) / (moments + 1);
  const won = each
    .flatMap(({ number, figures }) =>
      figures && figures.preferred !== "tie" ? { number, figures } : [],
    )
    .sort((x, y) => gap(y.figures) - gap(x.figures));
  const best = sides.flatMap((side) => won.find(({ figures }) => figures.preferred === side) ?? []);
  const chosen = [...new Set([...best, ...won])].slice(0, count);
  return won.filter((pair) => chosen.includes(pair)).map(({ number }) => number);
}
