import { attempt } from "@/app/perform";

/** The report that a host has shared. The address is its only secret, and nothing may keep a copy. */
export async function GET(
  _request: Request,
  { params }: { params: Promise<{ token: string }> },
): Promise<Response> {
  const report = await attempt("readSharedReport", await params);
  return new Response(report.ok ? report.value : report.error, {
    status: report.ok ? 200 : report.code === "not-found" ? 404 : 503,
    headers: {
      "content-type": `text/${report.ok ? "html" : "plain"}; charset=utf-8`,
      "cache-control": "no-store",
    },
  });
}
