import type { NextRequest } from "next/server";
import type { IdParams } from "@/app/perform";
import { request } from "@/app/perform";
import { download } from "@/app/responses";

/** The dataset of a study or a discussion, as a zip file. */
export async function GET({ nextUrl }: NextRequest, { params }: IdParams): Promise<Response> {
  const { id } = await params;
  const demographics = nextUrl.searchParams.has("demographics");
  const zip = await request("downloadDataset", { dataset: id, demographics });
  if (!zip.ok) return new Response(zip.error, { status: 409 });
  return download(`milliner-${id}.zip`, "application/zip", zip.value);
}
