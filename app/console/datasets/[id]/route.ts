import type { NextRequest } from "next/server";
import { requireDataset } from "@/app/access";
import { download } from "@/app/responses";
import { services } from "@/server/bridge";

/** The dataset of a study or a discussion, as a zip file. */
export async function GET(
  request: NextRequest,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const { id } = await params;
  const demographics = request.nextUrl.searchParams.has("demographics");
  const { account, studyId } = await requireDataset(id, demographics ? "edit" : "view");
  const { datasets, studies } = services();
  const zip = await datasets.zip(id, { demographics });
  if (!zip.ok) return new Response(zip.error, { status: 409 });
  if (studyId)
    await studies.record(
      studyId,
      account.id,
      `Downloaded the dataset${demographics ? ", with demographics" : ""}`,
    );
  return download(`milliner-${id}.zip`, "application/zip", zip.value);
}
