import type { ReactNode } from "react";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { WallView } from "@/components/class/wall";
import { Refresher } from "@/components/ui/refresher";
import { Translated } from "@/components/ui/translated";

export const metadata = { title: "Wall" };

export default async function WallPage({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const { wall, link, simulated, language, messages } = await load("readWall", { study: id });
  return (
    <Translated locale={language} messages={{ wall: messages.wall, room: messages.room }}>
      <Refresher everyMs={2_000} />
      <WallView
        wall={wall}
        link={link}
        simulated={simulated}
        lastRound={(await load("readLastRound", { study: id })).round}
        study={id}
      />
    </Translated>
  );
}
