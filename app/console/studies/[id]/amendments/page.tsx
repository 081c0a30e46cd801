import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { type IdParams, load } from "@/app/perform";
import { AmendForm } from "@/components/console/studies/amend-form";
import { Empty, Section } from "@/components/ui/page";
import { When } from "@/components/ui/when";

export default async function Amendments({ params }: IdParams): Promise<ReactNode> {
  const here = { study: (await params).id };
  const { fields, made, edits, onProlific } = await load("readAmendments", here);
  return (
    <>
      {edits && (
        <Section
          title="Amend the study"
          hint={`You can change its places, its spending cap and the texts that people read. Choices, keys and prompts stay as they were launched. Each amendment goes into the dataset.${onProlific ? " Change the places on Prolific too." : ""}`}
        >
          <AmendForm fields={fields} amend={bindAction("amendStudy", here)} />
        </Section>
      )}
      <Section title="Amendments">
        {made.length === 0 && <Empty>The design is as it was launched.</Empty>}
        <ol className="divide-y empty:hidden">
          {made.map(({ number, at, label, before, after, reason }) => (
            <li key={number} className="words space-y-1 py-3 text-sm">
              <p>
                <strong>
                  {number}. {label}
                </strong>{" "}
                <span className="hint">
                  <When at={at} />
                </span>
              </p>
              <p>{reason}</p>
              <div className="grid gap-2 sm:grid-cols-2">
                {Object.entries({ Before: before, After: after }).map(([side, text]) => (
                  <p
                    key={side}
                    tabIndex={0}
                    className="max-h-40 overflow-auto whitespace-pre-wrap rounded-lg bg-sunken p-2"
                  >
                    <span className="hint block">{side}</span>
                    {text || "None"}
                  </p>
                ))}
              </div>
            </li>
          ))}
        </ol>
      </Section>
    </>
  );
}
