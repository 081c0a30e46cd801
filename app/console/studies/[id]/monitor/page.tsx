import type { ReactNode } from "react";
import { Attention, Figures, People, Progress, Tiles } from "@/components/console/monitor";
import { Alert } from "@/components/ui/alert";
import { Disclosure, Section } from "@/components/ui/page";
import { Refresher } from "@/components/ui/refresher";
import { Table } from "@/components/ui/table";
import { When } from "@/components/ui/when";
import { services } from "@/server/bridge";
import { openStudy, type StudyParams } from "../study";
import { answerRequest, closeCall, removeParticipant, withdrawParticipant } from "./actions";

export default async function Monitor({
  params,
  searchParams,
}: StudyParams & { searchParams: Promise<{ find?: string }> }): Promise<ReactNode> {
  const { id } = await params;
  const { study, account } = await openStudy(id, "view");
  const find = String((await searchParams).find ?? "");
  const { monitor } = services();
  const edits = account.can("edit");
  const overview = await monitor.overview(study);
  const cap = study.design.recruit.spendingCap;
  const acts = await monitor.acts(id);
  const actions = edits
    ? {
        remove: removeParticipant.bind(null, id),
        withdraw: withdrawParticipant.bind(null, id),
        answer: answerRequest.bind(null, id),
        close: closeCall.bind(null, id),
      }
    : undefined;
  return (
    <>
      {(!study.simulated || study.status === "rehearsing") && <Refresher everyMs={2_500} />}
      {cap !== undefined && overview.spentUsd >= cap && (
        <Alert tone="warn">The spending cap has been reached, so no new groups form.</Alert>
      )}
      <Figures overview={overview} />
      <Attention
        calls={overview.calls}
        requests={edits ? await monitor.requests(id) : []}
        actions={actions}
      />
      {!study.simulated && <Tiles tiles={overview.tiles} />}
      <Progress overview={overview} />
      <People people={await monitor.people(study, find, edits)} find={find} actions={actions} />
      <Section title="Log">
        <Disclosure title={`What researchers have done (${acts.length})`}>
          <Table
            label="Log"
            head={["When", "Who", "What"]}
            rows={acts.map(({ at, who, what }) => [<When key="at" at={at} />, who, what])}
          />
        </Disclosure>
      </Section>
    </>
  );
}
