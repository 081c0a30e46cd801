import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import { byClock, byStaff } from "@/core/room/events";
import type { Ending } from "@/core/study/endings";
import type { Study, StudyParts } from "@/server/studies/study";
import { withStudyLock } from "@/server/studies/study";
import type { Lifecycle } from "./lifecycle";
import { groupIdsOf } from "./membership";

const nobody = fail("This study has no such participant.", "not-found");

/** What a researcher can do to one person's place in a study. */
export class Interventions {
  constructor(
    private readonly parts: StudyParts,
    private readonly lifecycle: Lifecycle,
  ) {}

  async has(studyId: string, id: string, status?: "active"): Promise<boolean> {
    return (await this.parts.db.participant.count({ where: { id, studyId, status } })) > 0;
  }

  /** Works at any step. Someone for whom the study has ended keeps that ending. */
  async remove(study: Study, id: string, accountId?: string): Promise<Outcome> {
    if (await this.has(study.id, id, "active"))
      return this.setEnding(study, id, "removed", accountId);
    return (await this.has(study.id, id)) ? succeed() : nobody;
  }

  async setEnding(study: Study, id: string, ending: Ending, accountId?: string): Promise<Outcome> {
    if (!(await this.has(study.id, id))) return nobody;
    const result = await this.lifecycle.happen(study, { type: "ended", id, ending });
    if (typeof result === "string")
      return fail("This person has withdrawn, which is final.", "conflict");
    await this.unseat(id, accountId);
    return succeed();
  }

  /** Lets someone carry on from where it ended for them, with fresh tries at the page that they were on. */
  async reinstate(study: Study, id: string): Promise<Outcome> {
    const { db, notify } = this.parts;
    if (!(await this.has(study.id, id))) return nobody;
    const result = await withStudyLock(db, study.id, async (tx) => {
      const person = await this.lifecycle.happenIn(tx, study, { type: "reinstated", id });
      if (typeof person !== "string")
        await tx.response.updateMany({
          where: { participantId: id, step: person.step },
          data: { attempts: 0 },
        });
      return person;
    });
    notify([id]);
    if (result === "moved-on") return fail("This person is still in the study.", "conflict");
    if (result === "debriefed")
      return fail(
        "Their page shows the debrief, which may give away the answers that they have yet to give. To pay them in full, set their ending to Completed.",
        "conflict",
      );
    return result === "final"
      ? fail(
          "This person has finished or withdrawn, so there is nothing to go back to.",
          "conflict",
        )
      : succeed();
  }

  /** Takes someone out of their room at once, so that they can write nothing more. */
  async unseat(seat: string, accountId?: string): Promise<void> {
    const { db, rooms } = this.parts;
    const where = { status: { not: "closed" }, groupId: { in: await groupIdsOf(db, [seat]) } };
    for (const { id } of await db.room.findMany({ where, select: { id: true } })) {
      if (accountId) await rooms.submit(id, byStaff(accountId), { type: "remove", seat });
      else await rooms.submit(id, byClock, { type: "attend", seat, attendance: "removed" });
    }
  }
}
