import type { ReactNode } from "react";
import { joinDemographics } from "@/app/console/datasets/actions";
import { DatasetPanel } from "@/app/console/datasets/panel";
import { Section } from "@/components/ui/page";
import { UploadForm } from "@/components/ui/upload-form";
import { openStudy, type StudyParams } from "../study";

export default async function Export({ params }: StudyParams): Promise<ReactNode> {
  const { id } = await params;
  const { study, account } = await openStudy(id, "view");
  const edits = account.can("edit");
  const { source } = study.design.recruit;
  return (
    <>
      <DatasetPanel id={id} edits={edits} demographics={source === "prolific"} />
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
