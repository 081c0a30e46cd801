import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { succeed } from "@/core/basics/outcome";
import { uploadChoices } from "@/core/contract/upload";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { withoutClaimsToPay } from "@/core/study/pay";
import { planNotes } from "@/server/analysis/planning/notes";
import { decodeText } from "@/server/files/decode";
import { spentUsd } from "@/server/models/spending";
import { publicOrigin } from "@/server/platform/urls";
import { describeEstimate, expectedCost } from "@/server/simulation/cost-estimate";
import { rehearsalPromise } from "@/server/simulation/prepare-rehearsal";
import { rehearsalNotes } from "@/server/simulation/rehearsal-report";
import { formFor } from "@/server/studies/design/design-form";
import { generalModelChoice } from "@/server/studies/design/general-model";
import { notReady } from "@/server/studies/design/preflight";
import { studyPresets } from "@/server/studies/design/presets";
import { asDesigned } from "@/server/studies/design/rehearsal-design";
import { revisionOf } from "@/server/studies/design/studies";
import { designPreview } from "@/server/studies/read-design";
import { action } from "./action";
import { flag, nothing, ofStudy, text, upload } from "./inputs";
import { onStudy, operator, signedIn } from "./permissions";

const headcount = z.coerce.number().int().min(1).max(limits.studyPlaces);
/** With the revision that a page showed, an action is refused if the design has changed since. */
const ofRevision = ofStudy.extend({ revision: text(64).optional() });

export const listStudies = action({
  input: nothing,
  permission: signedIn,
  run: async ({ studies }, _, { account }) =>
    succeed({ rows: await studies.list(account), presets: studyPresets }),
  audit: "only-reads",
});

export const previewDesignFile = action({
  input: z.object({ file: upload, choices: uploadChoices.default({}) }),
  permission: signedIn,
  run: async (_, { file, choices }) => succeed(designPreview(file.bytes, choices)),
  audit: "only-reads",
});

/** Starts from a design file if one is given, and otherwise from a preset. */
export const createStudy = action({
  input: z.object({
    preset: text(100).default(""),
    file: upload.optional(),
    choices: uploadChoices.default({}),
  }),
  permission: signedIn,
  async run({ studies }, { preset, file, choices }, { account }) {
    if (!file) return studies.create(account.id, { preset });
    const decoded = decodeText(file.bytes, choices.encoding);
    return decoded.ok ? studies.create(account.id, { text: decoded.value }) : decoded;
  },
  audit: (_, studyId) => ({ studyId, what: "Created the study" }),
});

export const readStudyHeading = action({
  input: ofStudy,
  permission: onStudy("view"),
  async run(services, _, { study, can }) {
    const { title, status, simulated, rehearsalOf } = study;
    return succeed({
      title,
      status,
      simulated,
      rehearsalOf,
      pacedBy: pacingOf(study.design).by,
      closedAfterRestore: Boolean(study.unsureSince),
      pays: can("edit") && !simulated,
      notes: simulated ? await rehearsalNotes(services, study) : [],
    });
  },
  audit: "only-reads",
});

/** The link and the seats are for editors, and the list of members is for the owner. */
export const readStudy = action({
  input: ofStudy,
  permission: onStudy("view"),
  async run(services, _, { study, can, origin, account }) {
    const { studies, sharing, labSeats, config } = services;
    const { id, code, design, plan, status, simulated, designHash } = study;
    const { source, places } = design.recruit;
    const edits = can("edit");
    const seats = source === "lab" ? await labSeats.list(id) : undefined;
    const rehearsal = edits && !simulated ? await rehearsalPromise(services, study) : undefined;
    return succeed({
      status,
      simulated,
      designHash,
      source,
      places,
      edits,
      account: account.id,
      revision: edits ? revisionOf(design) : undefined,
      groupSize: design.groupSize,
      rounds: plan.rounds,
      cells: plan.cells.length,
      player: rehearsal?.player,
      rehearsalPromise: rehearsal?.promise,
      generalModel:
        edits && status !== "draft"
          ? await generalModelChoice(services.endpoints, study)
          : undefined,
      link: edits && !simulated ? { code, ...publicOrigin(config, origin) } : undefined,
      seatCount: seats?.length,
      seats: edits ? seats?.map(({ taken }) => ({ taken })) : undefined,
      rehearsals: (await studies.list(account)).filter(({ rehearsalOf }) => rehearsalOf === id),
      owns: can("own"),
      members: can("own") && !study.rehearsalOf ? await sharing.members(id) : undefined,
    });
  },
  audit: "only-reads",
});

export const readDesign = action({
  input: ofStudy,
  permission: onStudy("view"),
  run: async (
    { studies, library, endpoints },
    _,
    { study, study: { design, status }, can, account },
  ) =>
    succeed({
      account: account.id,
      revision: can("edit") ? revisionOf(design) : undefined,
      design: can("edit") ? asDesigned(design) : withoutClaimsToPay(asDesigned(design)),
      form: await formFor({ library, endpoints }, design),
      lacking: await studies.lacking(study),
      frozen: status !== "draft",
      edits: can("edit"),
    }),
  audit: "only-reads",
});

export const saveDesign = action({
  input: ofRevision.extend({ design: z.unknown() }),
  permission: onStudy("edit"),
  run: ({ studies }, { study, design, revision }) => studies.update(study, design, revision),
  audit: () => "Changed the design",
});

export const downloadDesign = action({
  input: ofStudy.extend({ format: z.enum(["yaml", "json"]) }),
  permission: onStudy("edit"),
  run: async ({ studies }, { format }, { study }) => succeed(await studies.file(study, format)),
  audit: { givesOut: () => "Downloaded the design" },
});

export const checkStudy = action({
  input: ofStudy,
  permission: onStudy("edit"),
  async run({ studies, endpoints, db }, _, { study }) {
    const { problems, notes } = await studies.preflight(study);
    if (problems.length > 0) return notReady(study, problems);
    const treatments = await studies.treatmentsOf(study);
    if (!treatments.ok) return treatments;
    const { places, spendingCap } = study.design.recruit;
    const costAt = await expectedCost(study, treatments.value, endpoints);
    const [cost = "", ...overCap] = describeEstimate(
      costAt(places),
      spendingCap,
      await spentUsd(db, study.id),
    );
    const plan = planNotes(study.design, treatments.value);
    return succeed({
      headline: "Ready to launch.",
      notes: [...plan.notes, cost, ...overCap, ...notes],
      warnings: [...plan.warnings, ...overCap, ...notes],
    });
  },
  audit: () => "Ran preflight",
});

export const launchStudy = action({
  input: ofRevision,
  permission: onStudy("edit"),
  run: ({ studies }, { revision }, { study }) => studies.launch(study, revision),
  audit: () => "Launched the study",
});

export const setStudyOpen = action({
  input: ofStudy.extend({ open: z.boolean() }),
  permission: onStudy("edit"),
  run: ({ studies }, { study, open }) => studies.setOpen(study, open),
  audit: ({ open }) => (open ? "Reopened the study" : "Closed the study"),
});

export const cloneStudy = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: ({ studies }, _, { study, account }) => studies.clone(account.id || undefined, study),
  audit: () => "Cloned the study",
});

/** The value is the id of the simulated study, which goes on after this has answered. */
export const rehearseStudy = action({
  input: ofStudy.extend({
    participants: headcount,
    dropoutPercent: z.coerce.number().min(0).max(100),
    /** The model plays the participants too. */
    played: flag,
  }),
  permission: onStudy("edit"),
  run: ({ rehearsals }, { participants, dropoutPercent, played }, { study }) =>
    rehearsals.start(study, {
      participants,
      seed: study.design.assignment.seed,
      dropout: dropoutPercent / 100,
      scripted: !played,
    }),
  audit: () => "Started a rehearsal",
});

/** Rehearses the text of a design file, and answers when the rehearsal has ended. */
export const rehearseDesign = action({
  input: z.object({
    design: z.string(),
    participants: headcount,
    seed: z.int32(),
    dropout: z.number().min(0).max(1),
    scripted: flag,
  }),
  permission: operator,
  async run({ rehearsals, studies }, { design: file, ...options }, { onProgress }) {
    const design = await studies.read(file);
    const study = design.ok ? await rehearsals.prepare(design.value, options) : design;
    if (!study.ok) return study;
    return rehearsals.run(study.value, options, (done) => onProgress?.(done, options.participants));
  },
  audit: (_, { study }) => ({ studyId: study, what: "Ran the rehearsal" }),
});

export const shareStudy = action({
  input: ofStudy.extend({ email: text(200), access: z.enum(["view", "edit", "none"]) }),
  permission: onStudy("own"),
  run: ({ sharing }, { study, email, access }) => sharing.share(study, email, access),
  audit: ({ email, access }) =>
    access === "none" ? `Stopped sharing with ${email}` : `Let ${email} ${access}`,
});

export const deleteStudy = action({
  input: ofStudy,
  permission: onStudy("own"),
  run: ({ studies }, { study }) => studies.remove(study).then(() => succeed()),
  audit: ({ study }) => ({ studyId: undefined, what: `Deleted the study ${study}` }),
});
