import { keepCookie, seeOther } from "@/app/responses";
import { participantCookie } from "@/core/contract/cookies";

import type { ValueOf } from "@/server/bridge";

type Arrival = ValueOf<"arrive">["result"];

export async function seat({ participantId, token }: Exclude<Arrival, string>): Promise<Response> {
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
    ...(result === "elsewhere" && { id: id ?? "" }),
  });
  return seeOther(`/s/${encodeURIComponent(code)}/begin?${query}`);
}
