import type { ReactNode } from "react";
import { DatasetPanel } from "@/app/console/datasets/panel";
import { offer } from "@/app/offer";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { Section } from "@/components/ui/page";
import { UploadForm } from "@/components/ui/upload-form";

export default async function Export({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const dataset = await load("readExport", { dataset: id });
  const { edits, simulated, source } = dataset;
  return (
    <>
      <DatasetPanel id={id} {...dataset} />
      {edits && !simulated && (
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
                action={offer("joinDemographics", { study: id })}
              />
            </>
          )}
        </Section>
      )}
    </>
  );
}
