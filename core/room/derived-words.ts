import { type Option, type Phrase, type Post, postAt, type RoomState, type Words } from "./state";
import { mayQuoteAnything, whyBarred, wordsAt } from "./words";

// What has been made from a text, and so is at risk when that text is hidden or erased.

/** The labels of the options that were raised from a post, in all their wordings. */
export function raisedFrom(room: RoomState, post: number): Phrase[] {
  return room.phrases.filter(({ source }) => source === post);
}

/** What was freely written after event `from` and so may quote it, with the options raised from that. */
export function mayQuoteSince(room: RoomState, from: number): (Post | Phrase)[] {
  const mayQuote = (words?: Post | Phrase): boolean =>
    words !== undefined && words.seq > from && mayQuoteAnything(words);
  return [
    ...room.posts.filter(mayQuote),
    ...room.phrases.filter((phrase) => mayQuote(phrase) || mayQuote(postAt(room, phrase.source))),
  ];
}

/**
 * The options raised from a text, and the reasons that its author gave for them. Those reasons
 * would otherwise be out of reach, once the option's card is gone.
 */
export function hiddenWith(room: RoomState, target: number): Phrase[] {
  const author = wordsAt(room, target)?.by;
  const options = room.options
    .filter(({ post, labelSeq }) => post === target || labelSeq === target)
    .map(({ id }) => id);
  return room.phrases.filter(
    ({ source, by, option = 0 }) =>
      source === target || (by === author && options.includes(option)),
  );
}

/** Everything that hiding this text hides or holds back too, in the order in which it was written. */
export function goesWith(room: RoomState, target: number): (Post | Phrase)[] {
  const all = new Set([...hiddenWith(room, target), ...mayQuoteSince(room, target)]);
  return [...all].sort((a, b) => a.seq - b.seq);
}

/** Whether an option is the decision, or someone besides its author backs it or has confirmed it. */
function isGroups(room: RoomState, option: Option, author: string, leaver?: string): boolean {
  const others = room.people.filter(({ seat, withdrawn }) => seat !== leaver && !withdrawn);
  if (room.decision?.options.includes(option.id)) return others.length > 0;
  const votes = room.motion?.options.includes(option.id) ? room.motion.votes : {};
  return others.some(
    ({ seat, attendance }) =>
      seat !== author &&
      attendance !== "removed" &&
      (option.stances[seat]?.stance === "back" || votes[seat]),
  );
}

/** Of these texts, the readable labels that the group has backed or decided on. A `leaver`'s backing does not count. */
export function groupsLabels(room: RoomState, texts: Words[], leaver?: string): number[] {
  return room.options.flatMap((option) => {
    const label = texts.find(({ seq }) => seq === option.labelSeq);
    return label && !whyBarred(label) && isGroups(room, option, label.by, leaver) ? label.seq : [];
  });
}

/** What a hide leaves unless staff say otherwise: the group's own options, and the reasons for those. */
export function keptByDefault(room: RoomState, target: number): number[] {
  const labels = groupsLabels(room, goesWith(room, target));
  const options = room.options.filter(({ labelSeq }) => labels.includes(labelSeq));
  const reasons = hiddenWith(room, target).filter(({ option }) =>
    options.some(({ id }) => id === option),
  );
  return [...labels, ...reasons.map(({ seq }) => seq)];
}
