import { cookies, headers } from "next/headers";
import { cookieMaxAgeSec } from "@/core/contract/cookies";

/** Relative, so that it holds whatever name the browser reached this server by. */
export function seeOther(path: string): Response {
  return new Response(null, { status: 303, headers: { location: path } });
}

export function download(name: string, type: string, body: BodyInit): Response {
  return new Response(body, {
    headers: {
      "content-type": type,
      "content-disposition": `attachment; filename="${name}"`,
      "cache-control": "no-store",
    },
  });
}

export const csv = "text/csv; charset=utf-8";

export async function keepCookie(name: string, value: string, path = "/"): Promise<void> {
  const secure = (await headers()).get("x-forwarded-proto") === "https";
  (await cookies()).set(name, value, {
    httpOnly: true,
    sameSite: "lax",
    path,
    secure,
    maxAge: cookieMaxAgeSec,
  });
}
