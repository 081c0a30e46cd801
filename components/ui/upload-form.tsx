"use client";

import type { ReactNode } from "react";
import type { Outcome } from "@/core/basics/outcome";
import { Field } from "./field";
import { Form } from "./form";
import { withFile } from "./upload";

interface Props {
  label: string;
  hint?: string;
  submit: string;
  action(input: { file: File }): Promise<Outcome<unknown>>;
}

export function UploadForm({ label, hint, submit, action }: Props): ReactNode {
  return (
    <Form
      secondary
      submit={submit}
      className="max-w-xl space-y-2"
      action={({ file }) => withFile(file, (chosen) => action({ file: chosen }))}
    >
      <Field label={label} hint={hint}>
        <input
          name="file"
          type="file"
          className="input file:me-3 file:font-medium file:text-accent"
        />
      </Field>
    </Form>
  );
}
