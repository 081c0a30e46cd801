"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { ParticipantRoom } from "@/components/room/participant-room";
import { connect } from "@/components/sync/connect";
import { Alert } from "@/components/ui/alert";
import { Result } from "@/components/ui/form";
import { Refresher, useRefresh } from "@/components/ui/refresher";
import { Sheet } from "@/components/ui/sheet";
import { useAction } from "@/components/ui/use-action";
import type { CatchUp } from "@/core/contract/protocol";
import type { CurrentStep } from "@/core/contract/screens";
import type { Post } from "@/core/room/state";
import type { StepActions } from "./actions";
import { Help } from "./help";
import { StepView } from "./step-view";

interface Props {
  id: string;
  currentStep: CurrentStep;
  room?: CatchUp;
  link: string;
  actions: StepActions;
}

/** Every connection looks again, so a socket that was down at a change of step catches up. */
function useStudySocket(id: string): boolean {
  const refresh = useRefresh();
  const [offline, setOffline] = useState(false);
  useEffect(() => {
    const { socket, close } = connect("/study", { participant: id }, (link) => {
      setOffline(link === "offline");
      if (link !== "offline") void refresh();
    });
    socket.on("moved", refresh);
    return close;
  }, [id, refresh]);
  return offline;
}

export function LiveStudy({ id, currentStep, room, link, actions }: Props): ReactNode {
  const t = useTranslations("study");
  const offline = useStudySocket(id);
  const onward = useAction(t("unreachable"));
  const { screen, step, steps, title } = currentStep;
  const help =
    screen.kind === "end" && screen.ending === "withdrawn" ? null : (
      <Help link={link} actions={actions} />
    );
  const [report] = useState(
    () => (post: Post) =>
      actions.call({ postSeq: post.seq }).then(
        () => alert(t("help.reported")),
        () => alert(t("unreachable")),
      ),
  );

  if (screen.kind === "discussion" && screen.roomId && room) {
    const next = (
      <>
        <Result outcome={onward.outcome} />
        <button
          type="button"
          className="btn btn-primary"
          disabled={onward.pending}
          onClick={() => onward.run(() => actions.submit({ answers: null }))}
        >
          {t("continue")}
        </button>
      </>
    );
    return (
      <ParticipantRoom
        key={screen.roomId}
        roomId={screen.roomId}
        seat={id}
        initial={room}
        brief={screen.brief}
        tools={help}
        onward={next}
        onReport={report}
      />
    );
  }
  const heading =
    screen.kind === "page"
      ? screen.title
      : screen.kind === "discussion"
        ? t("lobby.title")
        : t(`${screen.kind}.title`);
  return (
    <Sheet
      wide
      key={`${step} ${screen.kind}`}
      eyebrow={
        screen.kind === "end" ? title : `${title} · ${t("progress", { step: step + 1, steps })}`
      }
      title={heading}
      footer={<div className="self-center">{help}</div>}
    >
      {offline && <Alert tone="warn">{t("offline")}</Alert>}
      <StepView screen={screen} actions={actions} />
      {/* A signal between nodes can be lost, and these two screens wait for one. */}
      {(screen.kind === "lobby" || screen.kind === "discussion") && <Refresher everyMs={10_000} />}
    </Sheet>
  );
}
