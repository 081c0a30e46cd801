import { Download } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { Check, Field } from "@/components/ui/field";
import { ActionButton, Form, type Values } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";
import type { Publication } from "@/core/contract/publishing";

export function DatasetDownload({
  id,
  demographics,
}: {
  id: string;
  demographics?: boolean;
}): ReactNode {
  return (
    <Section
      title="Dataset"
      hint="CSV tables, a codebook, a dataset card, JSON lines, a ConvoKit corpus and a transcript. It has no outside ids, and free text is masked."
    >
      <form action={`/console/datasets/${id}`} className="space-y-3">
        {demographics && (
          <Check
            name="demographics"
            label="Include joined Prolific demographics, which may identify people"
          />
        )}
        <button type="submit" className="btn btn-primary">
          <Download /> Download the dataset
        </button>
      </form>
      <p className="words hint">
        A large one takes a moment to start. From a terminal:{" "}
        <code>npx milliner export {id} --out DIR</code>
      </p>
    </Section>
  );
}

export function ReviewInvitation({ id, held }: { id: string; held: number }): ReactNode {
  return (
    <Section
      title="Before you publish"
      hint="Patterns cannot catch everything that people say about themselves and others. Read all the free text, and mask what they missed."
    >
      {held > 0 && (
        <Alert tone="warn">Texts that stay out of the dataset until you clear them: {held}.</Alert>
      )}
      <Link prefetch={false} className="btn" href={`/console/datasets/${id}/review`}>
        Review the free text
      </Link>
    </Section>
  );
}

const usualLicenses = ["CC-BY-4.0", "CC0-1.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "ODbL-1.0"];

export function PublicationForm({
  license,
  authors = [],
  citation,
  save,
}: Publication & { save(values: Values): Promise<Outcome<string>> }): ReactNode {
  return (
    <Section
      title="Licence and citation"
      hint="They go into the dataset's card and its data package, unmasked."
    >
      <Form secondary action={save} submit="Save" className="max-w-xl space-y-4">
        <Field label="Licence" hint="Choose one, or type any SPDX identifier.">
          <input name="license" list="licenses" defaultValue={license} className="input" />
        </Field>
        <datalist id="licenses">
          {usualLicenses.map((id) => (
            <option key={id} value={id} />
          ))}
        </datalist>
        <Field label="Authors" hint="One on each line.">
          <textarea name="authors" rows={3} defaultValue={authors.join("\n")} className="input" />
        </Field>
        <Field label="Citation">
          <textarea name="citation" rows={2} defaultValue={citation} className="input" />
        </Field>
      </Form>
    </Section>
  );
}

interface RestoredProps {
  studyId: string;
  /** Only for the study's owner. */
  confirm?(): Promise<Outcome>;
}

export function RestoredNotice({ studyId, confirm }: RestoredProps): ReactNode {
  return (
    <Section title="Closed after a restore">
      <Alert tone="warn">
        The backup came with no up-to-date list of withdrawals, so anyone who withdrew after it was
        made is back in the data. The dataset and participants' links stay closed until the study's
        owner has erased those people again (in the monitor, under More…), and confirmed it here.
      </Alert>
      <div className="flex flex-wrap gap-2">
        <Link className="btn" href={`/console/studies/${studyId}/monitor`}>
          Open the monitor
        </Link>
        {confirm && (
          <ActionButton
            action={confirm}
            confirm="Has everyone who withdrew since the backup been withdrawn again?"
          >
            Confirm, and reopen the study
          </ActionButton>
        )}
      </div>
    </Section>
  );
}
