import Link from "next/link";
import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { type IdParams, load } from "@/app/perform";
import { JudgedPair } from "@/components/compare/judged-pair";
import { PairTable } from "@/components/compare/pair-table";
import { PeoplePanel } from "@/components/compare/people-panel";
import { Standing } from "@/components/compare/standing";
import { Figures, Verdict } from "@/components/compare/verdict";
import { Alert } from "@/components/ui/alert";
import { ActionButton } from "@/components/ui/form";
import { Disclosure, PageTitle, Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { both, sides } from "@/core/contract/compare";

export const metadata = { title: "Comparison" };

export default async function Comparison({
  params,
  searchParams,
}: IdParams & { searchParams: Promise<{ number?: string }> }): Promise<ReactNode> {
  const { id: comparison } = await params;
  const { number } = await searchParams;
  const { result, pairs, people, differences, editing, shared, edits, judges, origin } = await load(
    "showComparison",
    { comparison, number },
  );
  const base = `/console/facilitators/compare/${comparison}`;
  const titles = both((side) => result[side].title);
  const heading = `${titles.a} against ${titles.b}`;
  const shownPairs = pairs.map((pair, index) =>
    typeof pair === "string" ? (
      <Alert key={pair} tone="warn">
        {pair}
      </Alert>
    ) : (
      <JudgedPair key={pair.number} pair={pair} titles={titles} open={index === 0} />
    ),
  );
  if (number) {
    return (
      <>
        <PageTitle title={heading} hint={result.source}>
          <Link className="btn" href={base} prefetch={false}>
            Back to the result
          </Link>
        </PageTitle>
        {shownPairs}
      </>
    );
  }

  const { status, each } = result;
  const hasResult = status !== "running" && result.discussions > 0;
  const controls = {
    stop: bindAction("stopComparison", { comparison }),
    resume: bindAction("resumeComparison", { comparison }),
  };
  return (
    <>
      <PageTitle title={heading} hint={result.source}>
        {editing && edits && (
          <Link
            className="btn"
            href={`/console/facilitators/edit?from=${encodeURIComponent(editing.from)}`}
            prefetch={false}
          >
            Back to the editor
          </Link>
        )}
        <Link className="btn btn-quiet" href="/console/facilitators/compare" prefetch={false}>
          All comparisons
        </Link>
      </PageTitle>
      {status !== "running" && <Verdict result={result} />}
      <Standing
        status={status}
        stoppedBy={result.stoppedBy}
        left={result.left}
        total={each.length}
        failed={each.filter(({ failure }) => failure).length}
        spentUsd={result.spentUsd}
        capUsd={result.capUsd}
        controls={edits ? controls : undefined}
      />
      {hasResult && (
        <>
          <Figures result={result} byPeople={people.patterns} />
          {pairs.length > 0 && <h2 className="font-semibold text-lg">Where they differ most</h2>}
          {shownPairs}
          <PeoplePanel
            people={people}
            titles={titles}
            judging={judges ? { path: `${base}/judge`, origin } : undefined}
            shared={shared}
            share={
              edits ? bindAction("shareComparison", { comparison, shared: !shared }) : undefined
            }
          />
        </>
      )}
      <Section title="Details">
        {status !== "running" && (
          <Disclosure title="Every discussion">
            <p className="words hint">In each pair of figures, the first is for {titles.a}.</p>
            <PairTable each={each} titles={titles} base={base} />
          </Disclosure>
        )}
        {differences.length > 0 && (
          <Disclosure title="The settings that differ">
            <Table
              label="The settings that differ"
              head={["Setting", titles.a, titles.b]}
              rows={differences.map((each) => [
                each.setting,
                ...sides.map((side) => (
                  <p key={side} className="words min-w-40 whitespace-pre-wrap">
                    {each[side]}
                  </p>
                )),
              ])}
            />
          </Disclosure>
        )}
        {edits && (
          <div className="flex flex-wrap gap-2">
            {editing && (
              <ActionButton action={bindAction("saveComparedDraft", { comparison })}>
                Save {titles.a} as a new version
              </ActionButton>
            )}
            <ActionButton
              className="btn btn-danger"
              confirm="Delete this comparison, with its transcripts and people's judgements?"
              action={bindAction("deleteComparison", { comparison })}
            >
              Delete the comparison
            </ActionButton>
          </div>
        )}
      </Section>
    </>
  );
}
