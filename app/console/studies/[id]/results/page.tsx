import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { ChartSection } from "@/components/charts/chart-section";
import { CodeIdeas } from "@/components/console/code-ideas";
import { DiscussionTable } from "@/components/console/discussion-table";
import { Empty, Section } from "@/components/ui/page";
import { services } from "@/server/bridge";
import { openStudy, type StudyParams } from "../study";
import { codeNextIdeas } from "./actions";

export default async function Results({ params }: StudyParams): Promise<ReactNode> {
  const { id } = await params;
  const { account } = await openStudy(id, "view");
  const { resultsOf, coding } = services();
  const { sections, discussions } = (await resultsOf(id)) ?? notFound();
  if (discussions.length === 0)
    return <Empty>Results appear here once a discussion has been held.</Empty>;
  const uncoded = account.can("edit") ? await coding.remaining(id) : 0;
  return (
    <>
      {sections.map((section) => (
        <ChartSection key={section.title} {...section} />
      ))}
      {uncoded > 0 && <CodeIdeas uncoded={uncoded} next={codeNextIdeas.bind(null, id)} />}
      <Section title="Each discussion" hint="Open one for its timeline, its turns and its ideas.">
        <DiscussionTable discussions={discussions} />
      </Section>
    </>
  );
}
