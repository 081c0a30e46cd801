import { keepCookie, seeOther } from "@/app/responses";
import { participantCookie } from "@/core/contract/cookies";
import type { Admitted, TurnedAway } from "@/server/bridge";

/** The cookie of a browser that has asked a researcher to let it in. */
export const requestCookie = "milliner-request";

export async function seat({ participantId, token }: Admitted): Promise<Response> {
  if (token) await keepCookie(participantCookie(participantId), token);
  return seeOther(`/p/${participantId}`);
}

export async function answer(
  code: string,
  result: Admitted | TurnedAway,
  id: string | undefined,
): Promise<Response> {
  if (typeof result === "object") return seat(result);
  const query = new URLSearchParams({
    why: result,
    ...(result === "elsewhere" && { id: id ?? "" }),
  });
  return seeOther(`/s/${encodeURIComponent(code)}/begin?${query}`);
}
