import { cookies } from "next/headers";
import { attempt } from "@/app/perform";
import { seeOther } from "@/app/responses";
import { seat } from "@/app/s/arrival";
import { requestCookie } from "@/core/contract/cookies";

/** A participant's personal link, which lets another browser in. */
export async function GET(
  _request: Request,
  { params }: { params: Promise<{ token: string }> },
): Promise<Response> {
  const { token } = await params;
  const participant = await attempt("resume", { token });
  if (!participant.ok) return seeOther("/p/unknown");
  (await cookies()).delete(requestCookie);
  return seat({ ...participant.value, token });
}
