"use server";

import { refresh } from "next/cache";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { Outcome } from "@/core/basics/outcome";
import type { ActionName, ValueOf } from "@/server/bridge";
import { request } from "./perform";

/** Where the browser goes once these actions have succeeded. */
const nextPage: { [Name in ActionName]?: (value: ValueOf<Name>) => string } = {
  changePassword: () => "/signin",
  createDiscussion: (id) => `/console/discussions/${id}`,
  tryItYourself: (id) => `/room/${id}`,
  takePart: (id) => `/room/${id}`,
  deleteDiscussion: () => "/console",
  createClass: (id) => `/console/studies/${id}/class`,
  runClassAgain: (id) => `/console/studies/${id}/class`,
  createStudy: (id) => `/console/studies/${id}/design`,
  cloneStudy: (id) => `/console/studies/${id}/design`,
  rehearseStudy: (id) => `/console/studies/${id}/monitor`,
  labelIntervention: ({ study, next }) =>
    `/console/studies/${study}/labels${next ? `?number=${next}` : ""}`,
  startComparison: (id) => `/console/facilitators/compare/${id}`,
  judgeBlindPair: ({ comparison, number }) =>
    `/console/facilitators/compare/${comparison}/judge?after=${number}`,
  deleteComparison: () => "/console/facilitators/compare",
  deleteStudy: () => "/console/studies",
};

/** Participants send these all the time. Each sets a value or names its step, so a repeat is harmless without a receipt. */
const needNoReceipt: ActionName[] = [
  "saveAnswers",
  "submitStep",
  "confirmPresence",
  "markRepliesRead",
];

/** After any other action the page is drawn again. */
const leavePageAlone: ActionName[] = [
  // A participant's page fetches its own data.
  ...needNoReceipt,
  "comeBack",
  "callResearcher",
  "withdraw",
  "answerOtherBrowser",
  "voteInLastRound",
  // These are frequent, or would take the page away.
  "listTurns",
  "listHelpCalls",
  "readModelRun",
  "previewRoster",
  "previewDemographics",
  "previewDesignFile",
  "previewDraft",
  "readSampleSize",
  "listQuotes",
  "uploadPicture",
  "previewTranscript",
  "estimateComparison",
  "askForMasks",
  "acceptInvitation",
];

/** A browser's ids are random and long, which is all that keeps one visitor's from another's. */
async function requestIdFor(name: ActionName): Promise<string | undefined> {
  const id = (await headers()).get("idempotency-key") ?? "";
  return id.length >= 16 && !needNoReceipt.includes(name) ? id : undefined;
}

/** The one server action. The browser can change both `fixed` and `values`, so neither is trusted. */
export async function act(
  name: ActionName,
  fixed: object,
  values?: object,
): Promise<Outcome<unknown>> {
  const outcome = await request(name, { ...values, ...fixed } as never, await requestIdFor(name));
  const path = outcome.ok && nextPage[name]?.(outcome.value as never);
  if (path) redirect(path);
  if (!leavePageAlone.includes(name)) refresh();
  return outcome;
}
