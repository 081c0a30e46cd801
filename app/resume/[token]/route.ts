import { cookies } from "next/headers";
import { seeOther } from "@/app/responses";
import { requestCookie, seat } from "@/app/s/arrival";
import { services } from "@/server/bridge";

/** A participant's personal link, which lets another browser in. */
export async function GET(
  _request: Request,
  { params }: { params: Promise<{ token: string }> },
): Promise<Response> {
  const { token } = await params;
  const key = await services().conductor.enrolment.keyOf(token);
  if (!key?.approved) return seeOther("/p/unknown");
  (await cookies()).delete(requestCookie);
  return seat({ participantId: key.participantId, token });
}
