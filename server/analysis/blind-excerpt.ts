import { namePattern } from "@/core/basics/text";
import type { Excerpt } from "@/core/contract/labels";
import { type Post, type RoomState, whyUnheard } from "@/core/room/state";
import { publishedText } from "@/core/room/words";

const postsBefore = 12;
const postsAfter = 5;

/** The posts that the group saw and that may be published. */
export function publishable(room: RoomState): Post[] {
  return room.posts.filter(
    (post) => !whyUnheard(post) && publishedText(room, post.seq) !== undefined,
  );
}

function replaceNames(text: string, names: string[], by: (name: string) => string): string {
  return names.length > 0 ? text.replace(namePattern(names), by) : text;
}

/**
 * An agent's name would give the facilitator away, and a pseudonym the group. So every agent is
 * "Facilitator", and people are numbered afresh in each excerpt, in the text as well.
 */
export function blindExcerpt(
  room: RoomState,
  judged: Post,
  mask: (text: string) => string,
): Excerpt {
  const numbers = new Map<string, number>();
  const person = (name: string): string => {
    const key = name.toLowerCase();
    if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
    return `Person ${numbers.get(key)}`;
  };
  const people = new Map(room.people.map(({ seat, name }) => [seat, name]));
  const agents = room.setup.agents.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  const blind = (text: string): string =>
    replaceNames(
      replaceNames(mask(text), agents, () => "Facilitator"),
      [...people.values()],
      person,
    );
  const speaker = ({ kind, by }: Post): string =>
    kind === "person"
      ? person(people.get(by) ?? by)
      : { facilitator: "Facilitator", announcement: "Researcher" }[kind];

  const posts = publishable(room);
  const index = posts.indexOf(judged);
  const gone = (judged.at - room.startedAt) / (room.schedule.endsAt - room.startedAt);
  return {
    question: mask(room.setup.question),
    percentGone: 10 * Math.round(10 * Math.min(gone, 1)),
    lines: posts.slice(Math.max(0, index - postsBefore), index + postsAfter + 1).map((post) => ({
      speaker: speaker(post),
      text: blind(publishedText(room, post.seq) ?? ""),
      offsetSec: Math.round((post.at - judged.at) / 1000),
      judged: post === judged,
    })),
  };
}
