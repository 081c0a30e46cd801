import { setTimeout } from "node:timers/promises";
import type { SeatCommand } from "@/core/room/commands";
import { present, type RoomState, type Person as Seated } from "@/core/room/state";
import type { Study } from "@/server/studies/study";
import { onProlific, prolificId, surveyOf } from "../designs";
import { times } from "../run";
import { inParallel } from "../site";
import { type Person, type Stage, visitor } from "./stage";

async function crowd(stage: Stage, study: string, given: (n: number) => object): Promise<Person[]> {
  const numbers = Array.from({ length: stage.people }, (_, n) => n + 1);
  const people = await inParallel(numbers, 50, (n) => stage.arrive(study, given(n), "untimed"));
  for (const { participant } of people) stage.services.presence.enter(participant, participant);
  return people;
}

async function tick({ services }: Stage, study: string): Promise<void> {
  await services.conductor.tick((await services.studies.find(study)) as Study);
}

/** One more person's way into a study that has the stage's people in it, and what a researcher does for them. */
export async function takingPart(stage: Stage): Promise<void> {
  const design = { ...surveyOf(30), recruit: onProlific.recruit };
  const study = await stage.untimed("addStudy", { design });
  await stage.untimed("launchStudy", { study });
  await crowd(stage, study, (n) => ({ id: prolificId(n) }));
  const { code } = (await stage.services.studies.find(study)) as Study;
  await stage.call("readStudyEntrance", { code, id: "" }, visitor());
  const id = prolificId(0);
  const { participant, token, caller } = await stage.arrive(study, { id });
  await stage.call("resume", { token }, visitor());
  await stage.call("submitStep", { participant, step: 0, answers: true }, caller);
  await stage.call("readOwnStep", { participant }, caller);
  const answers = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`q${n}`, "Yes"]));
  await stage.call("saveAnswers", { participant, step: 1, answers }, caller);
  await stage.call("submitStep", { participant, step: 1, answers }, caller);
  await stage.call("confirmPresence", { participant }, caller);

  await stage.call("callResearcher", { participant, text: "Help" }, caller);
  await stage.untimed("arrive", { code, id, ask: true }, visitor());
  await stage.call("listNeeds", {});
  const { requests } = await stage.call("readMonitor", { study, find: "" });
  await stage.call("answerAccessRequest", {
    study,
    key: requests[0]?.key as string,
    approved: true,
  });
  const call = await stage.services.db.call.findFirstOrThrow({
    where: { participantId: participant },
  });
  await stage.call("answerHelpCall", { study, participant, text: "Here" });
  await stage.call("closeHelpCall", { study, call: call.id });
  await stage.call("markRepliesRead", { participant }, caller);
  await stage.call("removeParticipant", { study, participant });
  await stage.call("reinstateParticipant", { study, participant });
  await stage.call("comeBack", { participant }, caller);
  await stage.call("setEnding", { study, participant, ending: "no-group" });
  await stage.call("withdraw", { participant }, caller);
  await stage.untimed("deleteStudy", { study });
}

/** Each group's first person proposes one of three options, and the group confirms it. */
async function decide({ services: { db, rooms } }: Stage, studyId: string): Promise<void> {
  const all = await db.room.findMany({ where: { studyId }, select: { id: true } });
  await inParallel(all, 50, async ({ id }, n) => {
    const people = (await rooms.open(id))?.state.people ?? [];
    const seats = people.filter(({ attendance }) => attendance === "in").map(({ seat }) => seat);
    const send = async (seat = "", command: SeatCommand): Promise<number> => {
      const receipt = await rooms.submit(id, seat, command);
      if (!receipt.ok) throw new Error(`A room refused "${command.type}": ${receipt.refusal}`);
      return receipt.seq;
    };
    const text = ["A park", "A library", "New homes"][n % 3] as string;
    const option = await send(seats[0], { type: "add-option", text });
    const motion = await send(seats[0], { type: "move", options: [option] });
    for (const seat of seats.slice(1)) await send(seat, { type: "vote", motion, yes: true });
  });
}

/** Someone posts an insult, and the host dismisses its flag. */
async function moderate(stage: Stage, study: string): Promise<void> {
  const { db, rooms } = stage.services;
  const { id } = await db.room.findFirstOrThrow({ where: { studyId: study } });
  const [{ seat }] = present((await rooms.open(id))?.state as RoomState) as [Seated];
  await rooms.submit(id, seat, { type: "post", text: "What a stupid idea" });
  // A flag is stored just after its post.
  for (let tries = 0; tries < 500 && (await db.flag.count()) === 0; tries++) await setTimeout(10);
  const [flag] = await stage.call("listFlags", {});
  await stage.call("settleFlag", { dataset: study, flag: flag?.id as string, status: "dismissed" });
}

/** A class of the stage's people, from its start to the last round. */
export async function hostingAClass(stage: Stage): Promise<void> {
  const { db } = stage.services;
  await stage.call("readClassForm", {});
  const questions = [{ question: "What should be built on the old car park?" }];
  const study = await stage.call("createClass", { questions, groupSize: 3, withoutModel: true });
  const [{ participant, caller }] = (await crowd(stage, study, () => ({}))) as [Person];
  await tick(stage, study);
  // The rooms are made and filled by the tick that follows.
  await stage.time("startEveryone", async () => {
    await stage.untimed("startEveryone", { study });
    await tick(stage, study);
  });
  await stage.call("announceToClass", { study, text: "Two minutes more" });
  await stage.call("extendRooms", { study, minutes: 2 });
  const other = await db.group.findFirstOrThrow({
    where: { studyId: study, participants: { none: { id: participant } } },
  });
  await stage.call("moveParticipant", { study, participant, group: other.id });
  await tick(stage, study);
  await stage.call("advanceRooms", { study, question: 1, to: "choosing" });
  await decide(stage, study);
  await moderate(stage, study);
  const { link } = await stage.call("readWall", { study });
  await stage.call("readSeatClaim", { participant }, visitor());
  await stage.call("claimSeat", { participant }, visitor());
  const [newcomer] = (await stage.call("readOwnStep", { participant }, caller)).page.otherBrowsers;
  await stage.call(
    "answerOtherBrowser",
    { participant, key: newcomer?.key as string, mine: true },
    caller,
  );
  await stage.call("readNameDoubts", { study });
  await stage.call("settleNameDoubt", { study, context: "0".repeat(64), isName: true });
  await stage.call("readCodePage", { acceptLanguage: "en" }, visitor());
  await stage.call("findClass", { code: link?.code ?? "" }, visitor());
  await stage.call("readClass", { study });
  await stage.time("endClass", async () => {
    await stage.untimed("endClass", { study });
    // One tick closes the rooms, and the next finds them closed.
    await times(2, () => tick(stage, study));
  });

  await stage.call("downloadParticipation", { study });
  await stage.call("runClassAgain", { study, name: "9C" });
  const { rooms = [] } = (await stage.call("readApprovals", { study, forReport: true })) ?? {};
  await stage.call("letWordsThrough", {
    study,
    rooms: rooms.map(({ discussion, words }) => ({
      discussion,
      items: words.map(({ item }) => item),
    })),
  });
  await stage.call("setAutomaticApproval", { study, on: true });
  await stage.call("startLastRound", { study });
  const round = (await stage.call("readOwnStep", { participant }, caller)).page.lastRound;
  const choice = round?.questions[0]?.choices[0]?.id as string;
  await stage.call("voteInLastRound", { participant, choice }, caller);
  await stage.call("readLastRound", { study });
  await stage.call("closeLastRound", { study });
  await stage.call("discardLastRound", { study });
}
