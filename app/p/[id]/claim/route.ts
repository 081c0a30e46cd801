import type { IdParams } from "@/app/perform";
import { attempt } from "@/app/perform";
import { keepCookie, seeOther } from "@/app/responses";
import { participantCookie } from "@/core/contract/cookies";

/** Asks for a class's seat from another browser. Its page then shows the seat, or whom to ask. */
export async function POST(request: Request, { params }: IdParams): Promise<Response> {
  const { id } = await params;
  const ticket = new URLSearchParams(await request.text()).get("ticket") ?? "";
  const key = await attempt("claimSeat", { participant: id, ticket });
  if (key.ok) await keepCookie(participantCookie(id), key.value);
  return seeOther(`/p/${encodeURIComponent(id)}`);
}
