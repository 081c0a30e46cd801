import Link from "next/link";
import type { ReactNode } from "react";
import { DatasetPanel } from "@/app/console/datasets/panel";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { PageTitle } from "@/components/ui/page";

export const metadata = { title: "Export" };

export default async function Export({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const dataset = await load("readExport", { dataset: id });
  return (
    <>
      <PageTitle title="Export this discussion">
        <Link className="btn" href={`/console/discussions/${id}`}>
          Back to the discussion
        </Link>
      </PageTitle>
      <DatasetPanel id={id} {...dataset} />
    </>
  );
}
