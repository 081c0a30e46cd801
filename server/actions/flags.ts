import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { openFlags } from "@/server/moderation/open-flags";
import { action } from "./action";
import { id, nothing, ofDataset } from "./inputs";
import { inPerson, onDataset } from "./permissions";

/** What looks abusive, in all the studies and discussions that this researcher may edit. */
export const listFlags = action({
  input: nothing,
  permission: inPerson,
  run: async (services, _, { account }) => succeed(await openFlags(services, account)),
  audit: "only-reads",
});

/**
 * Dismisses a flag, or hides a flagged name, whose owner then goes by an animal's. Dismissing the
 * flag shows the name again. Words in a room are hidden by `commandDiscussion`.
 */
export const settleFlag = action({
  input: ofDataset.extend({ flag: id, status: z.enum(["dismissed", "hidden"]) }),
  permission: onDataset("edit"),
  async run({ flags, db, peers }, { dataset, flag, status }) {
    const settled = await flags.settle(dataset, flag, status);
    if (!settled) return fail("This flag no longer exists.", "not-found");
    if (settled.identityId) {
      const where = { studyId: dataset, status: "active" };
      const classmates = await db.participant.findMany({ where, select: { id: true } });
      peers.tellAll(
        "moved",
        classmates.map((person) => person.id),
      );
    }
    return succeed();
  },
  audit: ({ status }) => (status === "hidden" ? "Hid a flagged name" : "Dismissed a flag"),
});
