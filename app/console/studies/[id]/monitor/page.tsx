import type { ReactNode } from "react";
import { offer } from "@/app/offer";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { LogTable } from "@/components/console/log-table";
import { Attention, Figures, People, Progress, Tiles } from "@/components/console/monitor";
import { Alert } from "@/components/ui/alert";
import { Refresher } from "@/components/ui/refresher";

export default async function Monitor({
  params,
  searchParams,
}: IdParams & { searchParams: Promise<{ find?: string }> }): Promise<ReactNode> {
  const { id } = await params;
  const find = String((await searchParams).find ?? "");
  const {
    overview,
    requests,
    people,
    log,
    edits,
    simulated,
    changing,
    spendingCap: cap,
  } = await load("readMonitor", { study: id, find });
  const actions = edits
    ? {
        remove: offer("removeParticipant", { study: id }),
        withdraw: offer("withdrawParticipant", { study: id }),
        answer: offer("answerRequest", { study: id }),
        close: offer("closeCall", { study: id }),
      }
    : undefined;
  return (
    <>
      {changing && <Refresher everyMs={2_500} />}
      {cap !== undefined && overview.spentUsd >= cap && (
        <Alert tone="warn">The spending cap has been reached, so no new groups form.</Alert>
      )}
      <Figures overview={overview} />
      <Attention calls={overview.calls} requests={requests} actions={actions} />
      {!simulated && <Tiles tiles={overview.tiles} />}
      <Progress overview={overview} />
      <People people={people} find={find} actions={actions} />
      <LogTable lines={log} />
    </>
  );
}
