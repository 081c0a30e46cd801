import Link from "next/link";
import type { ReactNode } from "react";
import { requireRoom } from "@/app/access";
import { DatasetPanel } from "@/app/console/datasets/panel";
import { PageTitle } from "@/components/ui/page";

export const metadata = { title: "Export" };

export default async function Export({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const { id } = await params;
  const account = await requireRoom(id, "view");
  return (
    <>
      <PageTitle title="Export this discussion">
        <Link className="btn" href={`/console/discussions/${id}`}>
          Back to the discussion
        </Link>
      </PageTitle>
      <DatasetPanel id={id} edits={account.can("edit")} />
    </>
  );
}
