import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { modelWork } from "@/app/console/model-work";
import { type IdParams, load } from "@/app/perform";
import { ChartGrid } from "@/components/charts/chart-grid";
import { CapWarning, SpendingTable } from "@/components/console/models/spending";
import { BallotChecks } from "@/components/results/ballot-checks";
import { CodingPanel } from "@/components/results/coding-panel";
import { DiscussionTable } from "@/components/results/discussion-table";
import { Exclusions } from "@/components/results/exclusions";
import { FlowTable } from "@/components/results/flow-table";
import { Fold } from "@/components/results/fold";
import { OutcomeTable } from "@/components/results/outcome-table";
import { PrimaryResult } from "@/components/results/primary-result";
import { AgreementTable, ScaleTable } from "@/components/results/reliability";
import { Empty, Section } from "@/components/ui/page";
import { onlyRepeats } from "@/core/contract/results";
import { costInWords } from "@/core/contract/spending";

export default async function Results({ params }: IdParams): Promise<ReactNode> {
  const here = { study: (await params).id };
  const ballotWork = await modelWork(here.study, "ballots");
  const ideaWork = await modelWork(here.study, "ideas");
  const codebookWork = await modelWork(here.study, "codebook");
  const results = await load("readResults", here);
  const { lead, sections, discussions, differing, coding, spending, edits } = results;
  const { outcomes, exclusions, scales, raters } = results;
  if (discussions.length === 0 && !results.answered)
    return <Empty>Results appear here once a group has met.</Empty>;

  const others = outcomes.filter((it) => it.name !== results.primary && !onlyRepeats(results, it));
  const exploratory = others.filter(({ baseline }) => !baseline);
  const baseline = others.filter((outcome) => outcome.baseline);
  const ballotChecks = (
    <BallotChecks
      ballots={differing}
      check={ballotWork}
      judge={(verdict) => bindAction("markBallots", verdict)}
    />
  );
  // Where the primary result rests on these checks, they stay in view, so that they do not move as the last is made.
  const checksLead = results.primary === "reached_consensus";
  return (
    <>
      {!results.simulated && <CapWarning spending={spending} />}
      <PrimaryResult findings={results} planHref={`/console/studies/${here.study}/plan`} />
      {differing.length > 0 && checksLead && ballotChecks}
      <FlowTable findings={results} />
      {exploratory.length > 0 && (
        <Section
          title="Other outcomes (exploratory)"
          hint="These were not planned as the test, and among so many, some will differ by chance. Each has its 95% interval beneath it, after any exclusions. n counts groups."
        >
          <OutcomeTable label="Other outcomes" findings={results} outcomes={exploratory} />
        </Section>
      )}
      {differing.length > 0 && !checksLead && ballotChecks}
      <Section title="Contents">
        <div className="divide-y">
          {(edits || exclusions.length > 0) && (
            <Fold
              title="Exclusions"
              holds={`In force: ${exclusions.filter(({ liftedAt }) => !liftedAt).length}`}
              hint="The primary result keeps every group that began. The figures are given again without those who are excluded."
            >
              <Exclusions
                made={exclusions}
                excludable={results.excludable}
                exclude={edits ? bindAction("excludeFromAnalysis", here) : undefined}
                lift={edits ? bindAction("includeAgain", here) : undefined}
              />
            </Fold>
          )}
          {baseline.length > 0 && (
            <Fold
              title="Before the discussion"
              hint="These show whether the conditions began alike."
            >
              <OutcomeTable label="Before the discussion" findings={results} outcomes={baseline} />
            </Fold>
          )}
          {scales.length > 0 && (
            <Fold title="Reliability of the scales" hint="A person counts once for each round.">
              <ScaleTable scales={scales} />
            </Fold>
          )}
          {raters.length > 0 && (
            <Fold title="Agreement between raters" hint="On the labels of the facilitator's posts.">
              <AgreementTable raters={raters} />
            </Fold>
          )}
          {[lead, ...sections].map(({ title, about, charts }) => (
            <Fold key={title} title={title} holds={`Charts: ${charts.length}`} hint={about}>
              <ChartGrid charts={charts} />
            </Fold>
          ))}
          {discussions.length > 0 && (
            <Fold
              title="Each discussion"
              holds={`Discussions: ${discussions.length}`}
              hint="Open one for its timeline, its turns and its ideas."
            >
              <DiscussionTable discussions={discussions} />
            </Fold>
          )}
          {coding && discussions.length > 0 && (
            <Fold
              title="Code the discussions"
              hint="The study's general model reads each finished discussion, without knowing the condition or who spoke, and cites the posts. What it finds is model-labelled."
            >
              <CodingPanel
                {...coding}
                save={bindAction("saveCodebook", here)}
                codeIdeas={ideaWork}
                applyCodebook={codebookWork}
              />
            </Fold>
          )}
          {spending.calls > 0 && (
            <Fold title="Model cost" holds={costInWords(spending)}>
              <SpendingTable spending={spending} of="for this study" />
            </Fold>
          )}
        </div>
      </Section>
    </>
  );
}
