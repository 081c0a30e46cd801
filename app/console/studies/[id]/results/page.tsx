import type { ReactNode } from "react";
import { offer } from "@/app/offer";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { ChartSection } from "@/components/charts/chart-section";
import { DiscussionTable } from "@/components/console/discussion-table";
import { RunCoding } from "@/components/console/run-coding";
import { CapWarning, SpendingTable } from "@/components/console/spending";
import { Empty, Section } from "@/components/ui/page";

export default async function Results({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const { lead, sections, discussions, uncoded, spending, simulated } = await load("readResults", {
    study: id,
  });
  if (discussions.length === 0)
    return <Empty>Results appear here once a discussion has been held.</Empty>;
  return (
    <>
      {!simulated && <CapWarning spending={spending} />}
      {lead.charts.length > 0 && <ChartSection {...lead} />}
      {sections.map((section) => (
        <ChartSection key={section.title} {...section} />
      ))}
      {uncoded > 0 && (
        <Section
          title="Count the ideas"
          hint={`The default model lists each finished discussion's ideas, without knowing the condition or who spoke. Not yet coded: ${uncoded}.`}
        >
          <RunCoding next={offer("codeIdeas", { study: id })}>Code the ideas</RunCoding>
        </Section>
      )}
      <SpendingTable spending={spending} of="for this study" />
      <Section title="Each discussion" hint="Open one for its timeline, its turns and its ideas.">
        <DiscussionTable discussions={discussions} />
      </Section>
    </>
  );
}
