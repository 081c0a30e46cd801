import type { ReactNode } from "react";
import { BrowserCheck } from "@/app/browser-check";
import { offer } from "@/app/offer";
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
    save: offer("saveAnswers", here),
    submit: offer("submitStep", here),
    confirm: offer("confirmPresence", here),
    comeBack: offer("comeBack", here),
    markRead: offer("markRepliesRead", here),
    call: offer("callResearcher", here),
    withdraw: offer("withdraw", here),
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
          answer={offer("answerOtherBrowser", { participant: id })}
        />
      )}
      <LiveStudy
        id={id}
        currentStep={currentStep}
        room={room}
        link={link}
        help={help}
        actions={actions}
        lastRound={round && { round, vote: offer("voteInLastRound", { participant: id }) }}
      />
    </Translated>
  );
}
