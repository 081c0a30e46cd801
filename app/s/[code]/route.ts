import type { NextRequest } from "next/server";
import { clientAddress } from "@/app/access";
import { keepCookie } from "@/app/responses";
import { services } from "@/server/bridge";
import { answer, requestCookie } from "../arrival";

type Context = { params: Promise<{ code: string }> };

async function arrive(
  request: NextRequest,
  { params }: Context,
  given: URLSearchParams,
): Promise<Response> {
  const { code } = await params;
  const { enrolment } = services().conductor;
  const value = (...names: string[]): string | undefined =>
    [...given].find(([name, text]) => text && names.includes(name.toLowerCase()))?.[1];
  const id = value("prolific_pid", "survey_code", "seat", "id");
  const study = await enrolment.byCode(code);
  if (!study) return answer(code, "begin", id);

  const deliberate = request.method === "POST";
  const cookies = request.headers.get("cookie");
  const result = await enrolment.arrive(study, {
    id,
    cookies,
    deliberate,
    submissionId: value("session_id"),
    address: await clientAddress(),
  });
  const token =
    result === "elsewhere" &&
    deliberate &&
    value("ask") &&
    (await enrolment.requestAccess(study, id));
  if (token) await keepCookie(requestCookie, token);
  return answer(code, result, id);
}

/** The link that participants open. */
export function GET(request: NextRequest, context: Context): Promise<Response> {
  return arrive(request, context, request.nextUrl.searchParams);
}

export async function POST(request: NextRequest, context: Context): Promise<Response> {
  return arrive(request, context, new URLSearchParams(await request.text()));
}

/** A link checker must not use up a place. */
export function HEAD(): Response {
  return new Response(null);
}
