import { chosenOptions } from "@/core/room/board";
import type { Phase } from "@/core/room/events";
import { runningTime } from "@/core/room/running-time";
import { type RoomState, speakerOf } from "@/core/room/state";

/** One discussion laid out in time. All times are seconds from its start. */
export interface Timeline {
  title: string;
  durationSec: number;
  speakers: { id: string; name: string; agent: boolean }[];
  posts: { seq: number; t: number; speaker: string; text: string; note?: string }[];
  /** Turns that left no post. */
  turns: { number: number; t: number; outcome: string; detail?: string }[];
  phases: { t: number; phase: Phase }[];
  silences: { from: number; to: number }[];
  decision?: { t: number; text: string };
}

/** A facilitator's run over a recorded discussion, as the editor shows it. */
export interface Preview {
  timeline: Timeline;
  summary: [label: string, value: string][];
  engine: string;
}

const silenceSec = 45;

interface TurnFacts {
  at: number;
  outcome: string;
  detail?: string | null;
  postSeq?: number | null;
}

export function timelineOf(title: string, room: RoomState, turns: TurnFacts[]): Timeline {
  const t = (at: number): number => Math.max(0, at - room.startedAt) / 1000;
  const durationSec = room.startedAt
    ? t(room.closed?.at ?? room.schedule.endsAt)
    : room.setup.durationSec;
  const spoken = room.posts.filter(({ kind }) => kind === "person").map(({ at }) => t(at));
  const edges = [0, ...spoken, ...(room.closed ? [durationSec] : [])];
  const ran = (sec: number): number => runningTime(room)(room.startedAt + sec * 1000) / 1000;
  const chosen = chosenOptions(room);
  return {
    title,
    durationSec,
    speakers: [
      ...room.people.map(({ seat, name }) => ({ id: seat, name, agent: false })),
      ...room.setup.agents.map(({ id, name }) => ({ id, name, agent: true })),
    ],
    posts: room.posts
      .filter(({ kind }) => kind !== "announcement")
      .map((post) => ({
        seq: post.seq,
        t: t(post.at),
        speaker: speakerOf(post),
        text: post.text ?? "",
        note:
          post.cause &&
          `${post.cause.move} · ${post.cause.trigger} · ${post.voice?.engine}`.replaceAll("-", " "),
      })),
    turns: turns.flatMap(({ at, outcome, detail, postSeq }, index) =>
      postSeq ? [] : [{ number: index + 1, t: t(at), outcome, detail: detail ?? undefined }],
    ),
    phases: room.notices.flatMap((e) =>
      e.type === "phase-changed" ? [{ t: t(e.at), phase: e.phase }] : [],
    ),
    silences: edges
      .slice(1)
      .map((to, i) => ({ from: edges[i] as number, to }))
      .filter(({ from, to }) => ran(to) - ran(from) >= silenceSec),
    decision: room.decision && {
      t: t(room.decision.at),
      text: chosen.map(({ label }) => label).join(", "),
    },
  };
}

/** A discussion that can be replayed, with what tells it from others on the same question. */
export interface PastDiscussion {
  id: string;
  question: string;
  at: number;
  /** The title of its study, and its place in that. */
  study?: string;
  group?: string;
  simulated: boolean;
}
