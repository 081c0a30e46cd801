import { openOptions, taking } from "@/core/room/board";
import { isReadable, nameOf, present, speakerOf, timeLeft } from "@/core/room/state";
import type { Turn } from "@/server/facilitation/toolkit/facilitator";
import { questionsOf } from "@/server/facilitation/toolkit/trigger";
import type { ProgramRequest } from "@/server/models/program-protocol";
import type { Settings } from "./settings";

const mostPosts = 1_000;
const roles = {
  person: "participant",
  facilitator: "facilitator",
  announcement: "researcher",
} as const;

/** The room as a program is sent it: what a model may see, and nobody's id. */
export function requestFor(
  { room, now, trigger, settings, briefing }: Turn<Settings>,
  mustPost: boolean,
): ProgramRequest {
  const readable = room.posts.filter(isReadable);
  const seconds = (ms: number): number => Math.round(ms / 1000);
  const names = (seats: string[]): string[] => seats.flatMap((seat) => nameOf(room, seat) ?? []);
  return {
    trigger: trigger.kind === "mention" ? "mention" : "tick",
    mustPost,
    answering: questionsOf(trigger).map(({ seq }) => seq),
    name: room.setup.agents[0]?.name ?? settings.name,
    question: room.setup.question,
    material: briefing?.material ?? null,
    brief: briefing?.brief ?? null,
    answer: room.setup.answer ?? "one",
    language: room.setup.language,
    phase: room.phase,
    elapsedSec: seconds(now - room.startedAt),
    leftSec: seconds(timeLeft(room, now)),
    people: present(room).map(({ name }) => name),
    postsLeftOut: Math.max(0, readable.length - mostPosts),
    posts: readable.slice(-mostPosts).map((post) => ({
      id: post.seq,
      atSec: seconds(post.at - room.startedAt),
      from: nameOf(room, speakerOf(post)) ?? "Researcher",
      role: roles[post.kind],
      replyTo: post.replyTo ?? null,
      text: post.text,
    })),
    options: openOptions(room).flatMap((option) =>
      option.label
        ? {
            label: option.label,
            backedBy: names(taking(room, option, "back")),
            objectedToBy: names(taking(room, option, "object")),
            decided: Boolean(room.decision?.options.includes(option.id)),
          }
        : [],
    ),
  };
}
