import { Download, LogIn, RefreshCw } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { CitedPosts } from "@/components/console/data/cited-posts";
import { IdeaList } from "@/components/console/data/idea-list";
import { EngineNote } from "@/components/console/discussions/engine-note";
import { StaffRoom } from "@/components/console/discussions/staff-room";
import { RoomCalls } from "@/components/console/help/room-calls";
import { LogTable } from "@/components/console/log-table";
import { ArrivalHelp } from "@/components/console/studies/arrival-help";
import { HiddenNames } from "@/components/moderation/hidden-names";
import { CopyLink } from "@/components/ui/copy-link";
import { ActionButton } from "@/components/ui/form";
import { PageTitle } from "@/components/ui/page";
import { Qr } from "@/components/ui/qr";
import { Translated } from "@/components/ui/translated";
import { replayLog } from "@/core/room/reduce";

export const metadata = { title: "Discussion" };

export default async function Discussion({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const detail = await load("readDiscussion", { discussion: id });
  const { studyId, inClass, initial, invite, edits, ideas, messages, slackChannel } = detail;
  const here = { discussion: id };
  const codes = ideas ? await load("readCitations", here) : [];
  return (
    <>
      <PageTitle
        title={detail.title}
        hint={`${slackChannel ? `Held in Slack, in ${slackChannel}. ` : ""}Facilitator: ${detail.facilitator}`}
      >
        {invite && (
          <ActionButton className="btn btn-primary" action={bindAction("takePart", here)}>
            <LogIn /> Take part
          </ActionButton>
        )}
        <a className="btn" href={`/console/discussions/${id}/transcript`} download>
          <Download /> Transcript
        </a>
        <Link className="btn" href={`/console/discussions/${id}/export`}>
          Dataset
        </Link>
        {detail.studyId ? (
          <Link
            className="btn"
            href={`/console/studies/${studyId}/${inClass ? "class" : "monitor"}`}
          >
            {inClass ? "Back to the class" : "Back to the study"}
          </Link>
        ) : (
          <ActionButton
            className="btn btn-danger"
            confirm={`Delete this discussion and everything said in it? This cannot be undone.${slackChannel ? " Its messages stay in Slack." : ""}`}
            action={bindAction("deleteDiscussion", here)}
          >
            Delete
          </ActionButton>
        )}
      </PageTitle>
      {invite && (
        <section aria-label="Invitation" className="card flex flex-wrap items-center gap-4">
          <Qr url={invite} className="size-28" />
          <div className="min-w-0 flex-1 basis-56 space-y-2">
            <h2 className="font-semibold">Invite people</h2>
            <CopyLink key={invite} label="Invite link" url={invite} />
            <ActionButton
              className="btn btn-small"
              confirm="Make a new link? The old one will stop working. People who have joined keep their seats."
              action={bindAction("renewInvite", here)}
            >
              <RefreshCw /> Renew the link
            </ActionButton>
            <ArrivalHelp url={invite} />
          </div>
        </section>
      )}
      {studyId && !detail.inRehearsal && (
        <RoomCalls
          load={bindAction("listHelpCalls", here)}
          actions={
            edits
              ? {
                  reply: bindAction("answerHelpCall", { study: studyId }),
                  close: bindAction("closeHelpCall", { study: studyId }),
                }
              : undefined
          }
        />
      )}
      <HiddenNames
        names={detail.hiddenNames}
        show={bindAction("settleFlag", { dataset: id, status: "dismissed" })}
      />
      <EngineNote engine={detail.engine} model={detail.model} />
      <Translated embedded locale="en" messages={messages}>
        <StaffRoom
          roomId={id}
          initial={initial}
          names={detail.names}
          mayEdit={edits}
          inRehearsal={detail.inRehearsal}
          byInvite={!studyId}
          human={detail.preset === "human"}
          review={bindAction("reviewText", here)}
          loadTurns={bindAction("listTurns", here)}
        />
      </Translated>
      {ideas && (
        <IdeaList
          ideas={ideas}
          room={replayLog(initial.events)}
          correct={edits ? bindAction("correctIdea", here) : undefined}
        />
      )}
      {codes.length > 0 && (
        <CitedPosts
          codes={codes}
          room={replayLog(initial.events)}
          correct={edits ? bindAction("correctCitation", here) : undefined}
        />
      )}
      <LogTable lines={detail.log} />
    </>
  );
}
