"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { Spinner } from "@/components/ui/form";
import { saveFile } from "@/components/ui/save-file";
import { useAction } from "@/components/ui/use-action";
import type { Outcome } from "@/core/basics/outcome";
import type { FormSchema } from "@/core/contract/form";
import { onlyShown } from "@/core/contract/form-fields";
import { labelsOf, problemsIn } from "@/core/contract/form-problems";
import { ProblemList, Problems } from "./problems";
import { SchemaForm } from "./schema-form";
import { designShelf, useUnsaved } from "./use-unsaved";

interface Props {
  id: string;
  account: string;
  saved: unknown;
  form: FormSchema;
  /** Why it cannot be changed, if it cannot. */
  locked?: string;
  /** What the saved design needs that this server does not have. */
  lacking?: string;
  save(input: { design: unknown }): Promise<Outcome>;
}

export function DesignBuilder({
  id,
  account,
  saved,
  form,
  locked,
  lacking,
  save,
}: Props): ReactNode {
  const {
    value: design,
    dirty,
    overtaken,
    set,
    discard,
    catchUp,
  } = useUnsaved(designShelf(account, id), saved);
  const { pending, outcome, run } = useAction();
  const problems =
    outcome?.ok === false && outcome.code !== "conflict"
      ? problemsIn(form, design, outcome.error)
      : [];
  const unused = onlyShown(form, saved).dropped.map((path) => labelsOf(form, saved, path));
  const submit = async (): Promise<Outcome> => {
    const result = await save({ design });
    if (result.ok) discard();
    return result;
  };
  const discardButton = dirty && (
    <button
      type="button"
      className="btn btn-quiet"
      onClick={() => confirm("Discard your changes?") && discard()}
    >
      Discard changes
    </button>
  );
  return (
    <div className="card space-y-4">
      {locked && <Alert>{locked}</Alert>}
      {locked && dirty && (
        <Alert tone="warn">
          <p className="mb-2">
            Your unsaved changes are not in this study. You can import them as a new one.
          </p>
          <button
            type="button"
            className="btn"
            onClick={() =>
              saveFile(
                "design.json",
                "application/json",
                JSON.stringify(onlyShown(form, design).value, null, 2),
              )
            }
          >
            Download my version
          </button>
          {discardButton}
        </Alert>
      )}
      {lacking && (
        <Alert tone="warn">
          {[
            "This design cannot run yet.",
            ...problemsIn(form, saved, lacking).map(({ sentence }) => sentence),
          ].join("\n")}
        </Alert>
      )}
      {unused.length > 0 && (
        <Alert tone="warn">
          {[
            `These are set, but have no field here.${locked ? "" : " Saving drops them."}`,
            ...unused,
          ].join("\n")}
        </Alert>
      )}
      <fieldset disabled={Boolean(locked) || pending} className="min-w-0">
        <Problems value={problems}>
          <SchemaForm schema={form} value={locked ? saved : design} onChange={set} />
        </Problems>
      </fieldset>
      {!locked && (
        <div className="sticky bottom-0 space-y-2 border-t bg-surface py-3">
          {overtaken && !pending ? (
            <Alert tone="warn">
              <p className="mb-2">
                Someone saved this design while you were editing it. Combine your changes with
                theirs, look the result over, and save. Where you both changed a field or a list,
                yours is kept.
              </p>
              <button type="button" className="btn" onClick={catchUp}>
                Combine the changes
              </button>
            </Alert>
          ) : (
            <ProblemList problems={problems} />
          )}
          <div className="flex flex-wrap items-center gap-3">
            <button
              type="button"
              className="btn btn-primary"
              disabled={pending || overtaken || !(dirty || unused.length > 0)}
              onClick={() => run(submit)}
            >
              {pending && <Spinner />} Save
            </button>
            <p role="status" className="hint">
              {dirty ? "You have unsaved changes." : "Saved."}
            </p>
            {discardButton}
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
