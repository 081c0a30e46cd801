import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { RestoredNotice, ReviewInvitation } from "@/components/console/data/dataset";
import { DatasetDownload } from "@/components/console/data/dataset-download";
import type { ValueOf } from "@/server/bridge";

/** The download, and for those who may edit, what to do before publishing it. */
export function DatasetPanel({
  id,
  edits,
  source,
  held,
  publication,
  restored,
}: { id: string } & ValueOf<"readExport">): ReactNode {
  if (restored) {
    const confirm = restored.owns
      ? bindAction("confirmWithdrawals", { study: restored.studyId })
      : undefined;
    return <RestoredNotice {...restored} confirm={confirm} />;
  }
  return (
    <>
      {edits && <ReviewInvitation id={id} held={held} />}
      <DatasetDownload
        id={id}
        demographics={edits && source === "prolific"}
        publication={publication}
        save={edits ? bindAction("setPublication", { dataset: id }) : undefined}
      />
    </>
  );
}
