import { type IdParams, request } from "@/app/perform";
import { csv, download } from "@/app/responses";

export async function GET(_request: Request, { params }: IdParams): Promise<Response> {
  const { id } = await params;
  const transcript = await request("downloadTranscript", { discussion: id });
  if (!transcript.ok) return new Response(transcript.error, { status: 409 });
  return download(`transcript-${id}.csv`, csv, transcript.value.file);
}
