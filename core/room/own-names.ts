import { namePattern } from "@/core/basics/text";
import type { Post, RoomState } from "./state";
import { shownText, withQuotes } from "./words";

// A room's log knows only pseudonyms, so no name of a person can reach an event, a prompt or a
// dataset by way of it. Where people use their own names, those are put in as the room is drawn.

/** The pseudonyms of those who have one of these names, by seat, and the means to replace them in a text. */
export function renaming(
  room: RoomState,
  names: Record<string, string>,
): { own: Map<string, string>; pattern: RegExp; rename(text: string): string } | undefined {
  const own = new Map(
    room.people.flatMap(({ seat, name }) => (names[seat] ? [[name, names[seat]] as const] : [])),
  );
  if (own.size === 0) return undefined;
  const pattern = namePattern([...own.keys()]);
  return {
    own,
    pattern,
    rename: (text) => text.replace(pattern, (found) => own.get(found) ?? found),
  };
}

/** Makes a function that gives a room with these names, by seat, in place of the pseudonyms. */
export function withOwnNames(names: Record<string, string>): (room: RoomState) => RoomState {
  // An unchanged post stays the same object, so that it is not drawn again.
  const done = new WeakMap<Post, Post>();
  return (room) => {
    const named = renaming(room, names);
    if (!named) return room;
    const { own, pattern, rename } = named;
    // A mention that was made in Slack is logged as "@" and a pseudonym.
    const renameMentions = (text: string): string =>
      text.replace(/(?<=@)[^@]+/g, (after) =>
        after.replace(pattern, (found) => (after.startsWith(found) && own.get(found)) || found),
      );
    const renamed = (post: Post): Post => {
      const mayMention = room.setup.inSlack && post.kind === "person" && post.text?.includes("@");
      if (post.text === undefined || (post.kind !== "facilitator" && !mayMention)) return post;
      // What a scripted post quotes is people's own wording, and is left as it is.
      const template = post.template && rename(post.template);
      const next = done.get(post) ?? {
        ...post,
        template,
        text: template
          ? withQuotes({ ...post, template }, (of) => shownText(room, of))
          : (mayMention ? renameMentions : rename)(post.text),
      };
      done.set(post, next);
      return next;
    };
    return {
      ...room,
      people: room.people.map((person) => ({ ...person, name: names[person.seat] ?? person.name })),
      posts: room.posts.map(renamed),
      notices: room.notices.map((event) =>
        event.type === "joined" ? { ...event, name: names[event.seat] ?? event.name } : event,
      ),
    };
  };
}
