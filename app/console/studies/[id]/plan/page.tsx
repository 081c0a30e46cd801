import { Download } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { type IdParams, request } from "@/app/perform";
import { SampleSize } from "@/components/plan/sample-size";
import { Alert } from "@/components/ui/alert";
import { Empty, Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { capitalised } from "@/core/basics/text";

const documents = {
  preregistration: "Preregistration",
  "data-description": "Data description, for an ethics board",
};

export default async function Plan({ params }: IdParams): Promise<ReactNode> {
  const here = { study: (await params).id };
  const base = `/console/studies/${here.study}`;
  const plan = await request("readPlan", here);
  if (!plan.ok) return <Alert tone="warn">{plan.error}</Alert>;
  const { primary, contrasts, exclusions, declared, frozen, revision } = plan.value;
  const { conditions, differences, lacking } = plan.value;
  const size = await request("readSampleSize", here);
  const parts = {
    "Primary outcome": primary ? [`${primary.title}. ${primary.about}`] : [],
    Contrasts: contrasts.map(({ condition, against }) => `“${condition}” against “${against}”`),
    Exclusions: exclusions.map(capitalised),
  };
  return (
    <>
      <Section
        title="Analysis plan"
        hint={
          frozen
            ? "As it was frozen at launch."
            : "This page shows the design as it was last saved. Launch freezes the plan."
        }
      >
        {!declared && (
          <Alert tone="warn">
            This design declares no plan. It gets this default, which Results marks as not declared.
          </Alert>
        )}
        <dl className="grid gap-x-6 gap-y-1 text-sm sm:grid-cols-[auto_1fr] sm:gap-y-2">
          {Object.entries(parts).map(([name, lines]) => (
            <div key={name} className="contents">
              <dt className="font-medium">{name}</dt>
              <dd className="words whitespace-pre-line max-sm:mb-2">
                {lines.join("\n") || "None"}
              </dd>
            </div>
          ))}
        </dl>
        {revision && (
          <Link className="btn" href={`${base}/design#analysis`} prefetch={false}>
            {declared ? "Change it" : "Declare one"} in the design
          </Link>
        )}
      </Section>
      {size.ok && size.value && primary && (
        <Section title="How many groups?">
          <SampleSize
            saved={size.value}
            kind={primary.kind}
            workOut={bindAction("readSampleSize", here)}
            adopt={revision ? bindAction("adoptSampleSize", { ...here, revision }) : undefined}
          />
        </Section>
      )}
      {conditions.length > 1 && (
        <Section
          title="What differs between the conditions?"
          hint="Everything that a participant could notice. An effect could come from any row, so make the conditions alike in all but what you are testing."
        >
          {differences.length === 0 ? (
            <Empty>Nothing that a participant could notice.</Empty>
          ) : (
            <Table
              label="Differences between the conditions"
              head={["What", ...conditions]}
              rows={differences.map(({ what, values }) =>
                [...[what, ...values].entries()].map(([place, text]) => (
                  <p
                    key={place}
                    className={`words min-w-28 max-w-md ${place === 0 ? "font-medium" : ""}`}
                  >
                    {text}
                  </p>
                )),
              )}
            />
          )}
        </Section>
      )}
      <Section
        title="Drafts for your paperwork"
        hint="In Markdown, made from the design, with its hash. Download them once the design is final, and complete the parts in square brackets."
      >
        {lacking ? (
          <Alert tone="warn">
            They name each condition's model, so first correct this: {lacking}
          </Alert>
        ) : (
          <div className="flex flex-wrap gap-2">
            {Object.entries(documents).map(([name, title]) => (
              <a key={name} className="btn" download href={`${base}/files/${name}.md`}>
                <Download /> {title}
              </a>
            ))}
          </div>
        )}
      </Section>
    </>
  );
}
