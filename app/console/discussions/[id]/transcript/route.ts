import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { csv, download } from "@/app/responses";

export async function GET(_request: Request, { params }: IdParams): Promise<Response> {
  const { id } = await params;
  return download(
    `transcript-${id}.csv`,
    csv,
    await load("downloadTranscript", { discussion: id }),
  );
}
