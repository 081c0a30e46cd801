import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { ActionButton, Form, type Values } from "@/components/ui/form";
import { When } from "@/components/ui/when";
import { limits } from "@/core/basics/limits";
import type { Outcome } from "@/core/basics/outcome";
import type { ExclusionRow } from "@/core/contract/results";

interface Props {
  made: ExclusionRow[];
  excludable: [id: string, name: string][];
  /** Both are absent for someone who may not edit. */
  exclude?(values: Values): Promise<Outcome<unknown>>;
  lift?(input: { number: number }): Promise<Outcome<unknown>>;
}

export function Exclusions({ made, excludable, exclude, lift }: Props): ReactNode {
  return (
    <>
      <ul className="divide-y text-sm empty:hidden">
        {made.map(({ number, who, reason, at, liftedAt }) => (
          <li key={number ?? who} className="flex flex-wrap items-center gap-2 py-2">
            <div className="words min-w-0 flex-1 basis-48">
              <p className={liftedAt ? "line-through" : ""}>
                <strong>{who}:</strong> {reason}
              </p>
              <p className="hint">
                {at ? (
                  <>
                    After launch, <When at={new Date(at)} />
                  </>
                ) : (
                  "By the plan"
                )}
                {liftedAt && (
                  <>
                    . Lifted <When at={new Date(liftedAt)} />
                  </>
                )}
              </p>
            </div>
            {lift && number && !liftedAt && (
              <ActionButton className="btn btn-small" action={lift.bind(null, { number })}>
                Count them again
              </ActionButton>
            )}
          </li>
        ))}
      </ul>
      {exclude && (
        <Form
          clears
          secondary
          action={exclude}
          submit="Exclude"
          done="Excluded. The figures above are now given with and without them."
          className="max-w-xl space-y-3"
        >
          <Field
            label="Group or person"
            hint="Excluding a person leaves out their answers, and not their group's discussion."
          >
            <select name="id" required className="input" defaultValue="">
              <option value="">Choose one</option>
              {excludable.map(([id, name]) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </Field>
          <Field
            label="Why"
            hint="It goes into the dataset, and stays there if you lift the exclusion."
          >
            <input name="reason" required maxLength={limits.reasonChars} className="input" />
          </Field>
        </Form>
      )}
    </>
  );
}
