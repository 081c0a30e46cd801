"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { Spinner } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Outcome } from "@/core/basics/outcome";
import type { FormSchema } from "@/core/contract/form";
import { onlyShown } from "@/core/contract/form-fields";
import { labelsOf, problemsIn } from "@/core/contract/form-problems";
import { ProblemList, Problems } from "./problems";
import { SchemaForm } from "./schema-form";
import { useUnsaved } from "./use-unsaved";

interface Props {
  id: string;
  saved: unknown;
  form: FormSchema;
  /** Why it cannot be changed, if it cannot. */
  locked?: string;
  save(input: { design: unknown }): Promise<Outcome>;
}

export function DesignBuilder({ id, saved, form, locked, save }: Props): ReactNode {
  const [design, setDesign, dirty] = useUnsaved(`design ${id}`, saved);
  const { pending, outcome, run } = useAction();
  const problems = outcome?.ok === false ? problemsIn(form, design, outcome.error) : [];
  const unused = onlyShown(form, saved).dropped.map((path) => labelsOf(form, saved, path));
  const submit = async (): Promise<Outcome> => {
    const result = await save({ design });
    if (result.ok) setDesign(saved);
    return result;
  };
  return (
    <div className="card space-y-4">
      {locked && <Alert>{locked}</Alert>}
      {unused.length > 0 && (
        <Alert tone="warn">
          {[
            `These are set, but have no field here.${locked ? "" : " Saving drops them."}`,
            ...unused,
          ].join("\n")}
        </Alert>
      )}
      <fieldset disabled={Boolean(locked)} className="min-w-0">
        <Problems value={problems}>
          <SchemaForm schema={form} value={locked ? saved : design} onChange={setDesign} />
        </Problems>
      </fieldset>
      {!locked && (
        <div className="sticky bottom-0 space-y-2 border-t bg-surface py-3">
          <ProblemList problems={problems} />
          <div className="flex flex-wrap items-center gap-3">
            <button
              type="button"
              className="btn btn-primary"
              disabled={pending || !(dirty || unused.length > 0)}
              onClick={() => run(submit)}
            >
              {pending && <Spinner />} Save
            </button>
            <p role="status" className="hint">
              {dirty ? "You have unsaved changes." : "Saved."}
            </p>
            {!dirty && (
              <Link className="link text-sm" href={`/console/studies/${id}`}>
                Rehearse or launch it
              </Link>
            )}
          </div>
        </div>
      )}
    </div>
  );
}
