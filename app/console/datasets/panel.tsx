import { type ReactNode, Suspense } from "react";
import { DatasetDownload, MaskReview, PostReview } from "@/components/console/dataset";
import { Spinner } from "@/components/ui/form";
import { services } from "@/server/bridge";
import { setMask, settlePost } from "./actions";

async function Masks({ id }: { id: string }): Promise<ReactNode> {
  return (
    <MaskReview
      masks={await services().privacy.masks(id)}
      mask={setMask.bind(null, id, true)}
      keep={setMask.bind(null, id, false)}
    />
  );
}

/** The download, and for those who may edit, the review of what it masks and leaves out. */
export async function DatasetPanel({
  id,
  edits,
  demographics,
}: {
  id: string;
  edits: boolean;
  demographics?: boolean;
}): Promise<ReactNode> {
  return (
    <>
      <DatasetDownload id={id} demographics={edits && demographics} />
      {edits && <PostReview posts={await services().reviews.unreviewed(id)} settle={settlePost} />}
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
