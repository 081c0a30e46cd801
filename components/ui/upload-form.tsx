"use client";

import { type ReactNode, useRef, useState } from "react";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome } from "@/core/basics/outcome";
import type { UploadChoices, UploadPreview } from "@/core/contract/upload";
import { Alert } from "./alert";
import { Field } from "./field";
import { Result, Spinner } from "./form";
import { ReadingChoices } from "./upload-choices";
import { UploadRows } from "./upload-rows";
import { useAction } from "./use-action";

export interface Upload {
  file: File;
  choices: UploadChoices;
}

export type PreviewUpload = (upload: Upload) => Promise<Outcome<UploadPreview>>;

interface Props {
  label: string;
  hint?: string;
  submit: string;
  /** Reads the file and saves nothing. */
  preview: PreviewUpload;
  action(upload: Upload): Promise<Outcome<unknown>>;
  /** The file stays chosen after it has been used, to be used again. */
  reusable?: boolean;
  /** Further choices, shown once the file can be used. */
  children?: ReactNode;
}

const tooLarge = fail(`A file can be ${limits.uploadBytes / 1e6} MB at most.`, "too-large");

/** Shows what was read from a file, and lets the person correct the reading before it is used. */
export function UploadForm({
  label,
  hint,
  submit,
  preview,
  action,
  reusable,
  children,
}: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const latest = useRef<Upload>(undefined);
  const [upload, setUpload] = useState<Upload>();
  const [shown, setShown] = useState<UploadPreview>();
  const [sent, setSent] = useState(false);
  const [reading, sending] = [useAction(), useAction()];

  const read = (next: Upload | undefined): void => {
    latest.current = next;
    setUpload(next);
    setSent(false);
    if (next?.file !== upload?.file) setShown(undefined);
    if (!next) return;
    reading.run(async () => {
      const outcome = next.file.size > limits.uploadBytes ? tooLarge : await preview(next);
      if (outcome.ok && latest.current === next) setShown(outcome.value);
      return outcome;
    });
  };
  const send = (chosen: Upload): void => {
    setSent(true);
    sending.run(async () => {
      const outcome = await action(chosen);
      if (outcome.ok && !reusable && latest.current === chosen && input.current) {
        input.current.value = "";
        setUpload(undefined);
      }
      return outcome;
    });
  };
  const choose = (change: UploadChoices): void =>
    read(upload && { ...upload, choices: { ...upload.choices, ...change } });
  const ready = upload && reading.outcome?.ok && shown?.verdict.ok;

  return (
    <div className="min-w-0 space-y-3">
      <div className="max-w-xl">
        <Field label={label} hint={hint}>
          <input
            ref={input}
            type="file"
            className="input file:me-3 file:font-medium file:text-accent"
            // A browser reports no change when a file that was corrected is chosen again.
            onClick={({ currentTarget }) => {
              currentTarget.value = "";
              read(undefined);
            }}
            onChange={({ target }) => {
              const file = target.files?.[0];
              read(file && { file, choices: {} });
            }}
          />
        </Field>
      </div>
      {upload && shown && (
        <div aria-busy={reading.pending} className="space-y-3 rounded-lg border p-3">
          <ReadingChoices preview={shown} choices={upload.choices} choose={choose} />
          {shown.table && (
            <UploadRows table={shown.table} choices={upload.choices} choose={choose} />
          )}
          {shown.text !== undefined && (
            <textarea
              readOnly
              aria-label="The file as it was read"
              rows={10}
              dir="auto"
              className="input font-mono"
              value={shown.text}
            />
          )}
          <Alert tone={shown.verdict.ok ? "info" : "bad"}>
            {shown.verdict.ok ? shown.verdict.value : shown.verdict.error}
          </Alert>
        </div>
      )}
      {upload && <Result outcome={reading.outcome} />}
      {ready && children}
      {sent && <Result outcome={sending.outcome} />}
      <button
        type="button"
        className="btn"
        disabled={!ready || sending.pending}
        onClick={() => upload && send(upload)}
      >
        {(reading.pending || sending.pending) && <Spinner />} {submit}
      </button>
    </div>
  );
}
