import type { NextRequest } from "next/server";
import NextAuth, { type NextAuthOptions } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { attempt, load } from "@/app/perform";
import { cookieMaxAgeSec } from "@/core/contract/cookies";

/** next-auth reads its secret from NEXTAUTH_SECRET, which the server sets. */
const options: NextAuthOptions = {
  session: { strategy: "jwt", maxAge: cookieMaxAgeSec },
  pages: { signIn: "/signin", error: "/signin" },
  providers: [
    Credentials({
      credentials: { email: {}, password: {} },
      async authorize(given) {
        const session = await attempt("signIn", {
          email: given?.email ?? "",
          password: given?.password ?? "",
        });
        if (!session.ok && session.code === "throttled") throw new Error(session.code);
        return session.ok ? session.value : null;
      },
    }),
  ],
  events: { signOut: ({ token }) => load("signOut", { session: token.sub ?? "" }) },
};

function handle(
  request: NextRequest,
  context: { params: Promise<{ nextauth: string[] }> },
): Promise<Response> {
  return NextAuth(request, context, options);
}

export { handle as GET, handle as POST };
