import { type RoomState, timeLeft } from "@/core/room/state";
import type { Kind, Situation, Turn } from "@/server/facilitation/toolkit/facilitator";
import type { Trigger } from "@/server/facilitation/toolkit/trigger";
import { isRunning, once } from "@/server/facilitation/triggers/triggers";
import type { Language } from "@/server/platform/language";
import { english, type Settings, settings, type TimedPost } from "./settings";

const marking = ({ posts }: Settings, kind: Trigger["kind"]): TimedPost | undefined =>
  posts.find(({ marks }) => marks === kind);

const unmarked = ({ posts }: Settings): TimedPost[] =>
  posts.filter(({ marks }) => marks === "nothing").sort((a, b) => a.atPercent - b.atPercent);

/** Counts from the change of phase, because a pause moves that and an extension does not. */
function timeOf({ setup, schedule }: RoomState, percent: number): number {
  const ms = (share: number): number => Math.round(setup.durationSec * 10 * share);
  const changesAt = Math.min(setup.convergeAtPercent, setup.finalCallAtPercent);
  return schedule.convergesAt - ms(changesAt) + ms(percent);
}

/** The posts that mark nothing share the opening's lane, which counts them and never waits for typing. */
function nextUnmarked({ room, cursor, settings }: Situation<Settings>): Trigger | undefined {
  const made = cursor.opening ? (cursor.opening.streak ?? 1) : 0;
  const post = unmarked(settings)[made];
  if (!post) return undefined;
  const kind = post.atPercent === 0 ? "opening" : "tick";
  return { kind, lane: "opening", at: timeOf(room, post.atPercent), streak: made + 1 };
}

function nextPost(situation: Situation<Settings>): Trigger | undefined {
  if (!isRunning(situation)) return undefined;
  const { schedule, finalCall } = situation.room;
  const marked = (kind: "phase" | "final-call", at: number): Trigger | undefined => {
    const trigger = marking(situation.settings, kind) && once(situation, kind);
    return trigger && { ...trigger, at };
  };
  const waiting = [
    nextUnmarked(situation),
    marked("phase", schedule.convergesAt),
    finalCall ? marked("final-call", schedule.finalCallAt) : undefined,
  ];
  return waiting.filter((each) => each !== undefined).sort((a, b) => a.at - b.at)[0];
}

function inWords({ text }: TimedPost, language: Language, goneMs: number, leftMs: number): string {
  // Wording that was left as it came is spoken in the room's language.
  const key = (Object.keys(english) as (keyof typeof english)[]).find(
    (name) => english[name] === text,
  );
  return (key ? language.catalogue.facilitator.timed[key] : text)
    .replaceAll("{elapsed}", language.duration(goneMs))
    .replaceAll("{left}", language.duration(leftMs));
}

function wording({ settings, trigger, language, room, now }: Turn<Settings>): string {
  const post =
    "streak" in trigger ? unmarked(settings)[trigger.streak - 1] : marking(settings, trigger.kind);
  return post ? inWords(post, language, now - room.startedAt, timeLeft(room, now)) : "";
}

/** Fixed posts at set times, whatever the group does. Its defaults are the control condition of the PTFA study. */
export const timed: Kind<Settings> = {
  settings,
  model: "unused",
  cast: (chosen, { say }) => ({
    agents: [{ id: "facilitator", name: say("names.facilitator") }],
    convergeAtPercent: marking(chosen, "phase")?.atPercent,
    finalCallAtPercent: marking(chosen, "final-call")?.atPercent,
  }),
  fixedPosts: ({ posts }, language, durationMs) =>
    posts
      .toSorted((a, b) => a.atPercent - b.atPercent)
      .map((post) => {
        const atMs = Math.round((durationMs * post.atPercent) / 100);
        return { atMs, text: inWords(post, language, atMs, durationMs - atMs) };
      }),
  triggers: [nextPost],
  gate: [],
  draftRules: [],
  speak: (turn) => ({
    type: "post",
    engine: "script",
    agent: "facilitator",
    move: "remind",
    text: wording(turn),
  }),
};
