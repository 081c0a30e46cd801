"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { RoomView } from "@/components/room/room-view";
import { RoomClient } from "@/components/sync/room-client";
import { type Outcome, succeed } from "@/core/basics/outcome";
import type { CatchUp } from "@/core/contract/protocol";
import type { CurrentStep } from "@/core/contract/screens";
import type { TaskView } from "@/core/study/task";
import { StepView } from "./step-view";

function StillRoom({
  initial,
  seat,
  task,
}: {
  initial: CatchUp;
  seat: string;
  task?: TaskView;
}): ReactNode {
  const [client] = useState(() => new RoomClient(initial));
  // This room has no server to connect to, so it is drawn as it looks once everyone has.
  const snapshot = {
    ...client.snapshot,
    link: "online" as const,
    here: initial.events.flatMap((event) => (event.type === "joined" ? event.seat : [])),
  };
  return (
    <div inert className="h-[32rem] overflow-hidden rounded-xl border">
      <RoomView snapshot={snapshot} client={client} seat={seat} task={task} />
    </div>
  );
}

/** A step with the participant's own components. Going on only moves the preview. */
export function StepPreview({
  currentStep: { screen, step, now },
  cell,
  seat,
  room,
}: {
  cell: number;
  seat: string;
  currentStep: CurrentStep;
  room?: CatchUp;
}): ReactNode {
  const router = useRouter();
  if (screen.kind === "discussion" && room)
    return <StillRoom initial={room} seat={seat} task={screen.task} />;
  const next = async (): Promise<Outcome> => {
    router.push(`?cell=${cell}&step=${step + 1}`);
    return succeed();
  };
  return (
    <div className="card max-w-2xl space-y-4 sm:p-7">
      {screen.kind === "page" && <h2 className="font-semibold text-xl">{screen.title}</h2>}
      <StepView
        screen={screen}
        now={now}
        actions={{ save: async () => succeed(0), submit: next, confirm: next }}
      />
    </div>
  );
}
