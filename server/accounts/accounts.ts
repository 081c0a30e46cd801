import { z } from "zod";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import { storable } from "@/core/basics/text";
import type { Db } from "@/server/platform/database/database";
import { newId, newToken, sha256 } from "@/server/platform/tokens";
import { hashPassword, passwordMatches } from "./passwords";

export type Role = "admin" | "researcher";

export interface Account {
  id: string;
  name: string;
  email: string;
  role: Role;
}

export const accountFields = { id: true, name: true, email: true, role: true } as const;

const week = 7 * 24 * 3_600_000;
const password = z.string().min(10, "Use at least 10 characters").max(200);
export const normalEmail = (email: string): string => storable(email).trim().toLowerCase();

const newAccount = z.object({
  name: z.string().overwrite(storable).trim().min(1).max(80),
  email: z
    .string()
    .overwrite(normalEmail)
    .max(200)
    .regex(/^[^\s@]+@[^\s@]+$/, "Enter an e-mail address"),
  password,
});

/** Part of an account's update that ends its sign-ins, its reset links and its API tokens. */
export const waysIn = {
  sessions: { deleteMany: {} },
  invitations: { deleteMany: {} },
  tokens: { deleteMany: {} },
};

/** No password matches this. */
const noPassword = "";

export const usedUp = fail(
  "This link has expired or has been used. Ask an admin for a new one.",
  "not-found",
);

export class Accounts {
  constructor(
    private readonly db: Db,
    /** Called when sessions have ended, so that their sockets are closed too. */
    private readonly onRevoke: () => void,
  ) {}

  /** The path of the link that makes the first admin, while there is no account. */
  async firstLink(): Promise<string | undefined> {
    return (await this.db.account.count()) === 0
      ? this.link({ role: "admin", first: true })
      : undefined;
  }

  inviteLink(role: Role): Promise<string> {
    return this.link({ role: role });
  }

  async resetLink(email: string): Promise<Outcome<string>> {
    const account = await this.active(email);
    if (!account.ok) return account;
    return succeed(await this.link({ role: account.value.role, accountId: account.value.id }));
  }

  async active(email: string): Promise<Outcome<Account>> {
    const found = await this.db.account.findUnique({
      where: { email: normalEmail(email) },
      select: { ...accountFields, status: true },
    });
    if (!found) return fail(`No account has the address ${email}.`, "not-found");
    const { status, ...account } = found;
    return status === "active"
      ? succeed(account as Account)
      : fail("This account is disabled. An admin must enable it first.", "conflict");
  }

  /** While there is no account, makes this one an admin with no password. The value is whether it did. */
  async makeFirst(typedEmail: string): Promise<Outcome<boolean>> {
    const given = parse(newAccount.pick({ email: true }), { email: typedEmail });
    if (!given.ok) return given;
    const { email } = given.value;
    const name = email.slice(0, Math.min(email.indexOf("@"), 80));
    return this.db.$transaction(async (tx) => {
      await tx.$executeRaw`LOCK TABLE invitations IN EXCLUSIVE MODE`;
      if (await tx.account.count()) return succeed(false);
      const { id } = await tx.account.create({
        data: { id: newId(), name, email, role: "admin", passwordHash: noPassword },
      });
      // The link that the server printed now sets this account's password, and makes no second admin.
      await tx.invitation.updateMany({
        where: { first: true },
        data: { first: false, accountId: id },
      });
      return succeed(true);
    });
  }

  async invitation(token: string): Promise<{ first: boolean; email?: string } | undefined> {
    const found = await this.db.invitation.findFirst({
      where: { tokenHash: sha256(token), expiresAt: { gt: new Date() } },
      include: { account: true },
    });
    return found ? { first: found.first, email: found.account?.email } : undefined;
  }

  /** Makes the account, or sets its new password. */
  async accept(
    token: string,
    form: object,
  ): Promise<Outcome<{ accountId: string; email: string }>> {
    const invitation = await this.invitation(token);
    if (!invitation) return usedUp;
    const known = invitation.email && { name: "unchanged", email: invitation.email };
    const given = parse(newAccount, { ...form, ...known });
    if (!given.ok) return given;
    const { name, email } = given.value;
    const passwordHash = await hashPassword(given.value.password);

    const outcome = await this.db.$transaction(async (tx) => {
      await tx.$executeRaw`LOCK TABLE invitations IN EXCLUSIVE MODE`;
      const row = await tx.invitation.findUnique({
        where: { tokenHash: sha256(token) },
        include: { account: true },
      });
      if (!row) return usedUp;
      const { accountId, role, tokenHash } = row;
      if (accountId) {
        // A first password replaces none that could have been stolen, so the tokens stay.
        const tokens = row.account?.passwordHash === noPassword ? {} : waysIn.tokens;
        const changes = { passwordHash, ...waysIn, tokens };
        await tx.account.update({ where: { id: accountId }, data: changes });
        return succeed({ accountId, email });
      }
      if (await tx.account.count({ where: { email } })) {
        return fail(
          "An account has that address already. Sign in with it, or use another.",
          "conflict",
        );
      }
      const { id } = await tx.account.create({
        data: { id: newId(), name, email, role, passwordHash },
      });
      await tx.invitation.deleteMany({ where: { OR: [{ tokenHash }, { first: true }] } });
      return succeed({ accountId: id, email });
    });
    this.onRevoke();
    return outcome;
  }

  /** Signs the account out everywhere, and ends its reset links and its tokens. */
  async changePassword(id: string, current: string, next: string): Promise<Outcome> {
    const account = await this.db.account.findUniqueOrThrow({ where: { id } });
    if (!(await passwordMatches(current, account.passwordHash))) {
      return fail("Your current password is not right. Try again.");
    }
    const checked = parse(password, next);
    if (!checked.ok) return fail(`${checked.error}.`);
    const data = { passwordHash: await hashPassword(next), ...waysIn };
    await this.db.account.update({ where: { id }, data });
    this.onRevoke();
    return succeed();
  }

  private async link(data: { role: string; first?: boolean; accountId?: string }): Promise<string> {
    const token = newToken();
    const expiresAt = new Date(Date.now() + week);
    await this.db.invitation.create({ data: { ...data, tokenHash: sha256(token), expiresAt } });
    return `/welcome/${token}`;
  }
}
