import { comparable, words } from "@/core/basics/text";
import type { Memory } from "@/core/room/lanes";
import {
  isReadable,
  type Person,
  type Post,
  postIndex,
  postsAfter,
  type RoomState,
} from "@/core/room/state";
import type { Situation } from "./facilitator";

export function peoplePostsAfter(room: RoomState, seq: number): Post[] {
  return postsAfter(room, seq).filter((post) => post.kind === "person");
}

/** The first few posts by people after event `seq`. */
export function nextPeoplePosts(room: RoomState, seq: number, count: number): Post[] {
  const found: Post[] = [];
  for (
    let index = postIndex(room, seq + 1);
    index < room.posts.length && found.length < count;
    index++
  ) {
    const post = room.posts[index] as Post;
    if (post.kind === "person") found.push(post);
  }
  return found;
}

/** What the model left for itself, unless something that it may quote has since been hidden or erased. */
export function memoryOf({ room, cursor: { memory } }: Situation): Memory | undefined {
  return memory && memory.seq >= room.lastBarSeq ? memory : undefined;
}

/** The latest posts by people, oldest first. */
export function latestPeoplePosts(room: RoomState, count: number): Post[] {
  const found: Post[] = [];
  for (let index = room.posts.length - 1; index >= 0 && found.length < count; index--) {
    const post = room.posts[index] as Post;
    if (post.kind === "person") found.push(post);
  }
  return found.reverse();
}

/** People's posts since the facilitator last read the room. */
export function unread({ room, cursor }: Situation): Post[] {
  return peoplePostsAfter(room, cursor.read?.seq ?? 0);
}

/** When the present silence began. Only a person's post, a go-round, a start or a resumption ends one. */
export function silentSince(room: RoomState): number {
  return Math.max(
    room.lastPersonPost?.at ?? 0,
    room.goRounds.at(-1)?.closed?.at ?? 0,
    room.runningSince,
  );
}

/** The mean time between people's recent posts, once there are enough to tell. */
export function paceMs(room: RoomState): number | undefined {
  const recent = latestPeoplePosts(room, 11).filter(({ goRound }) => !goRound);
  const [first, last] = [recent[0], recent.at(-1)];
  return first && last && recent.length > 3
    ? (last.at - first.at) / (recent.length - 1)
    : undefined;
}

/** Whether the facilitator had called on someone by name by this time, and they have not posted since. */
export function wasCalledInVain(room: RoomState, person: Person, by = Infinity): boolean {
  const { name, lastPostAt = 0 } = person;
  return room.posts.some(
    ({ kind, at, text }) =>
      kind === "facilitator" && at > lastPostAt && at <= by && text?.includes(`@${name}`),
  );
}

export function isQuestion(room: RoomState, post: Post): boolean {
  return post.kind === "person" && room.setup.agents.some(({ id }) => post.to?.includes(id));
}

const vocabularies = new WeakMap<Post, Set<string>>();
const vocabulary = (text: string): Set<string> => new Set(words(comparable(text)));

/** The greatest share of words that the text has in common with an earlier facilitator post. */
export function likenessToEarlier(room: RoomState, text: string): number {
  const own = vocabulary(text);
  let greatest = 0;
  for (const post of room.posts) {
    if (post.kind !== "facilitator" || post.text === undefined) continue;
    const theirs = vocabularies.get(post) ?? vocabulary(post.text);
    vocabularies.set(post, theirs);
    const shared = [...own].filter((word) => theirs.has(word)).length;
    const either = own.size + theirs.size - shared;
    greatest = Math.max(greatest, either === 0 ? 1 : shared / either);
  }
  return greatest;
}

/** The cited numbers that are posts people can see. */
export function realCitations(room: RoomState, cites: number[]): number[] {
  const wanted = new Set(cites);
  const found = room.posts.filter((post) => wanted.has(post.seq) && isReadable(post));
  return found.slice(0, 12).map((post) => post.seq);
}
