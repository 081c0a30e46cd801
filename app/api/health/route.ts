import { attempt } from "@/app/perform";
export const dynamic = "force-dynamic";

export async function GET(): Promise<Response> {
  const health = await attempt("checkHealth", {});
  return Response.json(health, { status: health.ok ? 200 : 503 });
}
