import { setTimeout as sleep } from "node:timers/promises";
import { deviceCookie } from "@/core/contract/cookies";
import { sample } from "@/server/simulation/sample";
import { picture } from "../../tests/support/pictures";
import { plainDesign, surveyOf } from "../designs";
import { type Stage, visitor } from "./stage";

/** Builds and launches a design that has as many questions as the stage has people. */
export async function designing(stage: Stage): Promise<void> {
  const file = new File([JSON.stringify(surveyOf(stage.people))], "design.json");
  await stage.call("previewDesignFile", { file });
  await stage.call("addStudy", { design: await file.text() });
  const study = await stage.call("createStudy", { file });
  const { design, revision } = await stage.call("readDesign", { study });
  await stage.call("previewDraft", { study, design, seat: 1 });
  await stage.call("listQuotes", { study, design, field: "debrief" });
  await stage.call("saveDesign", { study, revision, design: { ...design, title: "Changed" } });
  await stage.call("previewStudy", { study, step: 2, cell: 1, seat: 1 });
  await stage.call("downloadDesign", { study, format: "yaml" });
  const saved = (await stage.call("readPlan", { study })).revision as string;
  const { assumed: power } = (await stage.call("readSampleSize", { study })) ?? {};
  await stage.call("adoptSampleSize", { study, revision: saved, places: 600, power });
  await stage.call("downloadDraft", { study, document: "preregistration" });
  await stage.call("checkStudy", { study });
  await stage.call("cloneStudy", { study });
  await stage.call("launchStudy", { study });
  await stage.call("amendStudy", { study, field: "recruit.places", value: 900, reason: "More" });
  await stage.call("readAmendments", { study });
  await stage.call("setStudyOpen", { study, open: false });

  const shown = await stage.call("uploadPicture", {
    file: new File([await picture(1_600)], "a.png"),
  });
  await stage.call("readPicture", { id: shown.split("/").at(-1) as string }, visitor());
}

/** Rehearses with a tenth of the stage's people. The time is until the rehearsal is over. */
export async function rehearsing(stage: Stage): Promise<void> {
  const participants = Math.ceil(stage.people / 10);
  const study = await stage.untimed("createStudy", { preset: "six-hats-trial" });
  await stage.time("rehearseStudy", async () => {
    const id = await stage.untimed("rehearseStudy", { study, participants, dropoutPercent: 0 });
    while (await stage.services.db.study.count({ where: { id, status: "rehearsing" } }))
      await sleep(100);
  });
  const design = await stage.untimed("downloadDesign", { study, format: "json" });
  await stage.call("rehearseDesign", { design, participants, seed: 1, dropout: 0 }, stage.operator);
}

/** A roster with a line for each of the stage's people. */
export async function lab(stage: Stage): Promise<void> {
  const design = { ...plainDesign, recruit: { source: "lab", places: 10_000 } };
  const study = await stage.untimed("addStudy", { design });
  // The second file corrects every name of the first.
  for (const name of ["Person", "Student"]) {
    const lines = Array.from({ length: stage.people }, (_, n) => `${name} ${n},s${n}`);
    const file = new File([["name,id", ...lines].join("\n")], "roster.csv");
    await stage.call("previewRoster", { study, file });
    await stage.call("addSeats", { study, file });
  }
  await stage.untimed("launchStudy", { study });
  const [seat] = (await stage.call("readSeatCards", { study })).seats;
  await stage.call("correctSeat", { study, seat: seat?.id as string, name: "Someone else" });
  const { participant, caller } = await stage.arrive(study, { id: seat?.seatCode });
  await stage.call("handOver", { participant }, caller);
  await stage.call("removeSeats", { study });
}

/** Previews a facilitator on a transcript with a post for each of the stage's people. */
export async function facilitators(stage: Stage): Promise<void> {
  const lines = Array.from({ length: stage.people }, (_, n) => {
    const { text } = sample.messages[n % sample.messages.length] ?? {};
    return `Speaker ${n % 3},${5 * n},"${text?.replaceAll('"', '""')}"`;
  });
  const file = new File([["speaker,seconds,text", ...lines].join("\n")], "transcript.csv");
  await stage.call("listFacilitators", {});
  await stage.call("readFacilitator", { from: "six-hats" });
  const draft = { name: "Mine", preset: "six-hats", settings: {} } as const;
  await stage.call("saveFacilitator", draft);
  await stage.call("previewTranscript", { file });
  await stage.call("previewFacilitator", { draft, other: "timed", file });
  await stage.call("replayRecording", { facilitator: "timed", recording: sample }, stage.operator);
}

export async function singleDiscussion(stage: Stage): Promise<void> {
  const form = { question: "What shall we do?", facilitator: "none" };
  const discussion = await stage.call("createDiscussion", form);
  await stage.call("renewInvite", { discussion });
  const { invite } = await stage.services.db.room.findUniqueOrThrow({ where: { id: discussion } });
  const code = invite as string;
  const { spareToken } = await stage.call("readInvite", { code }, visitor());
  const { device } = await stage.call("takeSeat", { code, spareToken }, visitor());
  await stage.call("readOwnRoom", { discussion }, visitor(`${deviceCookie}=${device}`));
  await stage.call("readWording", { discussion }, visitor());
  await stage.call("takePart", { discussion });
  await stage.call("commandDiscussion", { discussion, command: { type: "start" } });
  await stage.call("withdrawFromDiscussion", { discussion }, visitor(`${deviceCookie}=${device}`));
  await stage.call("deleteDiscussion", { discussion });
  await stage.untimed("deleteDiscussion", { discussion: await stage.call("tryItYourself", {}) });
}
