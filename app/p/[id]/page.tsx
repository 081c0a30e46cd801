import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { BrowserCheck } from "@/app/browser-check";
import type { IdParams } from "@/app/perform";
import { attempt, load } from "@/app/perform";
import { OtherBrowser } from "@/components/class/other-browser";
import { LiveStudy } from "@/components/study/live-study";
import { Translated } from "@/components/ui/translated";
import { NoKey } from "./no-key";

export default async function Participant({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const own = await attempt("readOwnStep", { participant: id });
  if (!own.ok) return <NoKey participant={id} />;
  const { currentStep, room, link, help, language, messages } = own.value;
  const here = { participant: id, step: currentStep.step };
  const actions = {
    save: bindAction("saveAnswers", here),
    submit: bindAction("submitStep", here),
    confirm: bindAction("confirmPresence", here),
    comeBack: bindAction("comeBack", here),
    markRead: bindAction("markRepliesRead", here),
    call: bindAction("callResearcher", here),
    withdraw: bindAction("withdraw", here),
  };
  const ended = currentStep.screen.kind === "end";
  const round = ended ? await load("readOwnLastRound", { participant: id }) : undefined;
  const [other] = currentStep.inClass ? await load("listOtherBrowsers", { participant: id }) : [];
  // Half of the messages serve only a discussion, and a page is sent again at every step.
  const { study, task, ranking } = messages;
  const outsideRoom = { study, task, ranking, room: messages.room };
  return (
    <Translated locale={language} messages={room ? messages : outsideRoom}>
      {/* A last page still gives its code, and any other may have been opened from a personal link. */}
      {!ended && <BrowserCheck language={language} text={messages.oldBrowser} />}
      {other && (
        <OtherBrowser
          key={other.key}
          other={other}
          answer={bindAction("answerOtherBrowser", { participant: id })}
        />
      )}
      <LiveStudy
        id={id}
        currentStep={currentStep}
        room={room}
        link={link}
        help={help}
        actions={actions}
        lastRound={round && { round, vote: bindAction("voteInLastRound", { participant: id }) }}
      />
    </Translated>
  );
}
