import type { Db } from "@/server/platform/database/database";
import type { Account } from "./accounts";

/** Each level includes those before it. Editors run a study; its owner also shares and deletes it. */
const levels = ["view", "edit", "own"] as const;
export type Access = (typeof levels)[number];

export class Permissions {
  constructor(private readonly db: Db) {}

  allows(held: Access | undefined, needed: Access): boolean {
    return held !== undefined && levels.indexOf(held) >= levels.indexOf(needed);
  }

  async onStudy(account: Account, studyId: string): Promise<Access | undefined> {
    const study = await this.db.study.findUnique({
      where: { id: studyId },
      select: { ownerId: true, members: { where: { accountId: account.id } } },
    });
    if (!study) return undefined;
    if (account.role === "admin" || study.ownerId === account.id) return "own";
    return study.members[0]?.access as Access | undefined;
  }

  async onRoom(account: Account, roomId: string): Promise<Access | undefined> {
    const select = { ownerId: true, studyId: true };
    const room = await this.db.room.findUnique({ where: { id: roomId }, select });
    if (room?.studyId) return this.onStudy(account, room.studyId);
    return room && (account.role === "admin" || room.ownerId === account.id) ? "own" : undefined;
  }
}
