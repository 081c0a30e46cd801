// What a script asks for and no page does. Pages load whole screens, and answer in sentences.

import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { studyLink } from "@/core/study/link";
import { studiesOpenTo } from "@/server/accounts/access";
import type { Db } from "@/server/platform/database/database";
import type { Prisma } from "@/server/platform/database/generated/client";
import { publicOrigin } from "@/server/platform/urls";
import { rehearsalNotes } from "@/server/simulation/rehearsal-report";
import { studyPresets } from "@/server/studies/design/presets";
import { action } from "./action";
import { ofStudy } from "./inputs";
import { pageOfList, pageOfRows, paging } from "./paging";
import { onStudy, signedIn } from "./permissions";

const studyFields = { id: true, title: true, status: true, simulated: true, createdAt: true };

function pageOfRooms(db: Db, owner: Prisma.RoomWhereInput, page: z.output<typeof paging>) {
  return pageOfRows(page, async ({ where, ...query }) => {
    const rooms = await db.room.findMany({
      ...query,
      where: { AND: [where, owner] },
      select: {
        id: true,
        question: true,
        status: true,
        simulated: true,
        createdAt: true,
        round: true,
        condition: true,
        group: { select: { number: true } },
      },
    });
    return rooms.map(({ group, ...room }) => ({ ...room, group: group?.number ?? null }));
  });
}

export const pageStudies = action({
  input: paging,
  permission: signedIn,
  run: ({ db }, page, { account }) =>
    pageOfRows(page, ({ where, ...query }) =>
      db.study.findMany({
        ...query,
        where: { AND: [where, studiesOpenTo(account)] },
        select: studyFields,
      }),
    ),
  audit: "only-reads",
});

export const pagePresets = action({
  input: paging,
  permission: signedIn,
  async run(_, page) {
    const all = Object.entries(studyPresets).map(([name, about]) => ({ name, ...about }));
    return pageOfList(all, page, ({ name }) => name);
  },
  audit: "only-reads",
});

export const pageDiscussions = action({
  input: paging,
  permission: signedIn,
  run: ({ db }, page, { account }) => pageOfRooms(db, { ownerId: account.id }, page),
  audit: "only-reads",
});

export const pageStudyDiscussions = action({
  input: ofStudy.extend(paging.shape),
  permission: onStudy("view"),
  run: ({ db }, { study, ...page }) => pageOfRooms(db, { studyId: study }, page),
  audit: "only-reads",
});

export const pageFacilitators = action({
  input: paging,
  permission: signedIn,
  run: async ({ library }, page) => pageOfList(await library.choices(), page, ({ ref }) => ref),
  audit: "only-reads",
});

/** The value is the new study's id. */
export const addStudy = action({
  input: z.object({
    design: z
      .union([z.record(z.string(), z.unknown()), z.string()], "Give an object, or a file's text")
      .optional()
      .describe("A design, or the text of a design file in YAML or JSON."),
    preset: z.enum(Object.keys(studyPresets)).optional().describe("In place of a design."),
  }),
  permission: signedIn,
  async run({ studies }, { design, preset }, { account }) {
    if ((design === undefined) === (preset === undefined))
      return fail("Give either a design or a preset.");
    // As text, a design meets the same limits as one that is uploaded.
    const text = typeof design === "string" ? design : JSON.stringify(design);
    return studies.create(account.id || undefined, preset ? { preset } : { text });
  },
  audit: (_, studyId) => ({ studyId, what: "Created the study" }),
});

/** Where a study stands. The link is for editors. */
export const summariseStudy = action({
  input: ofStudy,
  permission: onStudy("view"),
  async run(services, _, { study, can, origin }) {
    const { db, config } = services;
    const { id, title, status, simulated, createdAt, designHash, code, design } = study;
    const shared = publicOrigin(config, origin).origin;
    return succeed({
      id,
      title,
      status,
      simulated,
      createdAt,
      designHash,
      link: can("edit") && !simulated ? studyLink(shared, code, design.recruit.source) : null,
      participants: await db.participant.count({ where: { studyId: id } }),
      notes: simulated ? await rehearsalNotes(services, study) : [],
    });
  },
  audit: "only-reads",
});
