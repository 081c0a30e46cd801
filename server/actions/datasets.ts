import { z } from "zod";
import { succeed } from "@/core/basics/outcome";
import { action } from "./action";
import { flag, ofDataset, ofDiscussion } from "./inputs";
import { noAccess, onDataset, onDiscussion, operator } from "./permissions";

const extra = (demographics: boolean): string => (demographics ? ", with demographics" : "");

export const readExport = action({
  input: ofDataset,
  permission: onDataset("view"),
  run: async ({ reviews }, { dataset }, { study, can }) =>
    succeed({
      edits: can("edit"),
      simulated: study?.simulated,
      source: study?.design.recruit.source,
      unreviewed: can("edit") ? await reviews.unreviewed(dataset) : [],
    }),
  audit: "only-reads",
});

export const listMasks = action({
  input: ofDataset,
  permission: onDataset("edit"),
  run: async ({ datasets }, { dataset }) => succeed(await datasets.masks(dataset)),
  audit: "only-reads",
});

/** A mask on one of a study's discussions holds for the whole study. */
export const setMask = action({
  input: ofDataset.extend({ text: z.string().default(""), masked: z.boolean() }),
  permission: onDataset("edit"),
  run: ({ maskRules }, { dataset, text, masked }, { studyId }) =>
    maskRules.setMask(studyId ? { studyId } : { roomId: dataset }, text, masked),
  audit: ({ masked }) => (masked ? "Added a mask" : "Undid a mask"),
});

/** Clears a post that awaits review for export, or erases it. */
export const reviewPost = action({
  input: ofDiscussion.extend({ postSeq: z.int32(), erase: z.boolean() }),
  permission: onDiscussion("edit"),
  run: ({ reviews }, { discussion, postSeq, erase }) =>
    reviews.settle(discussion, postSeq, erase).then(() => succeed()),
  audit: ({ postSeq, erase }) =>
    erase ? `Erased post ${postSeq}` : `Cleared post ${postSeq} for export`,
});

/** Clears a post, an option or a reason for export, takes that back, or erases it. */
export const reviewText = action({
  input: ofDiscussion.extend({ target: z.int32(), verdict: z.enum(["clear", "hold", "erase"]) }),
  permission: onDiscussion("edit"),
  run: ({ rooms }, { discussion, target, verdict }, { account }) =>
    rooms.submit(discussion, byStaff(account.id), { type: "review", target, verdict }).then(() => succeed()),
  audit: ({ target, verdict }) =>
    ({
      clear: `Cleared text ${target} for export`,
      hold: `Held text ${target} back from exports`,
      erase: `Erased text ${target}`,
    })[verdict],
});

/** The value is a stream of the zip file. */
export const downloadDataset = action({
  input: ofDataset.extend({ demographics: flag }),
  permission: (services, caller, input) =>
    onDataset(input.demographics ? "edit" : "view")(services, caller, input),
  run: ({ datasets }, { dataset, demographics }) => datasets.zip(dataset, { demographics }),
  audit: ({ demographics }) => `Downloaded the dataset${extra(demographics)}`,
});

export const downloadTranscript = action({
  input: ofDiscussion,
  permission: onDiscussion("view"),
  async run({ datasets }, { discussion }) {
    const transcript = await datasets.transcript(discussion);
    return transcript === undefined ? noAccess : succeed(transcript);
  },
  audit: () => "Downloaded the unmasked transcript",
});

/** Writes into a folder on the server, so it is for the command line alone. */
export const exportDataset = action({
  input: z.object({
    dataset: z.string(),
    folder: z.string(),
    demographics: flag,
    only: z.array(z.string()).optional(),
  }),
  permission: operator,
  async run({ datasets }, { dataset, folder, ...options }, { onProgress }) {
    const made = await datasets.export(dataset, folder, { ...options, onProgress });
    return made.ok
      ? succeed({ studyId: made.value.study?.id, discussions: made.value.rooms.length })
      : made;
  },
  audit: ({ dataset, demographics }, { studyId }) => ({
    studyId,
    roomId: dataset === studyId ? undefined : dataset,
    what: `Exported the dataset${extra(demographics)}`,
  }),
});
