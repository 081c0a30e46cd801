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
      {edits && !simulated && source === "prolific" && (
        <Section title="Demographics">
          <UploadForm
            label="Prolific's demographic export"
            hint="It is kept with the outside ids, and exported only if you ask."
            submit="Join it in"
            action={offer("joinDemographics", { study: id })}
          />
        </Section>
      )}
    </>
  );
}
