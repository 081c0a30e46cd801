import { z } from "zod";
import { succeed } from "@/core/basics/outcome";
import { publicOrigin } from "@/server/platform/addresses";
import { action } from "./action";
import { ofStudy, upload } from "./inputs";
import { onStudy } from "./permissions";

export const readSeatCards = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: async ({ identities, config }, _, { study, origin }) =>
    succeed({
      seats: await identities.seats(study.id),
      address: `${publicOrigin(config, origin).origin}/s/${study.code}`,
    }),
  audit: "only-reads",
});

/** Adds a seat for each person on a roster if one is given, and otherwise blank seats. */
export const addSeats = action({
  input: ofStudy.extend({ count: z.coerce.number().default(0), file: upload.optional() }),
  permission: onStudy("edit"),
  async run({ identities }, { study, count, file }) {
    const added = await identities.addSeats(study, file?.bytes ?? count);
    return added.ok ? succeed(`Seats added: ${added.value}.`) : added;
  },
  audit: () => "Added lab seats",
});

export const downloadLinks = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: async ({ identities }, _, { study }) => succeed(await identities.linkFile(study)),
  audit: () => "Downloaded the file that links participants to outside ids",
});

export const downloadBonuses = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: async ({ identities }, _, { study }) => succeed(await identities.bonusFile(study)),
  audit: () => "Downloaded the bonus file",
});

export const joinDemographics = action({
  input: ofStudy.extend({ file: upload }),
  permission: onStudy("edit"),
  run: ({ identities }, { study, file }) => identities.joinDemographics(study, file.bytes),
  audit: () => "Joined demographics in",
});
