import { comparable, words } from "@/core/basics/text";
import type { Option, Post, RoomState } from "@/core/room/state";
import { isReadable } from "@/core/room/state";
import { languageOf } from "@/server/platform/language";

const wordsOf = (text: string): string[] => words(comparable(text));

/** The word by which people name an option in passing: its longest that is not in the question or in another option. */
function keyWord(room: RoomState, option: Option): string | undefined {
  const others = room.options.filter(
    (each) => each !== option && !each.mergedInto && !each.removedBy,
  );
  const shared = wordsOf([room.setup.question, ...others.map(({ label }) => label)].join(" "));
  return wordsOf(option.label ?? "")
    .filter((word) => !shared.includes(word))
    .sort((a, b) => a.length - b.length)
    .at(-1);
}

/**
 * By option, the posts that give a reason while the group is talking about it. The talk turns to an
 * option when someone raises it or names it, and a reply is about whatever its post was about.
 */
export function reasonsInChat(room: RoomState): Map<Option, Post[]> {
  const givesReason = languageOf(room.setup.language).cue("reason");
  const keys = room.options.map((option) => ({ option, word: keyWord(room, option) }));
  const about = new Map<number | undefined, Option | undefined>();
  const found = new Map(room.options.map((option) => [option, [] as Post[]]));
  let [topic, previous]: [Option | undefined, number] = [undefined, 0];
  for (const post of room.posts.filter(({ kind }) => kind === "person").filter(isReadable)) {
    const named = wordsOf(post.text).flatMap((word) => keys.filter((key) => key.word === word));
    const raised = room.options.find((option) => option.post === post.seq);
    const added = room.options.findLast(
      ({ id, post: source, origin }) =>
        !source && origin !== "task" && id > previous && id < post.seq,
    );
    topic = raised ?? named[0]?.option ?? about.get(post.replyTo) ?? added ?? topic;
    about.set(post.seq, topic);
    previous = post.seq;
    // A reason that is part of the option's own wording is printed already.
    const label = topic?.label?.toLowerCase() ?? "";
    const rest = givesReason.test(label) ? post.text.toLowerCase().replace(label, "") : post.text;
    if (topic && givesReason.test(rest)) found.get(topic)?.push(post);
  }
  return found;
}
