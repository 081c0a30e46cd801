import type { NextRequest } from "next/server";
import { attempt } from "@/app/perform";
import { keepCookie, seeOther } from "@/app/responses";
import { deviceCookie, joinedCookie } from "@/core/contract/cookies";

export async function POST(
  request: NextRequest,
  { params }: { params: Promise<{ code: string }> },
): Promise<Response> {
  const { code } = await params;
  const offeredToken = new URLSearchParams(await request.text()).get("token") ?? "";
  const taken = await attempt("takeSeat", { code, offeredToken });
  if (taken.ok) await keepCookie(deviceCookie, taken.value.device);
  const roomId = taken.ok && taken.value.roomId;
  const invitePath = `/join/${encodeURIComponent(code)}`;
  if (roomId) await keepCookie(joinedCookie, roomId, invitePath);
  return seeOther(roomId ? `/room/${roomId}` : invitePath);
}
