import { limits } from "@/core/basics/limits";
import { comparable, isExcerpt } from "@/core/basics/text";
import { hasLostLabel, isFixed, mayEdit, mayRestore, optionAt, optionLabelled } from "./board";
import type { SeatCommand } from "./commands";
import type { Actor, NewEvent } from "./events";
import { type Refusal, type Ruling, textRefusal } from "./refusal";
import { isReadable, type Option, type Post, postAt, type RoomState, speakerOf } from "./state";

type OptionCommand = Extract<SeatCommand, { type: `${string}-option` | "merge-options" }>;

/** Rules on commands that change which options are on the board. None moves a stance from one wording to another. */
export function decideOptions(room: RoomState, by: Actor, command: OptionCommand): Ruling {
  if (!room.setup.board || room.setup.options) return "not-allowed";
  if (command.type === "add-option") return add(room, by, command.text, command.post);
  if (command.type === "restore-option") return restore(room, by, command.option);

  const option = optionAt(room, command.option);
  if (!option) return "gone";
  if (isFixed(room, option)) return "option-fixed";
  if (command.type === "merge-options") {
    const { into } = command;
    if (into === option.id || !optionAt(room, into)) return "gone";
    return [{ type: "options-merged", option: option.id, into, carried: [] }];
  }
  if (!mayEdit(room, by, option)) return "not-allowed";
  if (command.type === "remove-option") return [{ type: "option-removed", option: option.id }];
  const { text } = command;
  if (text === option.label) return [];
  return labelRefusal(room, text, option) ?? [{ type: "option-renamed", option: option.id, text }];
}

function labelRefusal(room: RoomState, label: string, own?: Option): Refusal | undefined {
  const twin = optionLabelled(room, label);
  return twin && twin !== own ? "duplicate-option" : textRefusal(label, limits.optionChars);
}

function add(room: RoomState, seat: string, text: string, post?: number): Ruling {
  const source = postAt(room, post);
  if (post !== undefined && !(source && isReadable(source))) return "gone";
  const refusal = labelRefusal(room, text);
  if (refusal) return refusal;
  // Adding a merged option's label again must not make a fresh copy, which would lack its backing and objections.
  const merged = room.options.findLast(
    ({ mergedInto, label }) => mergedInto && label && comparable(label) === comparable(text),
  );
  if (merged) return [{ type: "option-restored", option: merged.id }];
  if (room.options.length >= limits.roomOptions) return "board-full";
  const own = { type: "option-added", origin: "person", raisedBy: seat } as const;
  // A label that is no excerpt of its source post belongs to whoever typed it, though the option
  // still points at the post.
  const quoted = source && isExcerpt(text, source.text);
  return [{ ...(quoted ? raisedIn(source) : { ...own, post: source?.seq }), text }];
}

function restore(room: RoomState, by: Actor, id: number): Ruling {
  const option = room.options.find((each) => each.id === id);
  if (!option || hasLostLabel(room, option)) return "gone";
  if (optionAt(room, id)) return [];
  if (!mayRestore(room, by, option)) return "not-allowed";
  if (option.label && optionLabelled(room, option.label)) return "duplicate-option";
  return [{ type: "option-restored", option: id }];
}

/** An option that was merged into one that has since been removed, hidden or erased comes back to the board. */
export function strandedOptions(room: RoomState): NewEvent[] {
  const { options } = room;
  const isGone = (id: number): boolean =>
    options.some((each) => each.id === id && (each.removedBy || hasLostLabel(room, each)));
  return options
    .filter(({ mergedInto }) => mergedInto && isGone(mergedInto))
    .map(({ id }) => ({ type: "option-restored", option: id }));
}

export function raisedIn(post: Post): NewEvent & { type: "option-added" } {
  const origin = post.kind === "facilitator" ? "ai" : "person";
  return { type: "option-added", post: post.seq, origin, raisedBy: speakerOf(post) };
}
