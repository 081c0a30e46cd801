import { CircleHelp } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { ClassRoom } from "@/components/class/class-room";
import { ParticipantRoom } from "@/components/room/participant-room";
import { WaitingNote } from "@/components/room/waiting";
import { connect } from "@/components/sync/connect";
import { Alert } from "@/components/ui/alert";
import { ActionButton, Result } from "@/components/ui/form";
import { Refresher, useRefresh } from "@/components/ui/refresher";
import { Sheet } from "@/components/ui/sheet";
import { useAction } from "@/components/ui/use-action";
import type { OwnPage } from "@/core/contract/own-page";
import type { Post } from "@/core/room/state";
import type { StepActions } from "./actions";
import { usePrimedAudio } from "./chime";
import { GroupNotice, WaitForOthers } from "./group-notice";
import { HandOver } from "./hand-over";
import { HelpDialog } from "./help";
import { LastRoundVote } from "./last-round-vote";
import { StepView } from "./step-view";
import { dropUnsentBefore } from "./unsent-answers";

interface Props extends Omit<OwnPage, "lastRound"> {
  actions: StepActions;
  lastRound?: ComponentProps<typeof LastRoundVote>;
}

/** The server is told when the page was first drawn, and says "moved" if the page may have missed news since. */
function useStudySocket(id: string, now: number): boolean {
  const refresh = useRefresh();
  const [drawnAt] = useState(now);
  const [offline, setOffline] = useState(false);
  useEffect(() => {
    const { socket, close } = connect("/study", { participant: id, drawnAt }, (link) => {
      setOffline(link === "offline");
      if (link !== "offline" && link !== "online") void refresh();
    });
    socket.on("moved", refresh);
    // Meanwhile they may have answered on another device, or someone else may have taken this computer.
    const listening = new AbortController();
    addEventListener("focus", refresh, listening);
    addEventListener("pageshow", ({ persisted }) => persisted && refresh(), listening);
    return () => {
      listening.abort();
      close();
    };
  }, [id, drawnAt, refresh]);
  return offline;
}

export function LiveStudy({
  id,
  currentStep,
  room,
  link,
  help: messages,
  actions,
  lastRound,
}: Props): ReactNode {
  const t = useTranslations("study");
  const offline = useStudySocket(id, currentStep.now);
  const onward = useAction(t("unreachable"));
  const { screen, step, steps, title, seat, waitForOthers, inClass } = currentStep;
  const movedTo = inClass?.moved ? inClass.group : undefined;
  usePrimedAudio();
  // A place is given up quickly before consent, so a page that is open again asks for it back unprompted.
  const lapsed = screen.kind === "end" && screen.mayComeBack && step === 0;
  const comeBack = useEffectEvent(() => void actions.comeBack().catch(() => undefined));
  useEffect(() => {
    if (lapsed) comeBack();
  }, [lapsed]);
  const [helping, setHelping] = useState(false);
  const withdrawn = screen.kind === "end" && screen.ending === "withdrawn";
  useEffect(() => dropUnsentBefore(id, withdrawn ? Infinity : step), [id, step, withdrawn]);
  // Nothing may cover a ready check.
  const checking = screen.kind === "lobby" && screen.state === "check";
  const unread = messages.filter(({ byResearcher, open }) => byResearcher && open);
  const replied = unread.length > 0;
  const help = !checking && (
    <button
      type="button"
      aria-live="polite"
      className={`btn btn-small ${replied ? "btn-primary" : ""}`}
      onClick={() => setHelping(true)}
    >
      <CircleHelp /> {t(replied ? (inClass ? "class.replied" : "help.replied") : "help.open")}
    </button>
  );
  const saveOnLeaving = (answers: object): void =>
    void navigator.sendBeacon(`/p/${id}/answers`, JSON.stringify({ step, answers }));
  const handOver = currentStep.inLab && <HandOver id={id} withdrawn={withdrawn} />;
  // Withdrawing closes the dialog, to show the page that confirms it.
  const [hadWithdrawn, setHadWithdrawn] = useState(withdrawn);
  if (withdrawn !== hadWithdrawn) setHadWithdrawn(withdrawn);
  if (helping && (checking || withdrawn !== hadWithdrawn)) setHelping(false);
  const withHelp = (page: ReactNode): ReactNode => (
    <>
      {page}
      {helping && (
        <HelpDialog
          link={link}
          messages={messages}
          actions={actions}
          handOver={handOver}
          withdrawn={withdrawn}
          onClose={() => setHelping(false)}
        />
      )}
    </>
  );
  const [report] = useState(
    () => (post: Post) =>
      actions.call({ postSeq: post.seq }).then(
        (sent) => alert(sent.ok ? t("help.reported") : sent.error),
        () => alert(t("unreachable")),
      ),
  );

  if (screen.kind === "discussion" && screen.roomId && room) {
    const next = (
      <>
        <GroupNotice {...currentStep} />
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
    const note = waitForOthers && (
      <>
        <WaitForOthers {...waitForOthers} drawnAt={currentStep.now} />
        <Refresher everyMs={10_000} />
      </>
    );
    const Room = inClass ? ClassRoom : ParticipantRoom;
    return withHelp(
      <WaitingNote value={note}>
        <Room
          {...(inClass && { names: screen.names, movedTo })}
          key={screen.roomId}
          roomId={screen.roomId}
          seat={id}
          initial={room}
          task={screen.task}
          tools={
            <>
              {inClass?.group && (
                <span className="tag">{t("class.group", { number: inClass.group })}</span>
              )}
              {help}
            </>
          }
          aboutData={t.rich("help.whereToErase", {
            help: (words) => (
              <button type="button" className="link" onClick={() => setHelping(true)}>
                {words}
              </button>
            ),
          })}
          onward={next}
          onReport={report}
        />
      </WaitingNote>,
    );
  }
  const host = screen.kind === "lobby" && screen.host;
  const heading = host
    ? t(host.begun ? "class.nextTitle" : "class.title")
    : screen.kind === "page"
      ? screen.title
      : screen.kind === "discussion"
        ? t("lobby.title")
        : t(`${screen.kind === "group" ? "groupStep" : screen.kind}.title`);
  return withHelp(
    <Sheet
      wide
      follows
      key={`${step} ${screen.kind}`}
      eyebrow={
        screen.kind === "end" || inClass
          ? title
          : `${title} · ${t("progress", { step: step + 1, steps })}`
      }
      title={heading}
      footer={<div className="self-center">{help}</div>}
    >
      {offline && <Alert tone="warn">{t("offline")}</Alert>}
      {movedTo && screen.kind !== "end" && <Alert>{t("class.moved", { number: movedTo })}</Alert>}
      {replied && help && !inClass && <Alert>{t("help.repliedBelow")}</Alert>}
      {replied && help && inClass && (
        <Alert>
          <p className="mb-2">{t("class.message", { text: unread.at(-1)?.text ?? "" })}</p>
          <ActionButton
            className="btn btn-small"
            offline={t("unreachable")}
            action={() => actions.markRead()}
          >
            {t("class.gotIt")}
          </ActionButton>
        </Alert>
      )}
      {seat && (
        <p className="hint words">
          {seat.holder
            ? t("seatOf", { code: seat.code, holder: seat.holder })
            : t("seat", { code: seat.code })}
        </p>
      )}
      <GroupNotice {...currentStep} />
      {lastRound && <LastRoundVote {...lastRound} />}
      <StepView
        screen={screen}
        now={currentStep.now}
        actions={{ ...actions, saveOnLeaving, page: { participant: id, step } }}
      />
      {screen.kind === "group" && waitForOthers && (
        <WaitForOthers {...waitForOthers} drawnAt={currentStep.now} />
      )}
      {screen.kind === "end" && handOver}
      {/* A signal between nodes can be lost, and an outage moves a countdown. */}
      {(screen.kind === "lobby" ||
        screen.kind === "discussion" ||
        screen.kind === "group" ||
        currentStep.groupWaitsUntil) && <Refresher everyMs={10_000} />}
    </Sheet>,
  );
}
