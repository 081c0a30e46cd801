import { z } from "zod";
import { succeed } from "@/core/basics/outcome";
import { uploadChoices } from "@/core/contract/upload";
import { studyLink } from "@/core/study/link";
import { publicOrigin } from "@/server/platform/urls";
import { ifMissingChoices } from "@/server/studies/enrolment/lab-seats";
import { readRoster, rosterPreview } from "@/server/studies/enrolment/roster";
import { action } from "./action";
import { id, ofStudy, tableUpload, text } from "./inputs";
import { onStudy } from "./permissions";

const ofFile = ofStudy.extend({ file: tableUpload, choices: uploadChoices.default({}) });

export const readSeatCards = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: async ({ labSeats, config }, _, { study, origin }) =>
    succeed({
      localOnly: publicOrigin(config, origin).localOnly,
      seats: await labSeats.list(study.id),
      labUrl: studyLink(publicOrigin(config, origin).origin, study.code, "lab"),
    }),
  audit: "only-reads",
});

export const previewRoster = action({
  input: ofFile,
  permission: onStudy("edit"),
  async run({ labSeats }, { study, file, choices }) {
    const preview = rosterPreview(file, choices);
    const roster = readRoster(file, choices);
    const missing = roster.ok && (await labSeats.missingFrom(study, roster.value));
    if (!missing || !preview.verdict.ok) return succeed(preview);
    return succeed({ ...preview, verdict: succeed(`${preview.verdict.value} ${missing}`) });
  },
  audit: "only-reads",
});

/** Adds a seat for each person on a roster if one is given, and otherwise blank seats. */
export const addSeats = action({
  input: ofFile.extend({
    count: z.coerce.number().default(0),
    file: tableUpload.optional(),
    ifMissing: z.enum(ifMissingChoices).default("keep"),
  }),
  permission: onStudy("edit"),
  async run({ labSeats }, { study, count, file, choices, ifMissing }) {
    const roster = file && readRoster(file, choices);
    if (roster && !roster.ok) return roster;
    const changes = await (roster
      ? labSeats.addRoster(study, roster.value, ifMissing)
      : labSeats.addBlank(study, count));
    if (!changes.ok) return changes;
    const { added, corrected, removed, withdrawn } = changes.value;
    const notes = [
      corrected > 0 && `Corrected: ${corrected}.`,
      removed > 0 && `Removed: ${removed}.`,
      withdrawn > 0 && `Left out because they withdrew: ${withdrawn}.`,
    ];
    return succeed([`Seats added: ${added}.`, ...notes].filter(Boolean).join(" "));
  },
  audit: ({ ifMissing }, summary) =>
    ifMissing === "keep"
      ? "Added lab seats"
      : `Changed the lab seats to match a roster. ${summary}`,
});

export const correctSeat = action({
  input: ofStudy.extend({
    seat: id,
    name: text(200).trim().default(""),
    outsideId: text(200).trim().default(""),
  }),
  permission: onStudy("edit"),
  run: ({ labSeats }, { study, seat, name, outsideId }) =>
    labSeats
      .correct(study, seat, name, outsideId)
      .then((saved) => (saved.ok ? succeed("Saved.") : saved)),
  audit: () => "Corrected a lab seat",
});

/** Without a seat, it removes all that have not been used. */
export const removeSeats = action({
  input: ofStudy.extend({ seat: id.optional() }),
  permission: onStudy("edit"),
  run: ({ labSeats }, { study, seat }) => labSeats.remove(study, seat),
  audit: (_, count) => `Removed unused lab seats: ${count}`,
});

export const downloadLinks = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: async ({ identities }, _, { study }) => succeed(await identities.linkFile(study)),
  audit: { givesOut: () => "Downloaded the file that links participants to outside ids" },
});

export const readDemographics = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: async ({ identities }, { study }) => succeed(await identities.joined(study)),
  audit: "only-reads",
});

export const previewDemographics = action({
  input: ofFile,
  permission: onStudy("edit"),
  run: async ({ identities }, { study, file, choices }) =>
    succeed(await identities.demographicsPreview(study, file, choices)),
  audit: "only-reads",
});

export const joinDemographics = action({
  input: ofFile,
  permission: onStudy("edit"),
  run: ({ identities }, { study, file, choices }) =>
    identities.joinDemographics(study, file, choices),
  audit: () => "Joined demographics in",
});
