import type { ReactNode } from "react";
import { joinDemographics, settlePost } from "@/app/console/datasets/actions";
import { DatasetPanel } from "@/app/console/datasets/panel";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { UploadForm } from "@/components/ui/upload-form";
import { services } from "@/server/bridge";
import { openStudy, type StudyParams } from "../study";

export default async function Export({ params }: StudyParams): Promise<ReactNode> {
  const { id } = await params;
  const { study, account } = await openStudy(id, "view");
  const edits = account.can("edit");
  const { source } = study.design.recruit;
  const unreviewed = edits ? await services().privacy.unreviewed(id) : [];
  return (
    <>
      <DatasetPanel id={id} edits={edits} demographics={source === "prolific"} />
      {unreviewed.length > 0 && (
        <Section
          title="Posts to review"
          hint="These facilitator posts may quote someone who has withdrawn. Their text stays out of exports until you clear them."
        >
          <ul className="divide-y">
            {unreviewed.map(({ roomId, postSeq, text }) => (
              <li
                key={`${roomId} ${postSeq}`}
                className="flex flex-wrap items-center gap-2 py-2 text-sm"
              >
                <a
                  className="words min-w-0 flex-1 basis-64 hover:underline"
                  href={`/console/discussions/${roomId}#post-${postSeq}`}
                >
                  {text}
                </a>
                <ActionButton
                  className="btn btn-small"
                  action={settlePost.bind(null, roomId, postSeq, false)}
                >
                  Clear for export
                </ActionButton>
                <ActionButton
                  className="btn btn-small btn-danger"
                  confirm="Erase this post's text for good?"
                  action={settlePost.bind(null, roomId, postSeq, true)}
                >
                  Erase
                </ActionButton>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {edits && !study.simulated && (
        <Section
          title="Payment and identities"
          hint="These files identify people. Do not publish them. Each download is logged."
        >
          <div className="flex flex-wrap gap-2">
            <a className="btn" download href={`/console/studies/${id}/files/links.csv`}>
              Outside ids and completion codes
            </a>
            {source === "prolific" && (
              <a className="btn" download href={`/console/studies/${id}/files/bonuses.csv`}>
                Bonuses for waiting
              </a>
            )}
          </div>
          {source === "prolific" && (
            <>
              <p className="hint">
                The bonus file lists everyone who has finished and is owed for waiting. Paste it
                into Prolific once: each payment there pays again.
              </p>
              <UploadForm
                label="Prolific's demographic export"
                hint="It is kept with the outside ids, and exported only if you ask."
                submit="Join it in"
                action={joinDemographics.bind(null, id)}
              />
            </>
          )}
        </Section>
      )}
    </>
  );
}
