import Link from "next/link";
import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { type IdParams, load } from "@/app/perform";
import { BlindForm } from "@/components/compare/blind-form";
import { Alert } from "@/components/ui/alert";
import { PageTitle, Section } from "@/components/ui/page";

export const metadata = { title: "Judge blind" };

export default async function Judge({
  params,
  searchParams,
}: IdParams & { searchParams: Promise<{ number?: string; after?: string }> }): Promise<ReactNode> {
  const { id: comparison } = await params;
  const { number, after } = await searchParams;
  const { pair, judged, total } = await load("readBlindPair", { comparison, number, after });
  const base = `/console/facilitators/compare/${comparison}`;
  return (
    <>
      <PageTitle
        title="Judge blind"
        hint={`You have judged ${judged.length} of ${total}. Which facilitator is Version 1 is drawn afresh for each discussion. People were recorded, so they react to neither.`}
      >
        <Link className={pair ? "btn btn-quiet" : "btn btn-primary"} href={base} prefetch={false}>
          See the result
        </Link>
      </PageTitle>
      {pair ? (
        <Section
          title={`Discussion ${pair.number}`}
          hint={<span className="words">{pair.topic}</span>}
        >
          <BlindForm
            key={pair.number}
            pair={pair}
            save={bindAction("judgeBlindPair", { comparison, number: pair.number })}
          />
          {total - judged.length > 1 && (
            <Link className="btn btn-quiet" href={`?after=${pair.number}`} prefetch={false}>
              Next, without saving
            </Link>
          )}
        </Section>
      ) : (
        <Alert tone="good">
          No pair is waiting for you. The result shows how far you agree with the model.
        </Alert>
      )}
      {judged.length > 0 && (
        <nav aria-label="Your judgements" className="flex flex-wrap items-center gap-1">
          <span className="hint me-1">Change your judgement of</span>
          {judged.map((each) => (
            <Link key={each} className="btn btn-small" href={`?number=${each}`} prefetch={false}>
              {each}
            </Link>
          ))}
        </nav>
      )}
    </>
  );
}
