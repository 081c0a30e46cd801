"use client";

import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { type PreviewUpload, type Upload, UploadForm } from "@/components/ui/upload-form";
import type { Outcome } from "@/core/basics/outcome";

const choices = {
  keep: "Keep them",
  replace: "Replace those with a corrected name, and remove the rest",
  remove: "Remove them",
};
type IfMissing = keyof typeof choices;

interface Props {
  hasUnusedSeats: boolean;
  preview: PreviewUpload;
  add(input: Upload & { ifMissing: IfMissing }): Promise<Outcome<unknown>>;
}

export function RosterUpload({ hasUnusedSeats, preview, add }: Props): ReactNode {
  const [ifMissing, setIfMissing] = useState<IfMissing>("keep");
  return (
    <UploadForm
      label="Roster"
      hint="CSV or .xlsx, with a name or id column. Other columns can be used for grouping. Upload it again to correct it."
      submit="Add from the roster"
      preview={preview}
      action={(upload) => add({ ...upload, ifMissing }).finally(() => setIfMissing("keep"))}
    >
      {hasUnusedSeats && (
        <div className="max-w-xl">
          <Field
            label="Unused seats that are not in this file"
            hint="A replaced seat keeps its code. A removed seat’s card stops working."
          >
            <select
              className="input"
              value={ifMissing}
              onChange={({ target }) => setIfMissing(target.value as IfMissing)}
            >
              {Object.entries(choices).map(([value, words]) => (
                <option key={value} value={value}>
                  {words}
                </option>
              ))}
            </select>
          </Field>
        </div>
      )}
    </UploadForm>
  );
}
