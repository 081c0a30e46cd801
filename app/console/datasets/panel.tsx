import { type ReactNode, Suspense } from "react";
import { offer } from "@/app/offer";
import { load } from "@/app/perform";
import { DatasetDownload, MaskReview, PostReview } from "@/components/console/dataset";
import { Spinner } from "@/components/ui/form";
import type { ValueOf } from "@/server/bridge";

async function Masks({ id }: { id: string }): Promise<ReactNode> {
  return (
    <MaskReview
      masks={await load("listMasks", { dataset: id })}
      mask={offer("setMask", { dataset: id, masked: true })}
      keep={offer("setMask", { dataset: id, masked: false })}
    />
  );
}

/** The download, and for those who may edit, the review of what it masks and leaves out. */
export function DatasetPanel({
  id,
  edits,
  source,
  unreviewed,
}: { id: string } & ValueOf<"readExport">): ReactNode {
  return (
    <>
      <DatasetDownload id={id} demographics={edits && source === "prolific"} />
      <PostReview posts={unreviewed} settle={offer("reviewPost")} />
      {edits && (
        <Suspense
          fallback={
            <p role="status" className="card hint flex items-center gap-2">
              <Spinner /> Looking for personal details…
            </p>
          }
        >
          <Masks id={id} />
        </Suspense>
      )}
    </>
  );
}
