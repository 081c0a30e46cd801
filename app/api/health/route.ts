import { services } from "@/server/bridge";

export const dynamic = "force-dynamic";

export async function GET(): Promise<Response> {
  try {
    await services().database.pool.query("SELECT 1");
    return Response.json({ ok: true });
  } catch {
    return Response.json({ ok: false, error: "The database does not answer" }, { status: 503 });
  }
}
