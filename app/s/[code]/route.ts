import type { NextRequest } from "next/server";
import { attempt } from "@/app/perform";
import { keepCookie } from "@/app/responses";
import { requestCookie } from "@/core/contract/cookies";
import { answer } from "../arrival";

type Context = { params: Promise<{ code: string }> };

async function arrive(
  request: NextRequest,
  { params }: Context,
  given: URLSearchParams,
): Promise<Response> {
  const { code } = await params;
  const value = (...names: string[]): string | undefined =>
    [...given].find(([name, text]) => text && names.includes(name.toLowerCase()))?.[1];
  const id = value("prolific_pid", "survey_code", "seat", "id");
  const arrival = await attempt("arrive", {
    code,
    id,
    submissionId: value("session_id"),
    deliberate: request.method === "POST",
    name: value("name"),
    ticket: value("ticket"),
    ask: Boolean(value("ask")),
  });
  if (!arrival.ok) return answer(code, "begin", id);
  const { result, requestToken } = arrival.value;
  if (requestToken) await keepCookie(requestCookie, requestToken);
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
