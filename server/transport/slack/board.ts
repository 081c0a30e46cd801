import type { KnownBlock } from "@slack/types";
import {
  chosenOptions,
  decisionCounts,
  holders,
  openOptions,
  optionsToChoose,
  rankedOptions,
  votesToDecide,
} from "@/core/room/board";
import { missedByFinishing } from "@/core/room/finish";
import { changeText, phraseText, type Worded } from "@/core/room/notice-text";
import { nameOf, type Option, present, type RoomState } from "@/core/room/state";
import { tally } from "@/core/room/vote";
import { languageOf } from "@/server/platform/language";
import { askingFirst, buttons, words } from "./blocks";
import { clipped } from "./text";

/** A room as a channel is shown it, with people's own names. */
export interface Shown extends Worded {
  id: string;
  names(ids: string[]): string;
  wording(seq: number): string;
}

export function shownAs(id: string, room: RoomState): Shown {
  const { ui, list } = languageOf(room.setup.language);
  const name = (each: string): string => nameOf(room, each) ?? ui("room.someone");
  const wording = (seq: number): string => phraseText({ room, ui }, seq);
  return { id, room, ui, wording, names: (ids) => list(ids.map(name)) };
}

/** A message takes 50 blocks, and an option needs two. */
const optionsShown = 15;

function optionBlocks({ id, room, ui, names, wording }: Shown, option: Option): KnownBlock[] {
  const standing = (stance: "back" | "object", key: string): string | false => {
    const seats = holders(room, option, stance);
    return seats.length > 0 && ui(key, { names: names(seats) });
  };
  const reasons = Object.entries(option.stances).map(
    ([seat, { reason }]) => reason && `${names([seat])}: ${reason}`,
  );
  const text = words(
    wording(option.labelSeq),
    standing("back", "board.backedBy"),
    standing("object", "board.objectedBy"),
    clipped(reasons.filter(Boolean).join("\n"), 500),
  );
  if (room.closed) return [text];
  const stance = { type: "set-stance", option: option.id, seen: option.labelSeq } as const;
  const move = { type: "move" as const, options: [option.id], seen: option.labelSeq };
  return [
    text,
    ...buttons(
      id,
      [ui("board.back"), { ...stance, stance: "back" }],
      [ui("board.object"), "object", { option: option.id }],
      optionsToChoose(room) === 1 && [ui("board.propose"), move],
    ),
  ];
}

/** The open vote, if there is one. */
export function motionBlocks({ id, room, ui, names, wording }: Shown): KnownBlock[] {
  const { motion } = room;
  if (!motion || room.closed) return [];
  const needed = votesToDecide(room);
  const key = motion.reopens ? "motionReopen" : room.decision ? "motionReplace" : "motion";
  const vote = { type: "vote", motion: motion.id } as const;
  return [
    words(
      ui(`board.${key}`, { name: names([motion.by]) }),
      ...room.options
        .filter((option) => motion.options.includes(option.id))
        .map(({ labelSeq }) => wording(labelSeq)),
      ui("board.confirmed", { count: tally(room, motion, needed).yes.length, needed }),
    ),
    ...buttons(
      id,
      [ui("board.confirm"), { ...vote, yes: true }, { style: "primary" }],
      [ui("board.notYet"), { ...vote, yes: false }],
    ),
  ];
}

export function outcomeBlock({ room, ui, wording }: Shown): KnownBlock {
  const counts = decisionCounts(room);
  if (!counts) return words(ui("closing.noConsensus"), ui("closing.noConsensusHint"));
  const labels = chosenOptions(room).map(({ labelSeq }) => wording(labelSeq));
  return words(ui("closing.decided"), ...labels, ui("board.count", counts));
}

export function proposalBlocks(shown: Shown): KnownBlock[] {
  const { id, room, ui, names } = shown;
  if (!room.proposal) return [];
  const { by, change, id: proposal } = room.proposal;
  const name = names([room.setup.agents[0]?.id ?? by]);
  const answer = { type: "answer-proposal", proposal } as const;
  return [
    words(ui("controls.proposal", { name, change: changeText(shown, change) })),
    ...buttons(
      id,
      [ui("controls.yes"), { ...answer, yes: true }],
      [ui("controls.no"), { ...answer, yes: false }],
    ),
  ];
}

const finishersIn = (room: RoomState) => ({
  count: room.finishers.length,
  total: present(room).length,
});

/** How a group that has decided brings its discussion to an end. */
export function finishBlocks({ id, room, ui }: Shown): KnownBlock[] {
  if (room.closed) return [];
  const finishers = finishersIn(room);
  return [
    words(
      undefined,
      ui("slack.howToFinish", { button: ui("board.finish") }),
      finishers.count > 0 && ui("board.finishers", finishers),
    ),
    ...buttons(id, [ui("board.finish"), { type: "finish", yes: true }, { style: "primary" }]),
  ];
}

function toolBlocks({ id, room, ui }: Shown): KnownBlock[] {
  const any = openOptions(room).length > 0;
  const finishers = finishersIn(room);
  return [
    ...(finishers.count > 0 ? [words(undefined, ui("board.finishers", finishers))] : []),
    ...buttons(
      id,
      [ui("board.addLabel"), "add", { style: "primary" }],
      any && [ui("slack.stance"), "stance"],
      any && [ui("board.propose"), "propose"],
      room.decision && [ui("board.reopen"), { type: "reopen" }],
      room.setup.goRounds && [ui("goRound.ask"), "ask"],
      room.setup.controlAccess !== "nobody" && [ui("controls.open"), "controls"],
      [
        ui("board.finish"),
        { type: "finish", yes: true },
        room.decision
          ? {}
          : askingFirst(ui("board.finish"), ui("board.finishConfirm"), ui("hide.cancel")),
      ],
      finishers.count > 0 && [ui("board.notYet"), { type: "finish", yes: false }],
      missedByFinishing(room) && [ui("board.finishAnyway"), { type: "finish-anyway" }],
    ),
  ];
}

/** Slack shows a date in each reader's own time zone, and leaves `fallback` for where it cannot. */
function endBlock({ room, ui }: Shown): KnownBlock {
  const { endsAt } = room.schedule;
  const timestamp = Math.round(endsAt / 1000);
  const fallback = `${new Date(endsAt).toISOString().slice(11, 16)} UTC`;
  const elements = [
    { type: "text" as const, text: `${ui("slack.ends")} ` },
    { type: "date" as const, timestamp, format: "{time}", fallback },
  ];
  return { type: "rich_text", elements: [{ type: "rich_text_section", elements }] };
}

export function boardBlocks(shown: Shown): KnownBlock[] {
  const { room, ui, names } = shown;
  const all = openOptions(room);
  // Options keep their order, so that a button does not move from under a finger.
  const leading = rankedOptions(room).slice(0, optionsShown);
  const options = all.filter((option) => leading.includes(option));
  const phase = room.closed
    ? "closed"
    : room.pausedAt
      ? "paused"
      : room.finalCall
        ? "final"
        : room.phase;
  const seats = present(room).map(({ seat }) => seat);
  return [
    words(
      `${ui("board.title")} · ${ui(`room.phase.${phase}`)}`,
      seats.length > 0 && ui("slack.people", { names: names(seats) }),
      ui(`board.rule.${room.setup.rule}`, { count: room.setup.topN }),
      !room.closed &&
        all.length > optionsShown &&
        ui("slack.more", { count: all.length - optionsShown }),
    ),
    ...(room.status === "running" && !room.pausedAt ? [endBlock(shown)] : []),
    ...options.flatMap((option) => optionBlocks(shown, option)),
    ...(room.decision ? [outcomeBlock(shown)] : []),
    ...(room.closed
      ? []
      : [...motionBlocks(shown), ...proposalBlocks(shown), ...toolBlocks(shown)]),
  ];
}
