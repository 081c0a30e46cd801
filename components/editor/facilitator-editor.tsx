"use client";

import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CompareForm, type CompareProps } from "@/components/compare/compare-form";
import { Alert } from "@/components/ui/alert";
import { Field } from "@/components/ui/field";
import { ActionButton, Form, Result, Spinner } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { saveFile } from "@/components/ui/save-file";
import { useAction } from "@/components/ui/use-action";
import { facilitatorShelf, useUnsaved } from "@/components/ui/use-unsaved";
import { type Outcome, problemsIn, succeed } from "@/core/basics/outcome";
import type { FormSchema } from "@/core/contract/form";
import { inForm } from "@/core/contract/form-problems";
import { PreviewPanel, type PreviewProps } from "./preview-panel";
import { ProblemList, Problems } from "./problems";
import { SchemaForm } from "./schema-form";

interface Draft {
  name: string;
  preset: string;
  settings: unknown;
  endpointId?: string;
}

interface Props extends Omit<PreviewProps, "draft"> {
  account: string;
  source: string;
  initial: Draft;
  form: FormSchema;
  /** Absent for a facilitator that uses no model. */
  endpoints?: { id: string; name: string; model: string }[];
  save(draft: Draft): Promise<Outcome<string>>;
  test(input: { endpoint?: string }): Promise<Outcome<string>>;
  testProgram(input: { name: string }): Promise<Outcome<string>>;
  tailor?(input: { draft: Draft; problem: string }): Promise<Outcome<object>>;
  compare: CompareProps;
}

export function FacilitatorEditor({
  account,
  source,
  initial,
  form,
  endpoints,
  save,
  test,
  testProgram,
  tailor,
  compare,
  ...preview
}: Props): ReactNode {
  const {
    value: draft,
    dirty,
    set,
    discard,
    forget,
  } = useUnsaved(facilitatorShelf(account, source), initial);
  const [touched, setTouched] = useState(false);
  const edit = (change: Partial<Draft>): void => {
    setTouched(true);
    set({ ...draft, ...change });
  };
  const submit = async (): Promise<Outcome<unknown>> => {
    setTouched(true);
    const result = await save(draft);
    if (!result.ok) return result;
    forget();
    const title = result.value.replace("@", ", version ");
    return succeed(`Saved as ${title}. You can now choose it for a discussion or a study.`);
  };
  const { pending, outcome, run } = useAction();
  const problems =
    outcome?.ok === false
      ? problemsIn(outcome).map((each) => inForm(form, draft.settings, each))
      : [];
  const { address: program } = draft.settings as { address?: string };
  const generate = async ({ problem = "" }): Promise<Outcome<unknown>> => {
    const proposed = await tailor?.({ draft, problem });
    if (!proposed?.ok) return proposed ?? succeed();
    edit({ settings: { ...(draft.settings as object), ...proposed.value } });
    return succeed("The model's personas are in the form above. Check them, then save.");
  };
  return (
    <>
      <Section title="Settings">
        {dirty && !touched && (
          <Alert tone="warn">
            This form holds changes that you made earlier and did not save. Discard them to see the
            original.
          </Alert>
        )}
        <div className="grid gap-3 sm:grid-cols-2">
          <Field label="Name" hint="Saving under a name that exists adds a version.">
            <input
              className="input"
              value={draft.name}
              onChange={({ target }) => edit({ name: target.value })}
            />
          </Field>
          {endpoints && !program && (
            <Field label="Model" hint="An admin connects models on the Models page.">
              <select
                className="input"
                value={draft.endpointId ?? ""}
                onChange={({ target }) => edit({ endpointId: target.value || undefined })}
              >
                <option value="">
                  {endpoints[0]
                    ? `The default (now ${endpoints[0].model})`
                    : "The default (none is connected)"}
                </option>
                {draft.endpointId && !endpoints.some(({ id }) => id === draft.endpointId) && (
                  <option value={draft.endpointId}>A removed model</option>
                )}
                {endpoints.map(({ id, name, model }) => (
                  <option key={id} value={id}>
                    {name} ({model})
                  </option>
                ))}
              </select>
            </Field>
          )}
        </div>
        <Problems value={problems}>
          <SchemaForm
            schema={form}
            value={draft.settings}
            onChange={(settings) => edit({ settings })}
          />
        </Problems>
        <ProblemList problems={problems} />
        {outcome?.ok && <Result outcome={outcome} />}
        <div className="flex flex-wrap gap-2">
          <button
            type="button"
            className="btn btn-primary"
            disabled={pending}
            onClick={() => run(submit)}
          >
            {pending && <Spinner />} Save as a new version
          </button>
          {endpoints && (
            <ActionButton
              action={() =>
                program ? testProgram({ name: program }) : test({ endpoint: draft.endpointId })
              }
            >
              Test the connection
            </ActionButton>
          )}
          {!program && (
            <button
              type="button"
              className="btn"
              onClick={() =>
                saveFile(
                  "facilitator.json",
                  "application/json",
                  JSON.stringify({ ...draft, endpointId: undefined }, null, 2),
                )
              }
            >
              <Download /> File for replay
            </button>
          )}
          {dirty && (
            <button
              type="button"
              className="btn btn-quiet"
              onClick={() => confirm("Discard your changes?") && discard()}
            >
              Discard changes
            </button>
          )}
        </div>
      </Section>
      {tailor && (
        <Section title="Generate personas" hint="The model picks three experts who suit a problem.">
          <Form secondary action={generate} submit="Generate">
            <Field label="The problem">
              <input name="problem" required className="input" />
            </Field>
          </Form>
        </Section>
      )}
      <Section
        title="Is it better?"
        hint="Replays the settings above, saved or not, and another facilitator on many discussions. A model judges them blind."
      >
        <CompareForm {...compare} editing={{ draft, from: source }} />
      </Section>
      <PreviewPanel draft={draft} {...preview} />
    </>
  );
}
