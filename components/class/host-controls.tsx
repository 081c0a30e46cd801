"use client";

import { Megaphone, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionButton, Result } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import { limits } from "@/core/basics/limits";
import { type Outcome, succeed } from "@/core/basics/outcome";
import type { RoomStage, Wall } from "@/core/contract/class";

type Act = (input?: object) => Promise<Outcome<unknown>>;

type HostActions = Record<"start" | "advance" | "extend" | "announce" | "end", Act>;

function Announce({ announce }: Pick<HostActions, "announce">): ReactNode {
  const [text, setText] = useState("");
  const { pending, outcome, run } = useAction();
  return (
    <form
      className="space-y-2"
      onSubmit={(event) => {
        event.preventDefault();
        run(async () => {
          const sent = await announce({ text });
          if (sent.ok) setText((now) => (now === text ? "" : now));
          return sent.ok ? { ...sent, value: "Announced to everyone." } : sent;
        });
      }}
    >
      <div className="flex gap-2">
        <input
          required
          aria-label="Announcement"
          placeholder="Say something to everyone"
          maxLength={limits.reasonChars}
          className="input"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <button type="submit" className="btn shrink-0" disabled={pending}>
          <Megaphone /> Announce
        </button>
      </div>
      {(!text || !outcome?.ok) && <Result outcome={outcome} />}
    </form>
  );
}

export function HostControls({ wall, actions }: { wall: Wall; actions: HostActions }): ReactNode {
  const { stage, number: question, rooms } = wall;
  const some = (...stages: RoomStage[]): boolean =>
    rooms.some((room) => stages.includes(room.stage));
  // A button disappears once most rooms have obeyed it, so the other rooms' refusals are kept here.
  const [last, setLast] = useState<{ during: string; outcome: Outcome<unknown> }>();
  const during = `${stage} ${question}`;
  const order = (act: Act, input: object) => async (): Promise<Outcome> => {
    setLast({ during, outcome: await act(input) });
    return succeed();
  };
  const advance = (to: string) => order(actions.advance, { question, to });
  return (
    <>
      <div key={during} className="flex flex-wrap gap-2">
        {stage !== "discussing" && (
          <ActionButton
            className="btn btn-primary min-h-11 px-5"
            action={() => actions.start({ question: question + 1 })}
          >
            <Play /> {question === 0 ? "Start everyone" : `Start question ${question + 1}`}
          </ActionButton>
        )}
        {some("divergent", "convergent", "paused") && (
          <ActionButton action={order(actions.extend, { minutes: 2 })}>Add 2 minutes</ActionButton>
        )}
        {some("waiting") && (
          <ActionButton action={advance("discussing")}>Start the clocks now</ActionButton>
        )}
        {some("divergent") && (
          <ActionButton action={advance("choosing")}>Move all to choosing</ActionButton>
        )}
        {stage === "discussing" && (
          <ActionButton
            confirm="End this question in every room? Groups that have not decided will have no decision."
            action={advance("ended")}
          >
            End this question
          </ActionButton>
        )}
        <ActionButton
          className="btn btn-danger ms-auto"
          confirm="End the class? Every room closes, and no more questions can be started."
          action={() => actions.end()}
        >
          End the class
        </ActionButton>
      </div>
      {last?.during === during && <Result outcome={last.outcome} />}
      {stage === "discussing" && (
        <p className="hint">
          Once the last question has ended, you can put the groups' decisions to a vote of the whole
          class.
        </p>
      )}
      <Announce announce={actions.announce} />
    </>
  );
}
