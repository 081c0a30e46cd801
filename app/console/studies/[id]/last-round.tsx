import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import { LastRoundPanel } from "@/components/report/last-round-panel";

export async function LastRoundControls(here: { study: string }): Promise<ReactNode> {
  const actions = {
    start: bindAction("startLastRound", here),
    close: bindAction("closeLastRound", here),
    discard: bindAction("discardLastRound", here),
  };
  return <LastRoundPanel {...(await load("readLastRound", here))} actions={actions} />;
}
