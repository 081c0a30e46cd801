import { notFound } from "next/navigation";
import { requireRoom } from "@/app/access";
import { csv, download } from "@/app/responses";
import { services } from "@/server/bridge";

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const { id } = await params;
  await requireRoom(id, "view");
  return download(
    `transcript-${id}.csv`,
    csv,
    (await services().datasets.transcript(id)) ?? notFound(),
  );
}
