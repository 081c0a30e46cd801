import { cookies, headers } from "next/headers";
import { cookieRules } from "@/core/contract/cookies";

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

export async function keepCookie(name: string, value: string, path?: string): Promise<void> {
  const scheme = (await headers()).get("x-forwarded-proto");
  (await cookies()).set(name, value, cookieRules(scheme, path));
}
