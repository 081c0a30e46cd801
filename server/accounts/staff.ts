import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Db, Tx } from "@/server/platform/database/database";
import { newToken } from "@/server/platform/tokens";
import { type Account, accountFields, type Role, waysIn } from "./accounts";
import { hashPassword } from "./passwords";

interface OpenLink {
  /** The hash of the link's secret. */
  id: string;
  role: string;
  /** Whose password it resets, unless it is an invitation. */
  email?: string;
  expiresAt: number;
}

/** What an admin does to other people's accounts and links. */
export class Staff {
  constructor(
    private readonly db: Db,
    /** Called when someone may do less than before, so that their sockets are checked. */
    private readonly onRevoke: () => void,
  ) {}

  async list(): Promise<(Account & { disabled: boolean })[]> {
    const all = await this.db.account.findMany({
      where: { status: { not: "removed" } },
      select: { ...accountFields, status: true },
      orderBy: { createdAt: "asc" },
    });
    return all.map(({ status, ...account }) => ({
      ...(account as Account),
      disabled: status === "disabled",
    }));
  }

  async openLinks(): Promise<OpenLink[]> {
    const links = await this.db.invitation.findMany({
      where: { expiresAt: { gt: new Date() } },
      include: { account: true },
      orderBy: { expiresAt: "asc" },
    });
    return links.map(({ tokenHash, role, account, expiresAt }) => ({
      id: tokenHash,
      role,
      email: account?.email,
      expiresAt: Number(expiresAt),
    }));
  }

  async cancelLink(tokenHash: string): Promise<void> {
    await this.db.invitation.deleteMany({ where: { tokenHash } });
  }

  setRole(id: string, role: Role): Promise<Outcome<Account>> {
    return this.change(id, role === "admin", (tx) =>
      tx.account.update({ where: { id }, data: { role } }),
    );
  }

  setDisabled(id: string, disabled: boolean): Promise<Outcome<Account>> {
    const data = disabled ? { status: "disabled", ...waysIn } : { status: "active" };
    return this.change(id, !disabled, (tx) => tx.account.update({ where: { id }, data }));
  }

  /** Their studies and discussions pass to the heir. Their name stays, so that the audit log still reads. */
  async remove(id: string, heirId: string): Promise<Outcome<Account>> {
    if (id === heirId)
      return fail("You cannot remove your own account. Ask another admin.", "conflict");
    const passwordHash = await hashPassword(newToken());
    return this.change(id, false, async (tx) => {
      const handed = { where: { ownerId: id }, data: { ownerId: heirId } };
      await tx.study.updateMany(handed);
      await tx.room.updateMany(handed);
      await tx.account.update({
        where: { id },
        data: {
          status: "removed",
          email: id,
          passwordHash,
          memberships: { deleteMany: {} },
          ...waysIn,
        },
      });
    });
  }

  /** The value is the account as it was. */
  private async change(
    id: string,
    harmless: boolean,
    work: (tx: Tx) => Promise<unknown>,
  ): Promise<Outcome<Account>> {
    const outcome = await this.db.$transaction(async (tx) => {
      // Two admins could otherwise each demote the other.
      await tx.$executeRaw`LOCK TABLE accounts IN SHARE ROW EXCLUSIVE MODE`;
      const account = (await tx.account.findFirst({
        where: { id, status: { not: "removed" } },
        select: accountFields,
      })) as Account | null;
      if (!account) return fail("This account no longer exists.", "not-found");
      const otherAdmins = await tx.account.count({
        where: { role: "admin", status: "active", id: { not: id } },
      });
      if (!harmless && otherAdmins === 0)
        return fail("This is the only admin. Make someone else an admin first.", "conflict");
      await work(tx);
      // An admin on the way out may still hold links that they made, and could come back by one.
      if (!harmless && account.role === "admin") await tx.invitation.deleteMany();
      return succeed(account);
    });
    this.onRevoke();
    return outcome;
  }
}
