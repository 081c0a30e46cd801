import type { ReactNode } from "react";
import { offer } from "@/app/offer";
import { load } from "@/app/perform";
import { LastRoundPanel } from "@/components/report/last-round-panel";

export async function LastRoundControls(here: { study: string }): Promise<ReactNode> {
  const actions = {
    start: offer("startLastRound", here),
    close: offer("closeLastRound", here),
    discard: offer("discardLastRound", here),
  };
  return <LastRoundPanel {...(await load("readLastRound", here))} actions={actions} />;
}
