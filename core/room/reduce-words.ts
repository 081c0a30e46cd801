import { comparable, namePattern } from "@/core/basics/text";
import type { RoomEvent } from "./events";
import type { Phrase, Post, RoomState, Words } from "./state";
import { isReadable, postAt } from "./state";
import {
  barOn,
  firstWordsOf,
  mayQuoteAnything,
  phraseAt,
  shownText,
  withQuotes,
  wordsAt,
} from "./words";

type Edit = Partial<Pick<Post, "text" | "template" | "barred" | "cleared">>;

const erased: Edit = {
  text: undefined,
  template: undefined,
  barred: undefined,
  cleared: undefined,
};

/** Applies an event that hides, reviews or erases words to the reducer's working copy of the room. */
export function reduceWords(room: RoomState, event: RoomEvent): void {
  switch (event.type) {
    case "post-hidden":
    case "phrase-hidden": {
      const target = event.type === "post-hidden" ? event.post : event.phrase;
      edit(room, ({ seq }) => seq === target, { barred: "hidden", cleared: false });
      hideOwnReasons(room, target);
      holdQuoters(room, target, event);
      break;
    }
    case "reviewed":
      review(room, event);
      break;
    case "words-erased":
      eraseSeat(room, event);
      break;
  }
  resolveWords(room);
}

function edit(room: RoomState, applies: (words: Post | Phrase) => boolean, change: Edit): void {
  room.posts = room.posts.map((post) => (applies(post) ? { ...post, ...change } : post));
  room.phrases = room.phrases.map((phrase) =>
    applies(phrase) ? { ...phrase, ...change } : phrase,
  );
}

/** The reasons that an option's author gave for it would otherwise be out of reach, once its card is gone. */
function hideOwnReasons(room: RoomState, target: number): void {
  const author = wordsAt(room, target)?.by;
  const gone = room.options
    .filter(({ post, labelSeq }) => post === target || labelSeq === target)
    .map(({ id }) => id);
  const theirs = (words: Post | Phrase): boolean =>
    words.by === author && gone.includes((words as Phrase).option ?? 0);
  edit(room, theirs, { barred: "hidden", cleared: false });
}

/** What was freely written since `from` may quote it. From this event on, no writer is shown it. */
function holdQuoters(room: RoomState, from: number, { seq: now }: RoomEvent): void {
  const mayQuote = (words: Post | Phrase): boolean =>
    words.seq > from && words.barred !== "hidden" && mayQuoteAnything(words);
  edit(room, mayQuote, { barred: "review", cleared: false });
  room.lastBarSeq = now;
}

function review(room: RoomState, event: RoomEvent & { type: "reviewed" }): void {
  const { target, verdict } = event;
  const barred = wordsAt(room, target)?.barred;
  const isTarget = ({ seq }: Words): boolean => seq === target;
  if (verdict !== "erase") {
    edit(room, isTarget, { barred: barred ?? "review", cleared: verdict === "clear" });
    return;
  }
  edit(room, (words) => isTarget(words) || (words as Phrase).source === target, erased);
  // What may quote a barred text is held already, and may have been cleared since.
  if (barred) room.lastBarSeq = event.seq;
  else holdQuoters(room, target, event);
}

function eraseSeat(room: RoomState, event: RoomEvent & { type: "words-erased" }): void {
  const { seat } = event;
  let othersSaid: string | undefined;
  // A label that someone else has written out too is as much theirs, so the group keeps it.
  const shared = (words: Post | Phrase): boolean => {
    const label = words.kind === "label" && !barOn(room, words) && comparable(words.text ?? "");
    if (!label) return false;
    othersSaid ??= room.posts
      .filter(isReadable)
      .filter(({ kind, by }) => kind === "person" && by !== seat)
      .map(({ text }) => comparable(text))
      .join("\n");
    return namePattern([label]).test(othersSaid);
  };
  const theirs = new Set(
    [...room.posts, ...room.phrases]
      .filter((words) => words.by === seat && !shared(words))
      .map(({ seq }) => seq),
  );
  holdQuoters(room, firstWordsOf(room, event), event);
  // Someone else's label stays hidden if it was hidden with its post.
  edit(
    room,
    (words) => theirs.has((words as Phrase).source ?? 0) && barOn(room, words) === "hidden",
    { barred: "hidden" },
  );
  edit(room, ({ seq }) => theirs.has(seq), erased);
}

/** Works out again everything that is put into words from something else. */
export function resolveWords(room: RoomState): void {
  room.posts = room.posts.map((post) => {
    const withheld = barOn(room, post) ?? post.unheard;
    const text = post.template ? withQuotes(post, (of) => shownText(room, of)) : post.text;
    return withheld === post.withheld && text === post.text ? post : { ...post, withheld, text };
  });
  room.lastPersonPost &&= postAt(room, room.lastPersonPost.seq);
  room.lastFacilitatorPost &&= postAt(room, room.lastFacilitatorPost.seq);
  room.options = room.options.map((option) => {
    const label = phraseAt(room, option.labelSeq);
    const stances = Object.entries(option.stances).map(([seat, taken]) => [
      seat,
      { ...taken, reason: shownText(room, taken.reasonSeq) },
    ]);
    return {
      ...option,
      label: shownText(room, option.labelSeq),
      withheld: label && barOn(room, label),
      stances: Object.fromEntries(stances),
    };
  });
}
