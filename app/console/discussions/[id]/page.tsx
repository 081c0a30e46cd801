import { Download, LogIn } from "lucide-react";
import Link from "next/link";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireRoom } from "@/app/access";
import { publicOrigin } from "@/app/responses";
import { EngineNote } from "@/components/console/engine-note";
import { IdeaList } from "@/components/console/idea-list";
import { StaffRoom } from "@/components/console/staff-room";
import { LocalOnly } from "@/components/console/study-overview";
import { CopyLink } from "@/components/ui/copy-link";
import { ActionButton } from "@/components/ui/form";
import { PageTitle } from "@/components/ui/page";
import { Qr } from "@/components/ui/qr";
import { Translated } from "@/components/ui/translated";
import { services } from "@/server/bridge";
import { correctIdea } from "../../studies/[id]/results/actions";
import { deleteDiscussion, takePart, turnsAfter } from "../actions";

export const metadata = { title: "Discussion" };

export default async function Discussion({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const { id } = await params;
  const account = await requireRoom(id, "view");
  const { discussions, languages, rooms, coding } = services();
  const detail = await discussions.detail(id);
  const initial = (await discussions.firstRender(id, "staff")) ?? notFound();
  const room = rooms.cached(id)?.state;
  const { origin, localOnly } = await publicOrigin();
  const invite = detail.invite && !room?.closed ? `${origin}/join/${detail.invite}` : undefined;
  return (
    <>
      <PageTitle title={detail.title} hint={`Facilitator: ${detail.facilitator}`}>
        {invite && (
          <ActionButton className="btn btn-primary" action={takePart.bind(null, id)}>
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
          <Link className="btn" href={`/console/studies/${detail.studyId}/monitor`}>
            Back to the study
          </Link>
        ) : (
          <ActionButton
            className="btn btn-danger"
            confirm="Delete this discussion and everything said in it? This cannot be undone."
            action={deleteDiscussion.bind(null, id)}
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
            <CopyLink label="Invite link" url={invite} />
            {localOnly && <LocalOnly />}
          </div>
        </section>
      )}
      <EngineNote engine={detail.engine} model={detail.model} />
      <Translated embedded locale="en" messages={languages.of("en").catalogue.ui}>
        <StaffRoom
          roomId={id}
          initial={initial}
          mayEdit={account.can("edit")}
          human={detail.preset === "human"}
          loadTurns={turnsAfter.bind(null, id)}
        />
      </Translated>
      {detail.studyId && room?.closed && (
        <IdeaList
          ideas={await coding.ideas(id)}
          posts={room.posts}
          correct={account.can("edit") ? correctIdea.bind(null, id) : undefined}
        />
      )}
    </>
  );
}
