import type { NextRequest } from "next/server";
import { attempt } from "@/app/perform";
import { keepCookie, seeOther } from "@/app/responses";
import { deviceCookie, joinedCookie } from "@/core/contract/cookies";

export async function POST(
  request: NextRequest,
  { params }: { params: Promise<{ code: string }> },
): Promise<Response> {
  const { code } = await params;
  const form = new URLSearchParams(await request.text());
  const [spareToken, name] = [form.get("token") ?? "", form.get("name") ?? ""];
  const taken = await attempt("takeSeat", { code, spareToken, name });
  if (taken.ok) await keepCookie(deviceCookie, taken.value.device);
  const roomId = taken.ok && taken.value.roomId;
  const invitePath = `/join/${encodeURIComponent(code)}`;
  if (roomId) await keepCookie(joinedCookie, roomId, invitePath);
  if (roomId) return seeOther(`/room/${roomId}`);
  const why = taken.ok ? taken.value.refusal : undefined;
  return seeOther(why?.startsWith("name-") ? `${invitePath}?why=${why}` : invitePath);
}
