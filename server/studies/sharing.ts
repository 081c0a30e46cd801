import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { type Account, accountFields, normalEmail } from "@/server/accounts/accounts";
import type { Db } from "@/server/platform/database/database";
import type { Peers } from "@/server/platform/peers";
import { findStudy } from "./study";

/** Which colleagues may view or edit a study, besides its owner. */
export class Sharing {
  constructor(
    private readonly db: Db,
    private readonly peers: Peers,
  ) {}

  async members(studyId: string): Promise<{ access: string; account: Omit<Account, "role"> }[]> {
    return this.db.studyMember.findMany({
      where: { studyId },
      select: { access: true, account: { select: accountFields } },
    });
  }

  async share(studyId: string, email: string, access: "view" | "edit" | "none"): Promise<Outcome> {
    const { db, peers } = this;
    if ((await findStudy(db, { id: studyId }))?.rehearsalOf)
      return fail("A rehearsal is shared with whoever its study is shared with.", "conflict");
    const account = await db.account.findUnique({ where: { email: normalEmail(email) } });
    if (!account)
      return fail(`No account has the address ${email}. An admin can invite them.`, "not-found");
    const key = { studyId, accountId: account.id };
    if (access === "none") await db.studyMember.deleteMany({ where: key });
    else
      await db.studyMember.upsert({
        where: { studyId_accountId: key },
        create: { ...key, access },
        update: { access },
      });
    peers.tellAll("revoked");
    return succeed();
  }
}
