import { cookies } from "next/headers";
import { attempt } from "@/app/perform";
import { keepCookie, seeOther } from "@/app/responses";
import { participantCookie, requestCookie } from "@/core/contract/cookies";

/** A participant's personal link, which lets another browser in. It changes only that browser's cookies. */
export async function GET(
  _request: Request,
  { params }: { params: Promise<{ token: string }> },
): Promise<Response> {
  const { token } = await params;
  const found = await attempt("resume", { token });
  if (!found.ok) return seeOther("/p/unknown");
  const { participantId, signedOut } = found.value;
  const jar = await cookies();
  for (const name of [requestCookie, ...signedOut.map(participantCookie)]) jar.delete(name);
  await keepCookie(participantCookie(participantId), token);
  return seeOther(`/p/${participantId}`);
}
