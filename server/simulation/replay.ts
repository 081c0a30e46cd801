import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { comparable, namePattern } from "@/core/basics/text";
import { openOptions, optionLabelled } from "@/core/room/board";
import type { SeatCommand } from "@/core/room/commands";
import { byClock, type Engine, type Phase, type Setup, type TriggerKind } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import type { TurnRecord } from "@/core/room/turn";
import { measure, phaseAt } from "@/server/analysis/measures";
import { engineOf, facilitatorOf, setupFor, type Treatment } from "@/server/facilitation/treatment";
import type { BoardAct, Recording } from "@/server/files/transcripts/recording";
import type { Model } from "@/server/models/model";
import type { Clock } from "@/server/platform/clock";
import { pseudonyms } from "@/server/rooms/create";
import type { Replay } from "./summary";
import { VirtualClock } from "./virtual-clock";
import { VirtualRoom } from "./virtual-room";

interface ReplayedPost {
  t: number;
  agent: string;
  move: string;
  trigger: TriggerKind;
  phase: Phase;
  engine: Engine;
  urgent?: boolean;
  text: string;
}

interface ReplayResult {
  id: string;
  facilitator: string;
  durationSec: number;
  modelCalls: number;
  promptTokens: number;
  completionTokens: number;
  /** The board at the close. */
  options: string[];
  posts: ReplayedPost[];
}

export interface Replayed {
  result: ReplayResult;
  measures: Replay;
  room: RoomState;
  turns: TurnRecord[];
}

export interface Conditions {
  model?: (clock: Clock) => Model;
  latencyMs?: number;
}

/** Long enough after the close for any owed post. */
const afterwardsMs = 600_000;

/** A speaker who bears an agent's name would seem to call it, so they are renamed, in the text too. */
function withoutAgentNames(recording: Recording, setup: Setup): Recording {
  const reserved = setup.agents.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  const taken = new Set(recording.participants.map(comparable));
  const spare = pseudonyms(setup, recording.id).filter((name) => !taken.has(comparable(name)));
  let { participants, messages, boardActs } = recording;
  for (const old of recording.participants) {
    if (reserved.length === 0 || !namePattern(reserved).test(old)) continue;
    const [name, pattern] = [spare.pop() ?? old, namePattern([old])];
    const rename = (speaker: string): string => (speaker === old ? name : speaker);
    participants = participants.map(rename);
    messages = messages.map(({ t, speaker, text }) => ({
      t,
      speaker: rename(speaker),
      text: text.replace(pattern, name),
    }));
    boardActs = boardActs?.map((act) => ({ ...act, speaker: rename(act.speaker) }));
  }
  return { ...recording, participants, messages, boardActs };
}

/** Does again what someone did on the board. An option that this facilitator has not put there, they add themselves. */
async function repeatAct(room: VirtualRoom, seat: string, { act, options }: BoardAct) {
  const submit = (command: SeatCommand): Promise<unknown> =>
    room.rooms.submit(room.id, seat, command);
  for (const text of options)
    if (!optionLabelled(room.state, text)) await submit({ type: "add-option", text });
  const ids = options.flatMap((label) => optionLabelled(room.state, label)?.id ?? []);
  const { motion } = room.state;
  if (act === "confirm") await submit({ type: "move", options: ids });
  else if (act === "reopen") await submit({ type: "reopen" });
  else if (act === "decline") await submit({ type: "vote", motion: motion?.id ?? 0, yes: false });
  else if (act !== "add")
    for (const option of ids) await submit({ type: "set-stance", option, stance: act });
}

/** Plays what people said into a room on a virtual clock. They do not react to the facilitator. */
export async function replay(
  original: Recording,
  treatment: Treatment,
  conditions: Conditions = {},
): Promise<Replayed> {
  const { id, topic: question, language, durationSec } = original;
  const start = Math.floor(Date.now() / 60_000) * 60_000;
  const clock = new VirtualClock(start, conditions.latencyMs);
  const expected = original.participants.length;
  const { plannedSec = 0, material, brief, ...choices } = original.setting ?? {};
  const setup = {
    ...setupFor(treatment, { ...choices, question, language, expected }),
    durationSec: Math.max(plannedSec, durationSec),
    // Recorded people cannot answer a go-round.
    goRounds: undefined,
  };
  const { participants, messages, boardActs = [] } = withoutAgentNames(original, setup);
  const given = conditions.model?.(clock);
  let uncounted = 0;
  const model: Model | undefined = given && {
    name: given.name,
    async ask(request) {
      // This room is in memory only. It may have a stored room's id, whose study must not pay for it.
      const reply = await given.ask({ ...request, roomId: undefined });
      if (reply.usage.unpriced) uncounted++;
      return reply;
    },
  };
  const briefing = material || brief ? { material, brief } : undefined;
  const room = new VirtualRoom(id, setup, facilitatorOf(treatment, model), clock, briefing);

  const seatOf = (speaker: string): string => `s${participants.indexOf(speaker)}`;
  let refused = 0;
  for (const { t, speaker, text } of messages) {
    const command = { type: "post", text: text.trim() } as const;
    clock.at(start + Math.round(t * 1000), async () => {
      if (!(await room.rooms.submit(id, seatOf(speaker), command)).ok) refused++;
    });
  }
  // One act's commands must all be in before the next, though both have the same time.
  let acting = Promise.resolve();
  for (const act of boardActs) {
    clock.at(start + Math.round(act.t * 1000), () => {
      acting = acting.then(() => repeatAct(room, seatOf(act.speaker), act));
      return acting;
    });
  }
  if (plannedSec > durationSec) {
    const close = { type: "close", reason: "finished" } as const;
    clock.at(start + Math.round(durationSec * 1000) + 1, () =>
      room.rooms.submit(id, byClock, close),
    );
  }
  for (const name of participants) {
    void room.rooms.submit(id, byClock, { type: "join", seat: seatOf(name), names: [name] });
  }
  await clock.advanceTo(start + durationSec * 1000 + afterwardsMs);

  const { state } = room;
  const { events, turns } = room.store;
  const measures = { ...measure(state, events, turns), refused, uncounted };
  const posts = state.posts.flatMap(({ seq, at, voice, cause, text, withheld }): ReplayedPost[] => {
    if (!voice || !cause || !text || withheld) return [];
    const { agent, engine } = voice;
    return [
      {
        t: (at - start) / 1000,
        agent,
        move: cause.move,
        trigger: cause.trigger,
        phase: phaseAt(state, seq),
        engine,
        urgent: cause.urgent,
        text,
      },
    ];
  });
  const { calls: modelCalls, promptTokens, completionTokens } = measures;
  const result = {
    id,
    facilitator: treatment.name,
    durationSec,
    modelCalls,
    promptTokens,
    completionTokens,
    options: openOptions(state).flatMap(({ label }) => label ?? []),
    posts,
  };
  return { result, measures, room: state, turns };
}

/** What the command line prints of one replay. */
export interface ReplayReport extends Pick<Replayed, "result" | "measures"> {
  engine: ReturnType<typeof engineOf>;
}

export async function reportOnReplay(
  recording: Recording,
  treatment: Treatment,
  conditions: Conditions,
): Promise<Outcome<ReplayReport>> {
  const engine = engineOf(treatment);
  if (engine === "silent") {
    const advice = "Set OPENAI_API_KEY or OPENAI_BASE_URL.";
    return fail(`${treatment.name} needs a model. ${advice}`, "needs-model");
  }
  const { result, measures } = await replay(recording, treatment, conditions);
  return succeed({ result, measures, engine });
}
