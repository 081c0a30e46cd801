import { cookies } from "next/headers";
import type { IdParams } from "@/app/perform";
import { attempt } from "@/app/perform";
import { seeOther } from "@/app/responses";
import { participantCookie } from "@/core/contract/cookies";

/** Hands a lab's computer over: the person is signed out, and the next is asked for a seat code. */
export async function POST(_request: Request, { params }: IdParams): Promise<Response> {
  const { id } = await params;
  const code = await attempt("handOver", { participant: id });
  if (!code.ok) return seeOther(`/p/${encodeURIComponent(id)}`);
  (await cookies()).delete(participantCookie(id));
  return seeOther(`/s/${code.value}`);
}
