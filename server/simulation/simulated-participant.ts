import type { Outcome } from "@/core/basics/outcome";
import type { Random } from "@/core/basics/random";
import { pick, shuffled } from "@/core/basics/random";
import type { Screen } from "@/core/contract/screens";
import { chosenOptions } from "@/core/room/board";
import type { DesignQuestion } from "@/core/study/pages";
import type { Answer, Answers, Question } from "@/core/study/survey";
import type { Model } from "@/server/models/model";
import { sleepUntil } from "@/server/platform/clock";
import { UserFault } from "@/server/platform/fault";
import type { Rooms } from "@/server/rooms/rooms";
import type { Conductor } from "@/server/studies/conductor";
import type { Study } from "@/server/studies/study";
import { play } from "./simulated-person";

export interface Stage {
  study: Study;
  conductor: Conductor;
  rooms: Rooms;
  model?: Model;
  /** Who has the study open. */
  here: Set<string>;
  /** Resolves when the study next tells this participant to look again. */
  told(participantId: string): Promise<void>;
}

/** Simulated people pass checks and screening, and otherwise answer at random. */
function answerTo(
  question: Question,
  designed: DesignQuestion | undefined,
  random: Random,
): Answer {
  const { correct, screenOut = [] } = designed ?? {};
  const { type, rows, min = 18, max = Math.max(min, 65) } = question;
  const choices = question.choices.filter((choice) => !screenOut.includes(choice));
  const one = (): string => pick(choices, random) ?? "";
  if (type === "number")
    return correct ? Number(correct) : Math.min(max, min + Math.floor(random() * (max - min + 1)));
  if (type === "text") return "Simulated answer";
  if (type === "matrix") return Object.fromEntries(rows.map((row) => [row, one()]));
  if (type === "ranking") return shuffled(question.choices, random);
  return type === "multiple" ? [one()] : correct || one();
}

/** One simulated participant, from arrival to their last screen. `quits` makes them drop out on the way. */
export async function participate(
  stage: Stage,
  id: string,
  random: Random,
  quits: boolean,
): Promise<void> {
  const { study, conductor, rooms, here } = stage;
  const { clock } = rooms;
  const { steps, meetings } = study.plan;
  const quitStep = quits ? Math.floor(random() * ((meetings.at(-1) ?? 0) + 1)) : Infinity;
  const pause = (seconds: number): Promise<void> =>
    sleepUntil(clock, clock.now() + Math.round(seconds * 1000 * (0.5 + random())));
  const submit = (step: number, input: unknown): Promise<Outcome> =>
    clock.during(conductor.journey.submit(id, step, input));
  let refusals = 0;
  let ballot: Answers = {};

  async function discuss(
    { roomId }: Screen & { kind: "discussion" },
    step: number,
  ): Promise<boolean> {
    const { durationSec } = (await rooms.open(roomId as string))?.state.setup ?? { durationSec: 0 };
    const quitAt = step >= quitStep ? clock.now() + random() * durationSec * 400 : undefined;
    const paceMs = Math.min(70_000, durationSec * 150);
    await play({
      rooms,
      roomId: roomId as string,
      seat: id,
      random,
      model: stage.model,
      paceMs,
      quitAt,
    });
    if (quitAt !== undefined) return false;
    const room = rooms.cached(roomId as string)?.state;
    const decided = room?.setup.board ? Boolean(room.decision) : random() < 0.8;
    const next = steps[step + 1];
    const [yes = "", no = ""] =
      next?.kind === "page" ? (next.page.questions[0]?.choices ?? []) : [];
    ballot = { ballot_decided: decided ? yes : no };
    if (room?.decision && room.setup.options) {
      const labels = chosenOptions(room).flatMap(({ label }) => label ?? []);
      ballot.ballot_choice = room.setup.answer ? labels : (labels[0] ?? "");
    }
    await pause(6);
    await submit(step, null);
    return true;
  }

  here.add(id);
  for (let going = true; going; ) {
    const told = stage.told(id);
    const { screen, step = 0 } = (await clock.during(conductor.journey.currentStep(id))) ?? {};
    const current = steps[step];
    if (!screen || screen.kind === "end") break;
    if (screen.kind === "group") await told;
    else if (screen.kind === "discussion") {
      if (screen.roomId) going = await discuss(screen, step);
      else await told;
    } else if (step >= quitStep) going = false;
    else if (screen.kind === "lobby") {
      if (screen.state === "check" || screen.state === "away")
        await pause(3).then(() => clock.during(conductor.journey.confirm(id)));
      else await told;
    } else {
      const designed = current?.kind === "page" ? current.page.questions : [];
      const questions = screen.kind === "page" ? screen.questions : [];
      const answers = Object.fromEntries(
        questions.map((question) => [
          question.name,
          answerTo(
            question,
            designed.find(({ name }) => name === question.name),
            random,
          ),
        ]),
      );
      await pause(12 + 4 * questions.length);
      const outcome = await submit(step, screen.kind === "consent" || { ...answers, ...ballot });
      if (!outcome.ok && ++refusals > 10)
        throw new UserFault(`Nobody can get past a page. ${outcome.error}`);
    }
  }
  here.delete(id);
}
