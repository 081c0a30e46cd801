"use client";

import { memo, type ReactNode, useState } from "react";
import { RoomView } from "@/components/room/room-view";
import { RoomClient } from "@/components/sync/room-client";
import { Translated } from "@/components/ui/translated";
import { limits } from "@/core/basics/limits";
import { type Outcome, succeed } from "@/core/basics/outcome";
import type { PreviewedStep } from "@/core/contract/preview";
import type { CatchUp } from "@/core/contract/protocol";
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

/** A step with the participant's own components. It keeps what is entered, so give each step a key. */
export const StepPreview = memo(function StepPreview({
  step: { currentStep, seat, room, language, messages },
  onNext,
}: {
  step: PreviewedStep;
  /** Going on only moves the preview. */
  onNext(): void;
}): ReactNode {
  const { screen, now } = currentStep;
  const next = async (): Promise<Outcome> => {
    onNext();
    return succeed();
  };
  return (
    <div lang={language} className="min-w-0">
      <Translated embedded locale={language} messages={messages}>
        {screen.kind === "discussion" && room ? (
          <StillRoom initial={room} seat={seat} task={screen.task} />
        ) : (
          <div className="card max-w-2xl space-y-4">
            {screen.kind === "page" && (
              <h2 className="words font-semibold text-xl">{screen.title}</h2>
            )}
            <StepView
              screen={screen}
              now={now}
              actions={{ save: async () => succeed(0), submit: next, confirm: next }}
            />
          </div>
        )}
      </Translated>
    </div>
  );
});

export function SeatChoice({
  place,
  places,
  onChange,
}: {
  place: number;
  places: number;
  onChange(place: number): void;
}): ReactNode {
  if (!(places > 1)) return null;
  return (
    <select
      aria-label="Seat"
      className="input w-auto"
      value={place}
      onChange={({ target }) => onChange(Number(target.value))}
    >
      {[...Array(Math.min(Math.floor(places), limits.roomPeople)).keys()].map((each) => (
        <option key={each} value={each}>
          Seat {each + 1}
        </option>
      ))}
    </select>
  );
}
