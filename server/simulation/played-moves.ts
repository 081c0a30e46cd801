import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { firstChars } from "@/core/basics/text";
import { optionAt, optionLabelled, optionsToChoose } from "@/core/room/board";
import type { SeatCommand } from "@/core/room/commands";
import { missedByFinishing } from "@/core/room/finish";
import { type GoRound, personAt, type RoomState } from "@/core/room/state";
import { moment, roomPrompt } from "@/server/facilitation/toolkit/prompt";
import type { Prompt } from "@/server/models/model";
import { languageOf } from "@/server/platform/language";
import type { Mind } from "./mind";
import type { Move, Sitter } from "./scripted-moves";

const labels = z.array(z.string()).catch([]);
const reply = z.object({
  text: z.string().nullable(),
  newOption: z.string().nullable().catch(null),
  back: labels,
  objectTo: labels,
  propose: labels,
  vote: z.enum(["no", "yes"]).nullable().catch(null),
  readyToFinish: z.boolean().catch(false),
});

const replyForm = `You are in your group's text chat. The others cannot see your own brief, so they know of it only what you tell them. Reply with JSON:
- text: your next message, informal, under 30 words and responsive to what was just said, or null to say nothing.
- newOption: a few words to put on the board as a new option. Null if you have none, or if the options are fixed.
- back, objectTo: the exact labels of all the options on the board that you would now settle on, and of those that you object to. Back nothing while you only lean.
- propose: the exact labels that you ask the group to confirm as its decision, once it seems agreed or time is short. Otherwise empty.
- vote: "yes" or "no" if you are being asked to vote, and otherwise null.
- readyToFinish: true once the group has decided and you have nothing to add.`;

/** The vote that waits for this person, if one does. */
export function openVote({ motion, proposal, setup }: RoomState, seat: string): number | undefined {
  const votes = [motion, setup.controlAccess === "vote" ? proposal : undefined];
  return votes.find((vote) => vote && vote.votes[seat] === undefined)?.id;
}

function situation(room: RoomState, seat: string): string[] {
  const { motion, proposal, decision, setup } = room;
  const named = (ids: number[]): string =>
    JSON.stringify(ids.map((id) => optionAt(room, id)?.label));
  const vote = openVote(room, seat);
  const asked =
    vote === motion?.id
      ? motion?.reopens
        ? "take the decision back"
        : `confirm this as the decision: ${named(motion?.options ?? [])}`
      : `change the AI's settings: ${JSON.stringify(proposal?.change)}`;
  const lines = [
    `You are ${personAt(room, seat)?.name}.`,
    !setup.board && "There is no board, so only your message counts.",
    setup.board &&
      !setup.answer &&
      `The group must choose exactly ${optionsToChoose(room)} of the options.`,
    decision && `The group has decided on ${named(decision.options)}.`,
    vote && `You are being asked to vote on whether to ${asked}`,
  ];
  return lines.filter((line) => typeof line === "string");
}

function clicksOf(
  room: RoomState,
  { seat, follows }: Sitter,
  said: z.infer<typeof reply>,
): SeatCommand[] {
  const ids = (given: string[]): number[] =>
    given.flatMap((label) => optionLabelled(room, label)?.id ?? []);
  const [backed, objected, proposed] = [ids(said.back), ids(said.objectTo), ids(said.propose)];
  const seen = room.seq;
  const clicks = room.options.flatMap(({ id: option, stances }): SeatCommand[] => {
    const stance = objected.includes(option) ? "object" : backed.includes(option) ? "back" : "none";
    const changed = stance !== (stances[seat]?.stance ?? "none") && room.setup.answer !== "ranking";
    return changed ? [{ type: "set-stance", option, stance, seen }] : [];
  });
  const [vote, yes] = [openVote(room, seat), said.vote === "yes"];
  if (vote && said.vote)
    clicks.push(
      vote === room.motion?.id
        ? { type: "vote", motion: vote, yes }
        : { type: "answer-proposal", proposal: vote, yes },
    );
  if (proposed.length > 0 && !follows && !room.decision && (!room.motion || said.vote === "no"))
    clicks.push({ type: "move", options: proposed, seen });
  const finishing = said.readyToFinish && (!follows || room.finishers.length > 0);
  if (room.setup.earlyFinish && finishing !== room.finishers.includes(seat))
    clicks.push({ type: "finish", yes: finishing });
  else if (finishing && !follows && missedByFinishing(room)) clicks.push({ type: "finish-anyway" });
  return clicks;
}

const answer = z.object({ text: z.string().nullable(), option: z.string().nullable().catch(null) });

const answerForm = `You are in your group's text chat. The others cannot see your own brief, so they know of it only what you tell them. \
The facilitator has put a question to everyone, which each answers unseen. Reply with JSON:
- text: your answer, informal and under 30 words, or null to pass.
- option: the exact label of the option that your answer is about, if you are given some to choose from, or null.`;

function promptFor(
  room: RoomState,
  mind: Mind,
  now: number,
  form: string,
  lines: string[],
): (budgetChars: number) => Prompt {
  const language = languageOf(room.setup.language);
  const task = [...moment({ room, language, now, settings: {}, cursor: {} }), ...lines];
  return (budgetChars) =>
    roomPrompt({ room }, mind.system(budgetChars / 2, form), task)(budgetChars);
}

/** The model's answer to an open go-round. There is none if it fails. */
export async function playedAnswer(
  room: RoomState,
  { id, options }: GoRound,
  { seat }: Sitter,
  mind: Mind,
  now: number,
): Promise<SeatCommand | undefined> {
  const labels = options.flatMap((option) => optionAt(room, option)?.label ?? []);
  const lines = [
    `You are ${personAt(room, seat)?.name}. Answer the question in post ${id}.`,
    ...(labels.length > 0 ? [`Choose from: ${JSON.stringify(labels)}`] : []),
  ];
  const said = await mind.ask(promptFor(room, mind, now, answerForm, lines), 300, answer);
  const option = optionLabelled(room, said?.option ?? "")?.id;
  return said && { type: "answer-go-round", goRound: id, text: said.text?.trim(), option };
}

/** One call decides all that a person posts, backs and votes in a turn. There is no move if it fails. */
export async function playedMove(
  room: RoomState,
  sitter: Sitter,
  mind: Mind,
  now: number,
): Promise<Move | undefined> {
  const prompt = promptFor(room, mind, now, replyForm, situation(room, sitter.seat));
  const said = await mind.ask(prompt, 500, reply);
  return (
    said && {
      text: said.text?.trim(),
      option: firstChars(said.newOption?.trim() ?? "", limits.optionChars),
      backsOption: said.back.includes(said.newOption ?? ""),
      clicks: clicksOf(room, sitter, said),
    }
  );
}
