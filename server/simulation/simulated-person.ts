import { z } from "zod";
import type { Random } from "@/core/basics/random";
import { pick, shuffled } from "@/core/basics/random";
import { capitalised } from "@/core/basics/text";
import { openOptions, optionsToChoose, rankedOptions, taking } from "@/core/room/board";
import type { SeatCommand } from "@/core/room/commands";
import { personAt, type RoomState } from "@/core/room/state";
import { moment, roomPrompt } from "@/server/facilitation/toolkit/prompt";
import { proposalIn } from "@/server/facilitation/toolkit/proposals";
import { Consultation, ModelFailure } from "@/server/models/consultation";
import type { Model } from "@/server/models/model";
import { sleepUntil } from "@/server/platform/clock";
import { type Language, languageOf } from "@/server/platform/language";
import type { Rooms } from "@/server/rooms/rooms";

export interface Player {
  rooms: Rooms;
  roomId: string;
  seat: string;
  random: Random;
  /** Without one, the person follows a script. */
  model?: Model;
  /** The usual time between this person's posts. */
  paceMs: number;
  /** They stop at this time, as if the tab had closed. */
  quitAt?: number;
  /** They leave proposing a decision and finishing to others. */
  follows?: boolean;
  typing?(): void;
}

const lookEveryMs = 2_000;
const line = z.object({ text: z.string() });

const persona = `You play one participant in a rehearsal of a small group's text chat. Write that person's \
next message: informal, under 20 words, and responsive to what was just said. Put ideas forward early, \
and look for agreement once the phase is convergent. Reply with JSON: "text".`;

function scriptedLine(
  room: RoomState,
  { seat, random }: Player,
  { catalogue }: Language,
): string | undefined {
  const script = catalogue.simulated;
  const said = room.posts.map(({ text }) => text ?? "");
  const usual = new RegExp(script.filmCue, "iu").test(room.setup.question)
    ? script.films
    : script.ideas;
  const ideas = room.setup.options ?? usual;
  const raised = ideas.filter((idea) => said.some((text) => text.includes(idea)));
  const fresh = (lines: string[], idea = ""): string | undefined =>
    pick(
      lines.map((each) => each.replace("{idea}", idea)).filter((each) => !said.includes(each)),
      random,
    );

  if (room.decision) return fresh(script.content);
  const leader = rankedOptions(room)[0]?.label ?? raised[0];
  if (room.phase === "convergent" && leader) return fresh(script.settle, leader);
  const proposes = raised.length < 4 && (personAt(room, seat)?.posts === 0 || random() < 0.3);
  if (proposes || !leader)
    return fresh(
      script.propose,
      pick(
        ideas.filter((idea) => !raised.includes(idea)),
        random,
      ),
    );
  const agent = room.setup.agents[0];
  if (agent && random() < 0.06) return fresh(script.ask, agent.name);
  return fresh(script.comment, pick(raised, random) ?? leader);
}

async function nextLine(room: RoomState, player: Player): Promise<string | undefined> {
  const language = languageOf(room.setup.language);
  const { clock } = player.rooms;
  if (!player.model) return scriptedLine(room, player, language);
  const situation = { room, language, now: clock.now(), settings: {}, cursor: {} };
  const prompt = roomPrompt({ room }, persona, [
    ...moment(situation),
    `You are ${personAt(room, player.seat)?.name}.`,
  ]);
  const { askJson } = new Consultation(player.model, () => ({ deadline: clock.now() + 20_000 }));
  try {
    return (await askJson({ prompt, maxTokens: 150 }, line))?.text.trim();
  } catch (error) {
    if (error instanceof ModelFailure) return scriptedLine(room, player, language);
    throw error;
  }
}

/** Answers whatever the group is being asked, as an agreeable person would. */
function click(room: RoomState, { seat, follows }: Player): SeatCommand | undefined {
  const { motion, proposal, finishers, decision, setup } = room;
  if (motion && motion.votes[seat] === undefined)
    return { type: "vote", motion: motion.id, yes: true };
  if (proposal && setup.controlAccess === "vote" && proposal.votes[seat] === undefined) {
    return { type: "answer-proposal", proposal: proposal.id, yes: true };
  }
  const done = finishers.length > 0 || (decision && !follows);
  if (setup.earlyFinish && done && !finishers.includes(seat)) return { type: "finish", yes: true };
  return undefined;
}

function boardMove(room: RoomState, { seat, follows, random }: Player): SeatCommand | undefined {
  if (!room.setup.board || room.decision || room.motion) return undefined;
  if (room.setup.answer === "ranking") {
    const options = shuffled(openOptions(room), random).map(({ id }) => id);
    return room.finalCall && !follows ? { type: "move", options, seen: room.seq } : undefined;
  }
  const free = openOptions(room).filter(({ stances }) => !stances[seat]);
  const undecided = free.length === openOptions(room).length;
  const own = room.setup.options
    ? undecided && pick(free, random)
    : free.find(({ raisedBy }) => raisedBy === seat);
  const top = rankedOptions(room).slice(0, optionsToChoose(room));
  const backed = top.some((option) => taking(room, option, "back").length > 0);
  const settling = room.phase === "convergent" || (follows && backed);
  const next = settling
    ? top.find((option) => !option.stances[seat])
    : !follows && random() < 0.3 && own;
  if (next) return { type: "set-stance", option: next.id, stance: "back", seen: room.seq };
  if (room.finalCall && !follows && top.length > 0)
    return { type: "move", options: top.map(({ id }) => id), seen: room.seq };
  return undefined;
}

/** Plays one seat until the room closes, through the same commands that a browser sends. */
export async function play(player: Player): Promise<void> {
  const { rooms, roomId, seat, random, paceMs, quitAt = Infinity } = player;
  const { clock } = rooms;
  const send = async (command: SeatCommand | undefined): Promise<unknown> =>
    command && rooms.submit(roomId, seat, command);
  let speakAt = 0;
  let seen = 0;
  let replyTo: number | undefined;
  while (clock.now() < quitAt) {
    const room = (await rooms.open(roomId))?.state;
    if (!room || room.closed || personAt(room, seat)?.attendance === "removed") return;
    if (room.status === "running" && !room.pausedAt) {
      speakAt ||= clock.now() + paceMs * 0.35 * random();
      const asked = room.posts.slice(seen).findLast(({ to }) => to?.includes(seat));
      seen = room.posts.length;
      if (asked) {
        speakAt = Math.min(speakAt, clock.now() + 2 * lookEveryMs);
        // A reply to the facilitator would oblige it to answer in turn.
        if (asked.kind === "person" && !personAt(room, asked.by)?.simulated) replyTo = asked.seq;
      }
      await send(click(room, player));
      if (clock.now() + lookEveryMs >= speakAt) player.typing?.();
      if (clock.now() >= speakAt) {
        const text = await nextLine(room, player);
        const receipt = text
          ? await rooms.submit(roomId, seat, { type: "post", text, replyTo })
          : undefined;
        replyTo = undefined;
        const words = proposalIn(languageOf(room.setup.language), text ?? "");
        const idea = words && text?.slice(...words);
        if (idea && receipt?.ok && room.setup.board && !room.setup.options && !room.decision) {
          await send({
            type: "add-option",
            text: capitalised(idea),
            post: receipt.seq,
          });
        }
        await send(boardMove(room, player));
        speakAt = clock.now() + paceMs * (0.3 + 1.4 * random());
      }
    }
    // Everyone looks at the same moments, so that a rehearsal's writes share their commits.
    await sleepUntil(clock, (Math.floor(clock.now() / lookEveryMs) + 1) * lookEveryMs);
  }
}
