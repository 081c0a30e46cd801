import { clockTime } from "@/core/basics/text";
import { type Post, speakerOf } from "@/core/room/state";
import { publishedText } from "@/core/room/words";
import { settingOf } from "@/server/files/transcripts/setting";
import {
  actorId,
  type Discussion,
  decisionText,
  elapsedSec,
  roles,
  speakerName,
  withheld,
} from "./discussion";
import { type Happening, happenings } from "./happenings";
import type { Publish } from "./table";

/** A discussion's free text, as it is published. */
export interface Published {
  topic: string;
  condition: string;
  facilitator: string;
  decision: string;
  /** The task's fixed options. */
  options?: string[];
  posts: { post: Post; speaker: string; text: string }[];
  happenings: Happening[];
}

export function published(d: Discussion, publish: Publish): Published {
  const { room, condition, treatment } = d;
  const wording = (text: string): string => publish(text, "design");
  return {
    topic: wording(room.setup.question),
    condition: wording(condition ?? ""),
    facilitator: wording(treatment.name),
    decision: publish(decisionText(d), "option"),
    options: room.setup.options?.map(wording),
    happenings: happenings(d).map((each) => ({ ...each, text: publish(each.text, "post") })),
    posts: room.posts.map((post) => ({
      post,
      speaker: post.kind === "person" ? speakerName(room, post) : wording(speakerName(room, post)),
      text: publish(publishedText(room, post.seq) ?? "", "post"),
    })),
  };
}

/** One line in the format that `milliner replay` reads. */
export function replayLine(d: Discussion, { topic, options, posts }: Published): string {
  const { room } = d;
  const messages = posts.map(({ post, speaker, text }) => ({
    t: Math.max(0, elapsedSec(d, post.at) ?? 0),
    speaker,
    role: roles[post.kind],
    text,
    labels: {
      post_id: post.seq,
      hat: post.voice?.agent,
      engine: post.voice?.engine,
      withheld: withheld(d, post),
    },
  }));
  const durationSec = elapsedSec(d, room.closed?.at ?? room.schedule.endsAt);
  const participants = room.people.map(({ name }) => name);
  const setting = { ...settingOf(room), options };
  const outcome = { decided: Boolean(room.decision), closeReason: room.closed?.reason };
  return `${JSON.stringify({ id: d.id, topic, language: room.setup.language, simulated: d.simulated, durationSec, setting, participants, messages, outcome })}\n`;
}

export function readable(
  d: Discussion,
  { topic, condition, facilitator, decision, posts, happenings: between }: Published,
): string {
  const about = [
    `Discussion ${d.id}`,
    condition,
    `facilitator: ${facilitator}`,
    d.simulated && "SIMULATED",
  ]
    .filter(Boolean)
    .join(", ");
  const said = posts.map(({ post, speaker, text }) => {
    const notes = [post.voice?.engine, withheld(d, post)].filter(Boolean).join(", ");
    return { seq: post.seq, at: post.at, text: `${speaker}${notes && ` (${notes})`}: ${text}` };
  });
  const lines = [...said, ...between.map((each) => ({ ...each, text: `(${each.text})` }))]
    .sort((a, b) => a.seq - b.seq)
    .map(({ at, text }) => {
      const time = clockTime(1000 * (elapsedSec(d, at) ?? 0)).padStart(6);
      return `${time}  ${text.replace(/\r\n?|\n/g, "\n        ")}\n`;
    });
  const outcome = d.room.decision ? `Decision: ${decision}` : "No decision was made on a board.";
  return `${topic}\n${about}\n\n${lines.join("")}\n${outcome}\n\n\n`;
}

/** ConvoKit opens its files in the platform's own encoding, so they hold only ASCII. */
function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^\0-~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Gathers a ConvoKit corpus. Utterances are written as they come, and the rest at the end. */
export class Convokit {
  private readonly speakers: Record<string, object> = {};
  private readonly conversations: Record<string, object> = {};

  utterances(d: Discussion, { topic, condition, facilitator, posts }: Published): string {
    const idOf = (seq: number): string => `${d.id}-${seq}`;
    const [first] = posts;
    if (!first) return "";
    const { simulated } = d;
    const conversation_id = idOf(first.post.seq);
    this.conversations[conversation_id] = {
      meta: {
        discussion_id: d.id,
        topic,
        facilitator,
        condition,
        simulated,
      },
      vectors: [],
    };
    const lines = posts.map(({ post, speaker: name, text }, index) => {
      const [speaker, role] = [actorId(speakerOf(post)), roles[post.kind]];
      this.speakers[speaker] ??= { meta: { name, role }, vectors: [] };
      // ConvoKit wants one tree a conversation, so a post that replies to none follows the one before.
      const parent = post.replyTo ?? posts[index - 1]?.post.seq;
      const meta = {
        role,
        hat: post.voice?.agent ?? "",
        engine: post.voice?.engine ?? "",
        simulated,
      };
      return asciiJson({
        id: idOf(post.seq),
        conversation_id,
        text,
        speaker,
        meta,
        "reply-to": parent ? idOf(parent) : null,
        timestamp: post.at,
        vectors: [],
      });
    });
    return `${lines.join("\n")}\n`;
  }

  files(name: string): Record<string, string> {
    const typesOf = (...keys: string[]): object =>
      Object.fromEntries(
        keys.map((key) => [key, [`<class '${key === "simulated" ? "bool" : "str"}'>`]]),
      );
    const index = {
      "utterances-index": typesOf("role", "hat", "engine", "simulated"),
      "speakers-index": typesOf("name", "role"),
      "conversations-index": typesOf(
        "discussion_id",
        "topic",
        "facilitator",
        "condition",
        "simulated",
      ),
      "overall-index": typesOf("name"),
      version: 1,
      vectors: [],
    };
    const files = {
      speakers: this.speakers,
      conversations: this.conversations,
      corpus: { name },
      index,
    };
    return Object.fromEntries(
      Object.entries(files).map(([file, value]) => [`convokit/${file}.json`, asciiJson(value)]),
    );
  }
}
