import type { ReactNode } from "react";
import { offer } from "@/app/offer";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { ChartSection } from "@/components/charts/chart-section";
import { BallotChecks } from "@/components/console/ballot-checks";
import { CodingPanel } from "@/components/console/coding-panel";
import { DiscussionTable } from "@/components/console/discussion-table";
import { CapWarning, SpendingTable } from "@/components/console/spending";
import { Empty, Section } from "@/components/ui/page";

export default async function Results({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const { lead, sections, discussions, differing, answered, coding, spending, simulated } =
    await load("readResults", {
      study: id,
    });
  if (discussions.length === 0 && !answered)
    return <Empty>Results appear here once a group has met.</Empty>;
  return (
    <>
      {!simulated && <CapWarning spending={spending} />}
      {lead.charts.length > 0 && <ChartSection {...lead} />}
      {differing.length > 0 && (
        <BallotChecks
          ballots={differing}
          check={offer("checkBallots", { study: id })}
          judge={(verdict) => offer("markBallots", verdict)}
        />
      )}
      {sections.map((section) => (
        <ChartSection key={section.title} {...section} />
      ))}
      {coding && discussions.length > 0 && (
        <CodingPanel
          {...coding}
          save={offer("saveCodebook", { study: id })}
          codeIdeas={offer("codeIdeas", { study: id })}
          applyCodebook={offer("applyCodebook", { study: id })}
        />
      )}
      <SpendingTable spending={spending} of="for this study" />
      {discussions.length > 0 && (
        <Section title="Each discussion" hint="Open one for its timeline, its turns and its ideas.">
          <DiscussionTable discussions={discussions} />
        </Section>
      )}
    </>
  );
}
