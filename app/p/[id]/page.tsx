import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { isParticipant } from "@/app/access";
import { publicOrigin } from "@/app/responses";
import { LiveStudy } from "@/components/study/live-study";
import { Sheet } from "@/components/ui/sheet";
import { Translated } from "@/components/ui/translated";
import { participantCookie } from "@/core/contract/cookies";
import { services } from "@/server/bridge";
import { callResearcher, confirmPresence, saveAnswers, submitStep, withdraw } from "./actions";

export default async function Participant({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const { id } = await params;
  const { conductor, discussions, languages } = services();
  const whereabouts = (await isParticipant(id))
    ? await conductor.journey.whereabouts(id)
    : undefined;
  const { ui } = languages.of(whereabouts?.language ?? "en").catalogue;
  if (!whereabouts) {
    return (
      <Sheet title={ui.study.noAccess.title}>
        <p>{ui.study.noAccess.text}</p>
      </Sheet>
    );
  }
  const { screen, step, language } = whereabouts;
  const room =
    screen.kind === "discussion" && screen.roomId
      ? await discussions.firstRender(screen.roomId, "participant")
      : undefined;
  const link = `${(await publicOrigin()).origin}/resume/${(await cookies()).get(participantCookie(id))?.value}`;
  const actions = {
    save: saveAnswers.bind(null, id, step),
    submit: submitStep.bind(null, id, step),
    confirm: confirmPresence.bind(null, id),
    call: callResearcher.bind(null, id),
    withdraw: withdraw.bind(null, id),
  };
  return (
    <Translated locale={language} messages={ui}>
      <LiveStudy id={id} whereabouts={whereabouts} room={room} link={link} actions={actions} />
    </Translated>
  );
}
