import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import { replications } from "@/components/console/discussions/replications";
import { StudyList } from "@/components/console/studies/study-list";
import { ActionButton } from "@/components/ui/form";
import { Disclosure, Empty, PageTitle, Section } from "@/components/ui/page";
import { UploadForm } from "@/components/ui/upload-form";

export const metadata = { title: "Studies" };

export default async function Studies(): Promise<ReactNode> {
  const { rows, presets } = await load("listStudies", {});
  const cards = (fromPapers: boolean): ReactNode => (
    <ul className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
      {Object.entries(presets)
        .filter(([, { replication = false }]) => replication === fromPapers)
        .map(([name, { title, summary }], index) => (
          <li key={name} className="flex flex-col items-start gap-2 rounded-lg border p-3">
            <h3 className="font-medium">{title}</h3>
            <p className="hint flex-1">{summary}</p>
            <ActionButton
              className={index === 0 && !fromPapers ? "btn btn-primary" : "btn"}
              action={bindAction("createStudy", { preset: name })}
            >
              Use this<span className="sr-only">: {title}</span>
            </ActionButton>
          </li>
        ))}
    </ul>
  );
  return (
    <>
      <PageTitle
        title="Studies"
        hint="Consent, a lobby, discussions and surveys, from a link to a dataset."
      />
      <Section title="Your studies">
        {rows.length === 0 && <Empty>None yet. Start from a preset below.</Empty>}
        <StudyList rows={rows} />
      </Section>
      <Section
        id="new-study"
        title="New study"
        hint="You can change everything in a preset before you launch it."
      >
        {cards(false)}
        <Disclosure title="Import a design file">
          <UploadForm
            label="Design file"
            hint="YAML or JSON."
            submit="Import"
            preview={bindAction("previewDesignFile")}
            action={bindAction("createStudy")}
          />
        </Disclosure>
      </Section>
      <Section {...replications}>{cards(true)}</Section>
    </>
  );
}
