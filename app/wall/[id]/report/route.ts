import { type IdParams, request } from "@/app/perform";

/** The participants' copy, for the projector. The host's own has words that were never let through. */
export async function GET(_request: Request, { params }: IdParams): Promise<Response> {
  const file = await request("downloadReport", { study: (await params).id, shared: true });
  return new Response(file.ok ? file.value : file.error, {
    status: file.ok ? 200 : 409,
    headers: {
      "content-type": `text/${file.ok ? "html" : "plain"}; charset=utf-8`,
      "cache-control": "no-store",
    },
  });
}
