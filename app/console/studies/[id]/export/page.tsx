import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { DatasetPanel } from "@/app/console/datasets/panel";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { Empty, Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { UploadForm } from "@/components/ui/upload-form";
import { capitalised } from "@/core/basics/text";

export default async function Export({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const dataset = await load("readExport", { dataset: id });
  const { edits, simulated, source } = dataset;
  const joins = edits && !simulated && source === "prolific";
  const joined = joins && (await load("readDemographics", { study: id }));
  return (
    <>
      <DatasetPanel id={id} {...dataset} />
      {joined && (
        <Section
          title="Demographics"
          hint="They are kept with the outside ids, and exported only if you ask."
        >
          {joined.fields.length === 0 ? (
            <Empty>None have been joined in.</Empty>
          ) : (
            <Table
              label="Joined demographics"
              head={["Field", "Known for"]}
              rows={joined.fields.map(({ name, people }) => [
                capitalised(name),
                `${people} of ${joined.of} who consented`,
              ])}
            />
          )}
          <UploadForm
            label="Prolific's demographic export"
            hint="A later file adds to what is here. A value that it marks as revoked or expired is cleared."
            submit="Join it in"
            preview={bindAction("previewDemographics", { study: id })}
            action={bindAction("joinDemographics", { study: id })}
          />
        </Section>
      )}
    </>
  );
}
