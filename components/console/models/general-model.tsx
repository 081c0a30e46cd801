import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { Field } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";

interface Props {
  model: string;
  /** Its connection's name, unless that is gone. */
  connection?: string;
  /** The connections that differ from it today, if only in their prices. */
  choices: { id: string; name: string; model: string }[];
  change(values: Values): Promise<Outcome<unknown>>;
}

export function GeneralModel({ model, connection, choices, change }: Props): ReactNode {
  return (
    <Section
      title="General model"
      hint="It codes, writes for the report, suggests masks and plays a rehearsal's people. Its server and prices stay as they are until you change it here."
    >
      {connection ? (
        <p className="words text-sm">{`${model} on "${connection}"`}</p>
      ) : (
        <Alert tone="warn">{`The connection of ${model} has been removed, or moved to another server. Choose another.`}</Alert>
      )}
      {choices.length > 0 && (
        <Form secondary action={change} submit="Use this model" className="max-w-xl space-y-3">
          <Field label="Change to" hint="At today's prices. The conditions keep their own models.">
            <select name="endpoint" className="input">
              {choices.map((each) => (
                <option key={each.id} value={each.id}>{`${each.model} on "${each.name}"`}</option>
              ))}
            </select>
          </Field>
        </Form>
      )}
    </Section>
  );
}
