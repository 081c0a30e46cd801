import { type IdParams, request } from "@/app/perform";
import { download } from "@/app/responses";

export async function GET({ url }: Request, { params }: IdParams): Promise<Response> {
  const { id: study } = await params;
  const shared = new URL(url).searchParams.has("shared");
  const file = await request("downloadReport", { study, shared });
  if (!file.ok) return new Response(file.error, { status: 409 });
  const name = shared ? "report-for-participants.html" : "report.html";
  return download(name, "text/html; charset=utf-8", file.value);
}
