import { fail, type Outcome, succeed } from "@/core/outcome";
import { printedCode, storable } from "@/core/text";
import type { Database } from "../db/database";
import type { Identity } from "../db/generated/client";
import type { Rooms } from "../rooms/rooms";
import { newId } from "../tokens";
import { Export } from "./export";
import { nowhere } from "./folder";
import { type Known, Masker, type MaskKind } from "./masks";
import { type Scope, takeScope } from "./scope";

export interface MaskEntry {
  text: string;
  kind: MaskKind;
  kept: boolean;
}

export interface Unreviewed {
  roomId: string;
  postSeq: number;
  text: string;
}

export function knownOf(identities: Identity[]): Known {
  return {
    ids: identities.flatMap(({ outsideId, submissionId, seatCode }) =>
      [outsideId, submissionId, seatCode, seatCode && printedCode(seatCode)].filter(
        (id) => id !== null,
      ),
    ),
    names: identities.flatMap(({ name }) => name ?? []),
  };
}

/** What exports mask and leave out, and a researcher's review of both. `id` is a study's or a room's. */
export class Privacy {
  constructor(
    private readonly database: Database,
    private readonly rooms: Rooms,
  ) {}

  async masker({ id, study }: Pick<Scope, "id" | "study">): Promise<Masker> {
    const { db } = this.database;
    const rules = await db.maskRule.findMany({
      where: study ? { studyId: study.id } : { roomId: id },
    });
    const texts = (keep: boolean): string[] =>
      rules.filter((rule) => rule.keep === keep).map(({ text }) => text);
    const known = knownOf(
      study ? await db.identity.findMany({ where: { studyId: study.id } }) : [],
    );
    const codes = Object.values(study?.design.recruit.codes ?? {});
    return new Masker({
      ...known,
      ids: [...known.ids, ...codes],
      added: texts(false),
      kept: texts(true),
      forgotten: study && (await db.forgotten.findMany({ where: { studyId: study.id } })),
    });
  }

  /** Runs the export itself, into nothing, so that the list is exactly what a download would mask. */
  async masks(id: string): Promise<MaskEntry[]> {
    const scope = await takeScope(this.database, id);
    if (!scope) return [];
    const found = new Map<string, MaskEntry>();
    const masker = await this.masker(scope);
    masker.onFound = (text, kind, kept) => found.set(text.toLowerCase(), { text, kind, kept });
    await new Export(this.database, scope, masker, nowhere).run();
    return [...found.values()];
  }

  /** Masks this text wherever it appears, or stops masking it. */
  async setMask(
    owner: { studyId: string } | { roomId: string },
    given: string,
    masked: boolean,
  ): Promise<Outcome> {
    const { db } = this.database;
    const text = storable(given).trim();
    if (text.length < 2 || text.length > 500) return fail("Enter from 2 to 500 characters.");
    const same = (await db.maskRule.findMany({ where: owner })).filter(
      (rule) => rule.text.toLowerCase() === text.toLowerCase(),
    );
    // Undoing a rule is enough: the text is then treated as it was before.
    if (same.length === 0)
      await db.maskRule.createMany({ data: { id: newId(), ...owner, text, keep: !masked } });
    else
      await db.maskRule.deleteMany({
        where: { id: { in: same.map((rule) => rule.id) }, keep: masked },
      });
    return succeed();
  }

  unreviewed(studyId: string): Promise<Unreviewed[]> {
    return this.database.db.$queryRaw`
      SELECT v."roomId", v."postSeq", concat_ws(' · Option: ', e.text, (
        SELECT string_agg(o.text, ', ') FROM room_events o
        WHERE o."roomId" = e."roomId" AND o.type = 'option-added' AND o.data->'post' = to_jsonb(e.seq)
      )) AS text FROM reviews v
      JOIN rooms r ON r.id = v."roomId" JOIN room_events e ON e."roomId" = v."roomId" AND e.seq = v."postSeq"
      WHERE r."studyId" = ${studyId} ORDER BY 1, 2`;
  }

  /** Clears a post for export, or erases it with the options and ideas that it raised. */
  async settle(roomId: string, postSeq: number, erase: boolean): Promise<void> {
    await this.database.db.$transaction(async (tx) => {
      const { count } = await tx.review.deleteMany({ where: { roomId, postSeq } });
      if (count === 0 || !erase) return;
      await tx.room.updateMany({ where: { id: roomId }, data: { epoch: { increment: 1 } } });
      const raised = { type: "option-added", data: { path: ["post"], equals: postSeq } };
      await tx.roomEvent.updateMany({
        where: { roomId, OR: [{ seq: postSeq }, raised] },
        data: { text: null },
      });
      await tx.idea.updateMany({ where: { roomId, postSeq }, data: { label: "" } });
    });
    if (this.rooms.cached(roomId)) await this.rooms.refresh(roomId);
  }
}
