import type { NextRequest } from "next/server";
import NextAuth, { type NextAuthOptions } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { services } from "@/server/bridge";

function options(): NextAuthOptions {
  const { sessions } = services();
  return {
    secret: sessions.secret,
    session: { strategy: "jwt", maxAge: sessions.maxAgeSec },
    pages: { signIn: "/signin", error: "/signin" },
    providers: [
      Credentials({
        credentials: { email: {}, password: {} },
        async authorize(given, { headers }) {
          const address = String(headers?.["x-client-address"]);
          const result = await sessions.signIn(
            String(given?.email),
            String(given?.password),
            address,
          );
          if (result === "throttled") throw new Error(result);
          return result === "wrong" ? null : result;
        },
      }),
    ],
    events: { signOut: ({ token }) => sessions.signOut(token.sub ?? "") },
  };
}

function handle(
  request: NextRequest,
  context: { params: Promise<{ nextauth: string[] }> },
): Promise<Response> {
  return NextAuth(request, context, options());
}

export { handle as GET, handle as POST };
