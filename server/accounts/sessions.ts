import { parse } from "cookie";
import { decode } from "next-auth/jwt";
import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import { cookieMaxAgeSec } from "@/core/contract/cookies";
import type { Database } from "@/server/platform/database/database";
import { newToken } from "@/server/platform/tokens";
import { type Account, accountFields, normalEmail } from "./accounts";
import { passwordMatches } from "./passwords";
import { Throttle, throttled } from "./throttle";

/** next-auth keeps a session's id in an encrypted cookie. The row here is what makes it valid. */
export class Sessions {
  private readonly byIp: Throttle;
  private readonly byAccount: Throttle;

  constructor(
    private readonly database: Database,
    private readonly secret: string,
    private readonly onRevoke: () => void,
  ) {
    this.byIp = new Throttle(database.pool, "sign-in", 100);
    this.byAccount = new Throttle(database.pool, "account", 10);
  }

  async signIn(email: string, password: string, ip: string): Promise<Outcome<{ id: string }>> {
    const { db } = this.database;
    const where = { email: normalEmail(email).slice(0, 200) };
    const check = async (): Promise<string | undefined> => {
      const account = await db.account.findUnique({ where });
      const matches = await passwordMatches(password, account?.passwordHash);
      return matches && account?.status === "active" ? account.id : undefined;
    };
    // Counted for each address too, so that a stranger cannot lock a researcher out.
    const accountId = await this.byIp.attempt(ip, () =>
      this.byAccount.attempt(`${ip} ${where.email}`, check),
    );
    if (accountId === throttled)
      return fail("There have been too many wrong passwords.", "throttled");
    if (!accountId) return fail("That address and password do not match.");
    const expiresAt = new Date(Date.now() + cookieMaxAgeSec * 1000);
    const session = await db.session.create({
      data: { id: newToken(), accountId, expiresAt },
      select: { id: true },
    });
    return succeed(session);
  }

  async signOut(id: string): Promise<void> {
    await this.database.db.session.deleteMany({ where: { id } });
    this.onRevoke();
  }

  /** Who is signed in, for a page and for a socket alike. */
  async accountOf(cookieHeader: string | null | undefined): Promise<Account | undefined> {
    const cookies = parse(cookieHeader ?? "");
    const token = cookies["__Secure-next-auth.session-token"] ?? cookies["next-auth.session-token"];
    const claims = await decode({ token, secret: this.secret }).catch(() => null);
    if (!claims?.sub) return undefined;
    const session = await this.database.db.session.findFirst({
      where: { id: claims.sub, expiresAt: { gt: new Date() }, account: { status: "active" } },
      select: { account: { select: accountFields } },
    });
    return session?.account as Account | undefined;
  }
}
