import { z } from "zod";
import { succeed } from "@/core/basics/outcome";
import type { WaitingRoom } from "@/core/contract/moderation";
import { letThrough, needsApprovals } from "@/server/studies/class/approvals";
import { tellFinished } from "@/server/studies/screens/shared-report";
import { action } from "./action";
import { flag, id, ofStudy } from "./inputs";
import { onStudy } from "./permissions";

/** More than a host can read at a sitting, and fewer than one request can name. */
const mostWords = 1_000;

/** As many whole rooms as fit, and at least one. */
function firstRooms(rooms: WaitingRoom[]): WaitingRoom[] {
  let count = 0;
  return rooms.filter(({ words }, index) => {
    count += words.length;
    return index === 0 || count <= mostWords;
  });
}

/** What waits to go on the wall or, `forReport`, into the shared report. The value is absent for a study that is no class. */
export const readApprovals = action({
  input: ofStudy.extend({ forReport: flag }),
  permission: onStudy("edit"),
  async run({ walls, reports, flags }, { forReport }, { study }) {
    if (!needsApprovals(study)) return succeed(undefined);
    const gathered = forReport ? await reports.gather(study.id, "shared") : undefined;
    const all = gathered?.ok ? gathered.value.waiting : await walls.waiting(study);
    const rooms = firstRooms(all);
    return succeed({
      rooms,
      moreRooms: all.length - rooms.length,
      automatic: study.letsWordsThrough,
      hiddenNames: await flags.hiddenNames(study.id),
    });
  },
  audit: "only-reads",
});

/** The input lists the words that the host saw, and not a group, so that nothing written since is let through. */
export const letWordsThrough = action({
  input: ofStudy.extend({
    rooms: z
      .array(z.object({ discussion: id, items: z.array(z.string().regex(/^[\w-]{1,80}$/)) }))
      .max(mostWords),
  }),
  permission: onStudy("edit"),
  async run(services, { rooms }, { study }) {
    const count = await letThrough(services, study, rooms);
    await tellFinished(services.db, services.peers, study.id);
    return succeed(count);
  },
  audit: (_, count) => `Let ${count === 1 ? "1 text" : `${count} texts`} through`,
});

export const setAutomaticApproval = action({
  input: ofStudy.extend({ on: z.boolean() }),
  permission: onStudy("edit"),
  async run({ db, peers }, { study, on }) {
    await db.study.update({ where: { id: study }, data: { letsWordsThrough: on } });
    await tellFinished(db, peers, study);
    return succeed();
  },
  audit: ({ on }) => (on ? "Let words through as they come" : "Made words wait for approval"),
});
