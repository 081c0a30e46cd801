import { cookies, headers } from "next/headers";
import { services } from "@/server/bridge";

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

export async function keepCookie(name: string, value: string): Promise<void> {
  const secure = (await headers()).get("x-forwarded-proto") === "https";
  const maxAge = 30 * 24 * 3_600;
  (await cookies()).set(name, value, {
    httpOnly: true,
    sameSite: "lax",
    path: "/",
    secure,
    maxAge,
  });
}

/** The address to put in links for other people. A host on localhost shares the network's. */
export async function publicOrigin(): Promise<{ origin: string; localOnly: boolean }> {
  const { config, sharedUrl } = services();
  const request = await headers();
  const host = request.get("x-forwarded-host") ?? "";
  const local = /^(localhost|127\.|\[::1\])/.test(host);
  const shared = config.PUBLIC_URL || local ? sharedUrl : undefined;
  const origin = shared ?? `${request.get("x-forwarded-proto")}://${host}`;
  return { origin, localOnly: local && !shared };
}
