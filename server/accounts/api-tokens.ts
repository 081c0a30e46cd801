import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { TokenRow } from "@/core/contract/tokens";
import type { Db } from "@/server/platform/database/database";
import { newId, newToken, sha256 } from "@/server/platform/tokens";
import { type Account, accountFields } from "./accounts";

export interface TokenChoices {
  name: string;
  readOnly: boolean;
  days: number;
}

/** Lets a person, or a scanner of code, recognise a token that has been pasted somewhere. */
const prefix = "milliner_";
const dayMs = 24 * 3_600_000;
/** A token's last use is noted no more often than this, so that reading seldom costs a commit. */
const noteUseMs = 60_000;

/** The secrets with which scripts act as an account. Only their hashes are stored. */
export class ApiTokens {
  constructor(private readonly db: Db) {}

  /** The value is the secret, which cannot be had again. */
  async create(accountId: string, { days, ...choices }: TokenChoices): Promise<Outcome<string>> {
    const now = Date.now();
    const live = { accountId, expiresAt: { gt: new Date(now) } };
    if ((await this.db.apiToken.count({ where: live })) >= limits.accountTokens) {
      return fail(
        `An account can have ${limits.accountTokens} tokens. Revoke one on the account's page first.`,
        "too-large",
      );
    }
    const secret = prefix + newToken();
    const expiresAt = new Date(now + days * dayMs);
    await this.db.apiToken.create({
      data: { ...choices, id: newId(), tokenHash: sha256(secret), accountId, expiresAt },
    });
    return succeed(secret);
  }

  async list(accountId: string): Promise<TokenRow[]> {
    const rows = await this.db.apiToken.findMany({
      where: { accountId },
      select: { id: true, name: true, readOnly: true, expiresAt: true, usedAt: true },
      orderBy: { createdAt: "desc" },
    });
    return rows.map(({ expiresAt, usedAt, ...row }) => ({
      ...row,
      expiresAt: Number(expiresAt),
      usedAt: usedAt?.getTime(),
      expired: expiresAt <= new Date(),
    }));
  }

  async revoke(accountId: string, id: string): Promise<Outcome<{ name: string }>> {
    const where = { id, accountId };
    const token = await this.db.apiToken.findFirst({ where, select: { name: true } });
    await this.db.apiToken.deleteMany({ where });
    return token ? succeed(token) : fail("This token has been revoked already.", "not-found");
  }

  /** Whom a secret stands for. */
  async use(
    secret: string,
  ): Promise<Outcome<{ account: Account; name: string; readOnly: boolean }>> {
    const token = await this.db.apiToken.findFirst({
      where: { tokenHash: sha256(secret), account: { status: "active" } },
      include: { account: { select: accountFields } },
    });
    if (!token) return fail("This token is not known, or has been revoked.", "signed-out");
    const { id, name, readOnly, expiresAt, usedAt } = token;
    const now = new Date();
    if (expiresAt <= now)
      return fail(`This token expired at ${expiresAt.toISOString()}. Make another.`, "signed-out");
    if (Number(now) - Number(usedAt) >= noteUseMs)
      await this.db.apiToken.updateMany({ where: { id }, data: { usedAt: now } });
    return succeed({ account: token.account as Account, name, readOnly });
  }
}
