import type { Outcome } from "@/core/basics/outcome";
import type { Random } from "@/core/basics/random";
import type { PageScreen, Screen } from "@/core/contract/screens";
import { chosenOptions } from "@/core/room/board";
import type { RoomState } from "@/core/room/state";
import { isReadable, nameOf, speakerOf } from "@/core/room/state";
import type { Page } from "@/core/study/pages";
import type { Answers } from "@/core/study/survey";
import type { TaskView } from "@/core/study/task";
import type { Model } from "@/server/models/model";
import { sleepUntil } from "@/server/platform/clock";
import { UserFault } from "@/server/platform/fault";
import type { Rooms } from "@/server/rooms/rooms";
import type { Conductor } from "@/server/studies/running/conductor";
import type { Study } from "@/server/studies/study";
import { Mind, usualPersonas } from "./mind";
import { playedAnswers } from "./played-answers";
import { scriptedAnswers } from "./scripted-answers";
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

function lookBack(room: RoomState, seat: string): object {
  return {
    discussionOf: room.setup.question,
    youWere: nameOf(room, seat),
    groupConfirmed: room.decision
      ? chosenOptions(room).map(({ label }) => label)
      : room.setup.board
        ? "nothing"
        : undefined,
    posts: room.posts
      .filter(isReadable)
      .slice(-lastPosts)
      .map((post) => `${nameOf(room, speakerOf(post)) ?? "Researcher"}: ${post.text}`),
  };
}

const lastPosts = 60;

/** Markdown without the backslashes that keep quoted answers from being markup. */
const asRead = (markdown: string): string => markdown.replace(/\\([!-/:-@[-`{-~])/g, "$1").trim();

/** One simulated participant, from arrival to their last screen. `quits` makes them drop out on the way. */
export async function participate(
  stage: Stage,
  id: string,
  random: Random,
  quits: boolean,
  number: number,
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
  let lastRoom: RoomState | undefined;
  const personas = study.design.personas.length > 0 ? study.design.personas : usualPersonas;
  const mind =
    stage.model && new Mind(stage.model, clock, personas[number % personas.length] as string);
  let lastTask: string | undefined;
  const read = (task: TaskView | undefined): void => {
    const shown = task && {
      question: task.question,
      yourOwnBrief: task.brief && asRead(task.brief),
      material: asRead(task.material),
    };
    if (shown && JSON.stringify(shown) !== lastTask) mind?.remember(shown);
    if (shown) lastTask = JSON.stringify(shown);
  };

  /** Everyone passes screening and every check, since a rehearsal needs its people. */
  async function answer(
    screen: PageScreen,
    step: number,
    { questions: designed }: Page,
  ): Promise<void> {
    const checks: Answers = {};
    const questions = screen.questions.flatMap((question) => {
      const {
        correct,
        attention,
        key = [],
        screenOut = [],
      } = designed.find(({ name }) => name === question.name) ?? {};
      const [right] = attention ? key : [correct];
      if (right)
        checks[question.name] =
          question.type === "number" ? Number(right) : question.type === "multiple" ? key : right;
      return right
        ? []
        : { ...question, choices: question.choices.filter((each) => !screenOut.includes(each)) };
    });
    read(screen.task);
    if (screen.text || screen.written?.length)
      mind?.remember({
        page: screen.title,
        text: asRead([screen.text, ...(screen.written ?? [])].join("\n\n")),
      });
    await pause(4 * questions.length);
    const answers = mind
      ? await playedAnswers(mind, screen, questions)
      : scriptedAnswers(questions, random, lastRoom);
    const outcome = await submit(step, { ...answers, ...checks });
    if (outcome.ok) return;
    // What the model did not answer stays missing. Nothing is made up in its place.
    if (mind)
      await clock.during(conductor.lifecycle.happen(study, { type: "finished-step", id, step }));
    else if (++refusals > 10) throw new UserFault(`Nobody can get past a page. ${outcome.error}`);
  }

  async function discuss(
    { roomId, task }: Screen & { kind: "discussion" },
    step: number,
  ): Promise<boolean> {
    const { durationSec } = (await rooms.open(roomId as string))?.state.setup ?? { durationSec: 0 };
    const quitAt = step >= quitStep ? clock.now() + random() * durationSec * 400 : undefined;
    const paceMs = Math.min(70_000, durationSec * 150);
    read(task);
    await play({
      rooms,
      roomId: roomId as string,
      seat: id,
      random,
      mind,
      paceMs,
      quitAt,
    });
    if (quitAt !== undefined) return false;
    lastRoom = rooms.cached(roomId as string)?.state;
    if (lastRoom) mind?.remember(lookBack(lastRoom, id));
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
      await pause(12);
      if (screen.kind === "page" && current?.kind === "page")
        await answer(screen, step, current.page);
      else await submit(step, true);
    }
  }
  here.delete(id);
}
