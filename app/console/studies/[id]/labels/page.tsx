import Link from "next/link";
import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { type IdParams, request } from "@/app/perform";
import { LabelForm, LabelProgress, Talk } from "@/components/console/data/labelling";
import { AgreementTable } from "@/components/results/reliability";
import { Alert } from "@/components/ui/alert";
import { Empty, Section } from "@/components/ui/page";

export default async function Labels({
  params,
  searchParams,
}: IdParams & { searchParams: Promise<{ number?: string }> }): Promise<ReactNode> {
  const { id } = await params;
  const view = await request("readLabelling", { study: id, number: (await searchParams).number });
  if (!view.ok) return <Alert tone="warn">{view.error}</Alert>;
  const { total, current, edits, agreement } = view.value;
  if (total === 0)
    return (
      <Empty>A facilitator's posts can be labelled here once their discussion has ended.</Empty>
    );
  const base = `/console/studies/${id}/labels`;
  const step = (number: number, title: string): ReactNode =>
    number >= 1 &&
    number <= total && (
      <Link className="btn btn-quiet" href={`${base}?number=${number}`} prefetch={false}>
        {title}
      </Link>
    );
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[1fr_20rem]">
      {current ? (
        <Section
          title={`Intervention ${current.number} of ${total}`}
          hint="They come in a random order. The condition, the facilitator and the group are hidden."
        >
          <Talk excerpt={current} />
          {edits ? (
            <LabelForm
              key={current.key}
              label={current.label}
              save={bindAction("labelIntervention", { study: id, intervention: current.key })}
            />
          ) : (
            <Alert>To give labels, ask the study's owner to let you edit it.</Alert>
          )}
          <div className="flex gap-2 border-t pt-3 empty:hidden">
            {step(current.number - 1, "Previous")}
            {step(current.number + 1, "Next, without saving")}
          </div>
        </Section>
      ) : (
        <div className="min-w-0 space-y-4">
          <Alert tone="good">
            You have labelled every intervention so far. The labels are in the dataset, under
            Export.
          </Alert>
          {agreement.length > 0 && (
            <Section title="Agreement between raters">
              <AgreementTable raters={agreement} />
            </Section>
          )}
        </div>
      )}
      <LabelProgress view={view.value} base={base} />
    </div>
  );
}
