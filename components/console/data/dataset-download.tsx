"use client";

import { Download } from "lucide-react";
import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { Alert } from "@/components/ui/alert";
import { Check, Field } from "@/components/ui/field";
import { Result, Spinner, type Values, valuesOf } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/use-action";
import type { Outcome } from "@/core/basics/outcome";
import type { Publication } from "@/core/contract/publishing";

const usualLicenses = ["CC-BY-4.0", "CC0-1.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "ODbL-1.0"];

interface Props {
  id: string;
  demographics?: boolean;
  publication?: Publication;
  /** Absent for someone who may not edit. */
  save?(values: Values): Promise<Outcome<string>>;
}

/** The licence and the download. What is typed is saved on leaving a field, and always before a download. */
export function DatasetDownload({ id, demographics, publication, save }: Props): ReactNode {
  const { license, authors = [], citation } = publication ?? {};
  const { pending, outcome, run } = useAction<string>();
  const [refused, setRefused] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const changes = useRef({ made: 0, saved: 0 });
  const isUnsaved = (): boolean => changes.current.made > changes.current.saved;

  const store = (onSaved?: () => void): void => {
    if (!save || !form.current) return;
    const [values, { made }] = [valuesOf(form.current), changes.current];
    run(async () => {
      const result = await save(values);
      if (!result.ok) return result;
      changes.current.saved = made;
      onSaved?.();
      return result;
    });
  };
  const download = (event: FormEvent<HTMLFormElement>): void => {
    if (!isUnsaved()) return;
    event.preventDefault();
    setRefused(true);
    const request = event.currentTarget;
    store(() => request.submit());
  };

  return (
    <>
      {save && (
        <Section
          title="Licence and citation"
          hint="They go into the dataset's card and its data package, unmasked."
        >
          <form
            ref={form}
            method="post"
            className="max-w-xl space-y-4"
            onInput={() => changes.current.made++}
            // Leaving a field saves the form, except for a button, which saves it when pressed.
            onBlur={({ relatedTarget }) =>
              isUnsaved() && relatedTarget?.tagName !== "BUTTON" && store()
            }
            onSubmit={(event) => {
              event.preventDefault();
              store();
            }}
          >
            <Field label="Licence" hint="Choose one, or type any SPDX identifier.">
              <input name="license" list="licenses" defaultValue={license} className="input" />
            </Field>
            <datalist id="licenses">
              {usualLicenses.map((each) => (
                <option key={each} value={each} />
              ))}
            </datalist>
            <Field label="Authors" hint="One on each line.">
              <textarea
                name="authors"
                rows={3}
                defaultValue={authors.join("\n")}
                className="input"
              />
            </Field>
            <Field label="Citation">
              <textarea name="citation" rows={2} defaultValue={citation} className="input" />
            </Field>
            <div className="flex min-h-10 items-center gap-3">
              <button type="submit" className="btn">
                Save
              </button>
              {pending ? <Spinner /> : <Result outcome={outcome} />}
            </div>
          </form>
        </Section>
      )}
      <Section
        title="Dataset"
        hint="CSV tables, a codebook, a dataset card, JSON lines, a ConvoKit corpus and a transcript. It has no outside ids, and free text is masked."
      >
        <form action={`/console/datasets/${id}`} onSubmit={download} className="space-y-3">
          {demographics && (
            <Check
              name="demographics"
              label="Include joined Prolific demographics, which may identify people"
            />
          )}
          {refused && outcome?.ok === false && (
            <Alert tone="warn">
              The download waits until the licence and citation above are saved.
            </Alert>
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
    </>
  );
}
