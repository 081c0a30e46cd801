import type { IdParams } from "@/app/perform";
import { attempt } from "@/app/perform";

/** Takes the answers that a page sends as it closes, when it can no longer call an action. */
export async function POST(request: Request, { params }: IdParams): Promise<Response> {
  const { step, answers } = (await request.json().catch(() => null)) ?? {};
  const saved = await attempt("saveAnswers", { participant: (await params).id, step, answers });
  if (saved.ok) return new Response(null, { status: 204 });
  return new Response(null, { status: saved.code === "no-access" ? 404 : 400 });
}
