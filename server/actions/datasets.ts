import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import { type Publication, type PublishedKind, publishedKinds } from "@/core/contract/publishing";
import { byStaff } from "@/core/room/events";
import { demographics } from "@/server/export/people-tables";
import { publicationSchema } from "@/server/export/publication";
import { describeTables, streamTable, tableFormats } from "@/server/export/single-tables";
import { suggestMasks } from "@/server/export/suggest-masks";
import { payerOf } from "@/server/models/meter";
import { json } from "@/server/platform/database/json";
import { reopenRestored } from "@/server/privacy/restored-studies";
import { generalModelOf, generalModelToCall } from "@/server/studies/design/general-model";
import { action } from "./action";
import { flag, ofDataset, ofDiscussion, ofStudy, pageNumber, text } from "./inputs";
import { onDataset, onDiscussion, onStudy, operator } from "./permissions";

const extra = (demographics: boolean): string => (demographics ? ", with demographics" : "");

const ofTexts = ofDataset.extend({
  search: text(200).catch(""),
  kind: z
    .enum(Object.keys(publishedKinds) as PublishedKind[])
    .optional()
    .catch(undefined),
  marked: z.enum(["masked", "doubtful"]).optional().catch(undefined),
  page: pageNumber,
});

export const readExport = action({
  input: ofDataset,
  permission: onDataset("view"),
  async run({ db, studies, reviews }, { dataset }, { study, studyId, can }) {
    const owner = studyId ? await studies.find(studyId) : undefined;
    const stored = owner ?? (await db.room.findUnique({ where: { id: dataset } }));
    const barred = can("edit") ? await reviews.barred(dataset) : [];
    return succeed({
      edits: can("edit"),
      simulated: study?.simulated,
      source: study?.design.recruit.source,
      publication: stored?.publication as Publication,
      held: barred.filter(({ cleared }) => !cleared).length,
      restored: owner?.unsureSince ? { studyId: owner.id, owns: can("own") } : undefined,
    });
  },
  audit: "only-reads",
});

/** One page of all the free text that the dataset would publish, with its masks. */
export const readTexts = action({
  input: ofTexts,
  permission: onDataset("edit"),
  run: async (
    { textReview, reviews, endpoints, studies },
    { dataset, ...query },
    { study, studyId },
  ) =>
    succeed({
      query,
      isStudy: Boolean(study),
      ...(await textReview.read(dataset, query)),
      barred: await reviews.barred(dataset),
      model: (await generalModelOf(endpoints, await studies.find(studyId ?? "")))?.name,
    }),
  audit: "only-reads",
});

/** The value is the phrases, on one page of the review, that a model would mask. */
export const askForMasks = action({
  input: ofTexts,
  permission: onDataset("edit"),
  async run({ textReview, db, endpoints, clock, studies }, { dataset, ...query }, { studyId }) {
    const study = await studies.find(studyId ?? "");
    const ref = await generalModelToCall({ db, endpoints }, study);
    if (!ref) return fail("This needs a language model.", "needs-model");
    const { texts } = await textReview.read(dataset, query);
    const allowed = texts.filter(({ kind }) => kind !== "demographic");
    const model = endpoints.model(ref, clock, { purpose: "masks", ...payerOf(dataset, studyId) });
    return suggestMasks(model, clock, allowed);
  },
  audit: () => "Sent a page of free text to the model, for suggested masks",
});

/** A licence that is not known is refused by itself, so that the authors and the citation are not lost with it. */
export const setPublication = action({
  input: ofDataset.extend({ ...publicationSchema.shape, license: text(1_000).optional() }),
  permission: onDataset("edit"),
  async run({ db }, { dataset, license: typed, ...rest }, { studyId }) {
    const where = { id: studyId ?? dataset };
    const known = parse(publicationSchema.shape.license, typed);
    const license = known.ok ? known.value : undefined;
    const data = { publication: json({ ...rest, license }) };
    await (studyId ? db.study.updateMany({ where, data }) : db.room.updateMany({ where, data }));
    return known.ok
      ? succeed("Saved.")
      : fail(
          `"${typed}" is not a licence that Milliner knows, so none is set. ${known.error}. The authors and the citation are saved.`,
        );
  },
  auditAttempt: () => "Set the dataset's licence, authors and citation",
  audit: "in-attempt",
});

export const confirmWithdrawals = action({
  input: ofStudy,
  permission: onStudy("own"),
  run: ({ db, clock }, _, { study }) =>
    reopenRestored(db, study, clock.now()).then(() => succeed()),
  audit: () => "Confirmed who had withdrawn since the restored backup",
});

/** A mask on one of a study's discussions holds for the whole study. */
export const setMask = action({
  input: ofDataset.extend({ text: z.string().default(""), masked: z.boolean() }),
  permission: onDataset("edit"),
  run: ({ maskRules }, { dataset, text, masked }, { studyId }) =>
    maskRules.setMask(studyId ? { studyId } : { roomId: dataset }, text, masked),
  audit: ({ masked }) => (masked ? "Added a mask" : "Undid a mask"),
});

/** Clears a post, an option or a reason for export, takes that back, or erases it. */
export const reviewText = action({
  input: ofDiscussion.extend({ target: z.int32(), verdict: z.enum(["clear", "hold", "erase"]) }),
  permission: onDiscussion("edit"),
  run: ({ reviews }, { discussion, target, verdict }, { account }) =>
    reviews.settle(discussion, byStaff(account.id), target, verdict),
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
  audit: { givesOut: ({ demographics }) => `Downloaded the dataset${extra(demographics)}` },
});

export const listTables = action({
  input: ofDataset,
  permission: onDataset("view"),
  run: ({ datasets, config }, { dataset }, { can }) =>
    describeTables(datasets, config.MILLINER_DATA, dataset, can("edit")),
  audit: "only-reads",
});

/** The value is a stream of the file. */
export const downloadTable = action({
  input: ofDataset.extend({
    table: text(100).describe("A name from the list of tables, such as posts."),
    format: z.enum(tableFormats).default("json"),
  }),
  permission: (services, caller, input) =>
    onDataset(input.table === demographics.name ? "edit" : "view")(services, caller, input),
  run: ({ datasets, config }, wanted) => streamTable(datasets, config.MILLINER_DATA, wanted),
  audit: { givesOut: ({ table }) => `Downloaded the table ${table}` },
});

export const downloadTranscript = action({
  input: ofDiscussion,
  permission: onDiscussion("view"),
  async run({ datasets }, { discussion }, { can }) {
    const made = await datasets.transcript(discussion, can("edit"));
    return made.ok ? succeed({ file: made.value, unmasked: can("edit") }) : made;
  },
  audit: {
    givesOut: (_, { unmasked }) => `Downloaded the ${unmasked ? "unmasked" : "masked"} transcript`,
  },
});

/** Writes into a folder on the server, so it is for the command line alone. */
export const exportDataset = action({
  input: z.object({
    dataset: z.string(),
    folder: z.string(),
    demographics: flag,
    only: z.array(z.string()).optional(),
    publication: publicationSchema.optional(),
  }),
  permission: operator,
  async run({ datasets, withdrawals }, { dataset, folder, ...options }, { onProgress }) {
    // A command may run while no server does, which would otherwise finish these.
    await withdrawals.finish();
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
