import { join } from "node:path";
import { scratchFolder } from "../../tests/support/image";
import { prolificToken, type startProlific } from "../../tests/support/prolific-server";
import { prolificId } from "../designs";
import { type Stage, visitor } from "./stage";

// What a researcher does with a study of the stage's people once it is over.

export interface Finished {
  study: string;
  discussion: string;
  participant: string;
}

export async function reading(
  stage: Stage,
  { study, discussion, participant }: Finished,
): Promise<void> {
  for (const name of [
    "listStudies",
    "pageStudies",
    "pagePresets",
    "pageDiscussions",
    "pageFacilitators",
  ] as const)
    await stage.call(name, {});
  for (const name of [
    "readStudyHeading",
    "readStudy",
    "summariseStudy",
    "pageStudyDiscussions",
    "readResults",
  ] as const)
    await stage.call(name, { study });
  const number = await stage.call("excludeFromAnalysis", {
    study,
    id: participant,
    reason: "A bot",
  });
  await stage.call("includeAgain", { study, number });
  for (const name of [
    "readDiscussion",
    "watchDiscussion",
    "listTurns",
    "listHelpCalls",
    "downloadTranscript",
  ] as const)
    await stage.call(name, { discussion });
  await stage.call("listDiscussions", { page: 1 });
  await stage.call("readMonitor", { study, find: "" });
  const { current } = await stage.call("readLabelling", { study, number: 1 });
  const intervention = current?.key as string;
  await stage.call("labelIntervention", { study, intervention, effect: "helpful", timing: "good" });
}

export async function reporting(stage: Stage, { study }: Finished): Promise<void> {
  const { tools } = await stage.call("readReport", { study });
  const [option] = tools ? (tools.groupings[0]?.options ?? []) : [];
  await stage.call("regroupOption", { study, wording: option?.[0]?.ref as string });
  await stage.call("resetGrouping", { study });
  await stage.call("downloadReport", { study });
  await stage.call("exportReport", { dataset: study }, stage.operator);
  await stage.call("shareReport", { study, shared: true });
  const { token } = await stage.services.db.reportShare.findFirstOrThrow({
    where: { studyId: study },
  });
  await stage.call("readSharedReport", { token }, visitor());
}

export async function publishing(stage: Stage, { study, discussion }: Finished): Promise<void> {
  const dataset = study;
  const lines = Array.from(
    { length: stage.people },
    (_, n) => `${prolificId(n + 1)},${20 + (n % 50)}`,
  );
  const file = new File([["Participant id,Age", ...lines].join("\n")], "demographics.csv");
  await stage.call("previewDemographics", { study, file });
  await stage.call("joinDemographics", { study, file });
  await stage.call("readDemographics", { study });
  await stage.call("downloadLinks", { study });
  await stage.call("readExport", { dataset });
  await stage.call("readTexts", { dataset, search: "", page: 1 });
  await stage.call("setMask", { dataset, text: "bowling", masked: true });
  await stage.call("readTexts", { dataset, search: "picnic", page: 1 });
  const post = await stage.services.db.roomEvent.findFirstOrThrow({
    where: { roomId: discussion, type: "posted" },
  });
  await stage.call("reviewText", { discussion, target: post.seq, verdict: "hold" });
  await stage.call("setPublication", { dataset, license: "CC-BY-4.0" });
  await stage.call("listTables", { dataset });
  await stage.call("downloadTable", { dataset, table: "posts" });
  await stage.call("downloadDataset", { dataset });
  await stage.call("exportDataset", { dataset, folder: scratchFolder() }, stage.operator);
}

export async function paying(
  stage: Stage,
  { study }: Finished,
  prolific: Awaited<ReturnType<typeof startProlific>>,
): Promise<void> {
  const adjust = () => stage.call("adjustBonus", { study, outsideId: prolificId(1), amount: 1 });
  await stage.call("readPay", { study });
  await stage.call("makeBatch", { study });
  await stage.call("downloadBatch", { study, batch: 1 });
  await stage.call("voidBatch", { study, batch: 1 });

  await stage.call("connectProlific", { study, token: prolificToken });
  await stage.call("createProlificDraft", {
    study,
    reward: 9,
    screenOutReward: 1,
    description: "A study",
  });
  for (let n = 1; n <= stage.people; n++) prolific.submit(prolificId(n), "AWAITING REVIEW", "A");
  await stage.call("listSubmissions", { study });
  await stage.call("settleSubmissions", { study, step: "approve" });
  await stage.call("makeBatch", { study });
  await stage.call("quoteBatch", { study, batch: 2 });
  const quoted = await stage.services.db.payBatch.findFirstOrThrow({
    where: { studyId: study, number: 2 },
  });
  await stage.call("payBatch", { study, batch: 2, totalCents: quoted.quoteCents as number });
  await stage.call("disconnectProlific", { study });
  await stage.untimed("connectProlific", { study, token: prolificToken });
  const [{ id: remoteId }] = prolific.studies;
  await stage.call("adoptProlificStudy", { study, remoteId });

  await adjust();
  await stage.call("makeBatch", { study });
  await stage.call("markBatchPaid", { study, batch: 3 });
}

export async function erasing(stage: Stage, { study, participant }: Finished): Promise<void> {
  const { db } = stage.services;
  const file = join(scratchFolder(), "backup");
  await stage.call("backUp", { file }, stage.operator);
  const { outsideId } = await db.identity.findUniqueOrThrow({
    where: { participantId: participant },
  });
  await stage.untimed("adjustBonus", { study, outsideId: outsideId as string, amount: 1 });
  await stage.call("withdrawParticipant", { study, participant });
  await stage.call("markWithdrawnPaid", { study, participant });
  await stage.call("finishRestore", { file }, stage.operator);
  await db.study.update({ where: { id: study }, data: { unsureSince: new Date() } });
  await stage.call("confirmWithdrawals", { study });
  await stage.call("deleteStudy", { study });
}
