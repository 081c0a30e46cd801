import type { NextRequest } from "next/server";
import { keepCookie, seeOther } from "@/app/responses";
import { deviceCookie } from "@/core/contract/cookies";
import { services } from "@/server/bridge";

export async function POST(
  request: NextRequest,
  { params }: { params: Promise<{ code: string }> },
): Promise<Response> {
  const { code } = await params;
  const { discussions, newToken } = services();
  const offered = new URLSearchParams(await request.text()).get("token") ?? "";
  const device =
    request.cookies.get(deviceCookie)?.value ?? (/^\w{32}$/.test(offered) ? offered : newToken());
  const room = await discussions.byInvite(code);
  const receipt = room && (await discussions.join(room, { device }));
  if (!room || !receipt) return seeOther(`/join/${encodeURIComponent(code)}`);
  await keepCookie(deviceCookie, device);
  const seated = receipt.ok || receipt.refusal === "removed";
  return seeOther(seated ? `/room/${room.id}` : `/join/${encodeURIComponent(code)}`);
}
