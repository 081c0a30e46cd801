import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { Attention } from "@/components/console/help/help-calls";
import { LogTable } from "@/components/console/log-table";
import { CapWarning, SpendingTable } from "@/components/console/models/spending";
import { Figures, Progress, Tiles } from "@/components/console/studies/monitor";
import { People } from "@/components/console/studies/people";
import { Alert } from "@/components/ui/alert";
import { Refresher } from "@/components/ui/refresher";

export default async function Monitor({
  params,
  searchParams,
}: IdParams & { searchParams: Promise<{ find?: string }> }): Promise<ReactNode> {
  const { id } = await params;
  const find = String((await searchParams).find ?? "");
  const { overview, conversations, requests, people, log, edits, simulated, hasRooms, changing } =
    await load("readMonitor", { study: id, find });
  const actions = edits
    ? {
        remove: bindAction("removeParticipant", { study: id }),
        reinstate: bindAction("reinstateParticipant", { study: id }),
        setEnding: bindAction("setEnding", { study: id }),
        reply: bindAction("answerHelpCall", { study: id }),
        withdraw: bindAction("withdrawParticipant", { study: id }),
        answer: bindAction("answerAccessRequest", { study: id }),
        close: bindAction("closeHelpCall", { study: id }),
      }
    : undefined;
  return (
    <>
      {changing && <Refresher everyMs={2_500} />}
      {!simulated && <CapWarning spending={overview.spending} />}
      {overview.outage && (
        <Alert tone="warn">
          A fault in a server or the network has cut someone off. Each such person keeps their place
          until they are back, for up to 30 minutes.
        </Alert>
      )}
      {overview.groupsWithoutText > 0 && (
        <Alert tone="warn">
          The model failed to write a group step’s text for {overview.groupsWithoutText}{" "}
          {overview.groupsWithoutText === 1 ? "group" : "groups"}. Nobody is asked about a missing
          text. {overview.failedCalls.join(" ") || "Check the model and the spending cap."}
        </Alert>
      )}
      {!simulated && overview.places.taken >= overview.places.all && (
        <Alert>
          Every place is taken, so new people are turned away. Someone whose group ended keeps
          theirs, since they are paid in full. You can add places under Amendments.
        </Alert>
      )}
      <Figures overview={overview} />
      <Attention conversations={conversations} requests={requests} actions={actions} />
      {hasRooms && <Tiles tiles={overview.tiles} />}
      <Progress overview={overview} />
      <SpendingTable spending={overview.spending} of="for this study" />
      <People people={people} find={find} actions={actions} />
      <LogTable lines={log} />
    </>
  );
}
