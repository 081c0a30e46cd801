import { comparable, namePattern } from "@/core/basics/text";
import { hiddenWith, mayQuoteSince, raisedFrom } from "./derived-words";
import type { RoomEvent } from "./events";
import { updateGoRound } from "./reduce-go-round";
import type { Bar, Post, RoomState, Words } from "./state";
import { isReadable, postAt, whyUnheard } from "./state";
import {
  firstWordsOf,
  isAdopted,
  phraseAt,
  shownText,
  strongestBar,
  whyBarred,
  withQuotes,
  wordsAt,
} from "./words";

type Edit = Partial<Pick<Post, "text" | "template" | "bars">>;
type Numbered = Pick<Words, "seq">;
type Erasure = Extract<RoomEvent, { type: "reviewed" | "words-erased" }>;

/** Applies an event that hides, reviews or erases words to the reducer's working copy of the room. */
export function reduceWords(room: RoomState, event: RoomEvent): void {
  switch (event.type) {
    case "post-hidden":
    case "phrase-hidden": {
      const target = event.type === "post-hidden" ? event.post : event.phrase;
      const hidden = [{ seq: target }, ...besides(hiddenWith(room, target), event.keeps)];
      const held = besides(mayQuoteSince(room, target), event.keeps);
      // A text that is in both lists gets the stronger bar, which replaces the other.
      bar(room, held, { kind: "review", cause: target });
      bar(room, hidden, { kind: "hidden", cause: target });
      room.lastBarSeq = event.seq;
      break;
    }
    case "unhidden":
      unhide(room, event.target);
      break;
    case "post-edited":
      bar(room, [{ seq: event.post }], { kind: "edited", cause: event.seq });
      break;
    case "reviewed":
      review(room, event);
      break;
    case "words-erased":
      eraseSeat(room, event);
      break;
  }
  resolveWords(room);
}

const besides = <T extends Numbered>(texts: T[], keeps: number[]): T[] => {
  const kept = new Set(keeps);
  return texts.filter(({ seq }) => !kept.has(seq));
};

function edit(room: RoomState, texts: Numbered[], change: (words: Words) => Edit): void {
  const wanted = new Set(texts.map(({ seq }) => seq));
  const edited = <T extends Words>(words: T): T =>
    wanted.has(words.seq) ? { ...words, ...change(words) } : words;
  room.posts = room.posts.map(edited);
  room.phrases = room.phrases.map(edited);
}

function bar(room: RoomState, texts: Numbered[], added: Bar): void {
  edit(room, texts, ({ bars = [] }) => ({
    bars: [...bars.filter(({ cause }) => cause !== added.cause), added],
  }));
}

/** Whatever went with the text comes back too, unless something else bars it as well. */
function unhide(room: RoomState, target: number): void {
  const isUndone = ({ seq }: Words, { kind, cause }: Bar): boolean =>
    cause === target || (seq === target && kind === "hidden");
  const barred = [...room.posts, ...room.phrases].filter(({ bars }) => bars);
  edit(room, barred, (words) => ({ bars: words.bars?.filter((each) => !isUndone(words, each)) }));
}

/** Holds back what may quote words that are being erased. */
function holdQuoters(room: RoomState, from: number, { seq, keeps }: Erasure): void {
  bar(room, besides(mayQuoteSince(room, from), keeps), { kind: "review", cause: seq });
}

/** Erases these texts, but for the labels that the group has made its own. */
function erase(room: RoomState, texts: Numbered[], { seq, keeps }: Erasure): void {
  edit(room, besides(texts, keeps), () => ({
    text: undefined,
    template: undefined,
    bars: undefined,
  }));
  const adopted = keeps.map((label) => ({ seq: label }));
  bar(room, adopted, { kind: "adopted", cause: seq });
  room.lastBarSeq = seq;
}

function review(room: RoomState, event: RoomEvent & { type: "reviewed" }): void {
  const { seq, target, verdict } = event;
  const words = wordsAt(room, target);
  if (!words) return;
  const withOptions = [words, ...raisedFrom(room, target)];
  if (verdict === "adopt") bar(room, [words], { kind: "adopted", cause: seq });
  else if (verdict === "erase") {
    // What may quote a barred text is held already, and may have been cleared since. An edit holds nothing.
    if (!strongestBar(words) || strongestBar(words) === "edited") holdQuoters(room, target, event);
    erase(room, withOptions, event);
  } else if (strongestBar(words)) {
    const causes = words.bars?.map(({ cause }) => cause);
    const settled = (each: Bar): Bar =>
      causes?.includes(each.cause) ? { ...each, cleared: verdict === "clear" } : each;
    edit(room, withOptions, ({ bars }) => ({ bars: bars?.map(settled) }));
  } else if (verdict === "hold") bar(room, withOptions, { kind: "review", cause: seq });
}

function eraseSeat(room: RoomState, event: RoomEvent & { type: "words-erased" }): void {
  const { seat } = event;
  room.people = room.people.map((person) =>
    person.seat === seat ? { ...person, withdrawn: true } : person,
  );
  updateGoRound(room, ({ answers: { [seat]: _theirs, ...answers } }) => ({ answers }));
  const leavers = room.people.filter(({ withdrawn }) => withdrawn).map((person) => person.seat);
  let othersSaid: string | undefined;
  // A label that someone else has written out too is as much theirs, so the group keeps it.
  const isShared = (words: Words): boolean => {
    const isLabel = phraseAt(room, words.seq)?.kind === "label";
    const label = isLabel && !whyBarred(words) && comparable(words.text ?? "");
    if (!label) return false;
    othersSaid ??= room.posts
      .filter(isReadable)
      .filter(({ kind, by }) => kind === "person" && by !== seat)
      .map(({ text }) => comparable(text))
      .join("\n");
    return namePattern([label]).test(othersSaid);
  };
  // The label of someone who withdrew earlier is erased too, if this person was its last backer.
  const theirs = [...room.posts, ...room.phrases].filter(
    (words) =>
      (words.by === seat || (leavers.includes(words.by) && isAdopted(words))) && !isShared(words),
  );
  holdQuoters(room, firstWordsOf(room, event), event);
  const telling = room.posts.filter(({ voice }) => voice?.tellsStances);
  bar(room, telling, { kind: "review", cause: event.seq });
  erase(room, theirs, event);
}

/** Recomputes every text that is derived from another, such as an option's label or a scripted post's quotes. */
export function resolveWords(room: RoomState): void {
  room.posts = room.posts.map((post) => {
    const [barred, unheard] = [whyBarred(post), whyUnheard(post)];
    const withheld = barred ? { why: barred, unheard } : unheard && { why: unheard };
    const text = post.template ? withQuotes(post, (of) => shownText(room, of)) : post.text;
    const isSame = withheld?.why === post.withheld?.why && text === post.text;
    return isSame ? post : { ...post, withheld, text };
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
      barred: label && whyBarred(label),
      stances: Object.fromEntries(stances),
    };
  });
}
