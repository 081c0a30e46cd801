import { cookies } from "next/headers";
import { keepCookie, seeOther } from "@/app/responses";
import { participantCookie } from "@/core/contract/cookies";

import type { ValueOf } from "@/server/bridge";

type Arrival = ValueOf<"arrive">["result"];

export async function seat({
  participantId,
  token,
  signedOut,
}: Exclude<Arrival, string>): Promise<Response> {
  for (const other of signedOut) (await cookies()).delete(participantCookie(other));
  if (token) await keepCookie(participantCookie(participantId), token);
  return seeOther(`/p/${participantId}`);
}

export async function answer(
  code: string,
  result: Arrival,
  id: string | undefined,
): Promise<Response> {
  if (typeof result === "object") return seat(result);
  const query = new URLSearchParams({
    why: result,
    ...((result === "elsewhere" || result === "not-an-id") && { id: id ?? "" }),
  });
  return seeOther(`/s/${encodeURIComponent(code)}/begin?${query}`);
}
