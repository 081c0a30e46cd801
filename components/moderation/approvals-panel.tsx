"use client";

import { Check, EyeOff, Flag } from "lucide-react";
import { type ReactNode, useOptimistic } from "react";
import { ActionButton, Result } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { Switch } from "@/components/ui/switch";
import { useAction } from "@/components/ui/use-action";
import type { Outcome } from "@/core/basics/outcome";
import type { HiddenName, WaitingRoom, WaitingWords } from "@/core/contract/moderation";
import { HiddenNames } from "./hidden-names";
import { hideWords, type SendCommand } from "./hide";
import { useSeen } from "./use-seen";

type Act = (input: object) => Promise<Outcome<unknown>>;

interface Props {
  rooms: WaitingRoom[];
  /** How many rooms wait beyond these. */
  moreRooms: number;
  automatic: boolean;
  forReport: boolean;
  hiddenNames: HiddenName[];
  actions: Record<"letThrough" | "setAutomatic" | "showName", Act> & { command: SendCommand };
}

const unflagged = ({ words }: WaitingRoom): string[] =>
  words.filter(({ flagged }) => !flagged).map(({ item }) => item);
const isReady = (room: WaitingRoom): boolean => unflagged(room).length > 0;

function Words({ words, hide }: { words: WaitingWords; hide(): Promise<Outcome> }): ReactNode {
  const { kind, text, flagged } = words;
  return (
    <li className="flex flex-wrap items-start gap-x-2 text-sm">
      <p className="words min-w-0 flex-1 py-1">
        {kind !== "option" && <span className="text-soft capitalize">{kind}: </span>}
        <bdi className={kind === "option" ? "font-medium" : undefined}>{text}</bdi>
        {flagged && (
          <span className="flex items-center gap-1 text-bad text-xs">
            <Flag className="size-3.5 shrink-0" /> It waits until you settle its flag.
          </span>
        )}
      </p>
      {kind !== "ballot" && (
        <ActionButton className="btn btn-small btn-quiet" action={hide}>
          <EyeOff /> Hide
        </ActionButton>
      )}
    </li>
  );
}

function Automatic({ automatic, actions }: Pick<Props, "automatic" | "actions">): ReactNode {
  const { outcome, run } = useAction();
  const [on, setOn] = useOptimistic(automatic);
  return (
    <>
      <Switch
        label="Let words through as they come"
        hint="Only what is flagged then waits. Flags miss things, so use this with people whom you trust."
        on={on}
        onChange={(wanted) =>
          // The switch moves up as the list empties, and may catch the second half of a double tap.
          (!wanted || confirm("Show what people write on the wall before you have read it?")) &&
          run(() => {
            setOn(wanted);
            return actions.setAutomatic({ on: wanted });
          })
        }
      />
      <Result outcome={outcome} />
    </>
  );
}

/** Where a class's host reads what the groups wrote, and lets it through to the whole class. */
export function ApprovalsPanel(props: Props): ReactNode {
  const { rooms, moreRooms, forReport, hiddenNames, actions } = props;
  const seen = useSeen(rooms.filter(isReady));
  const letThrough = (only?: string) => () =>
    actions.letThrough({
      rooms: seen()
        .filter(({ discussion }) => !only || discussion === only)
        .map((room) => ({ discussion: room.discussion, items: unflagged(room) })),
    });
  const count = rooms.reduce((sum, { words }) => sum + words.length, 0);
  const namesQuestions = forReport && rooms.some(({ question }) => question > 1);
  return (
    <Section
      id="approvals"
      title={count > 0 ? `Words to let through (${count})` : "No words are waiting"}
      hint={
        forReport
          ? "The last round and the shared report show only the words that you have let through."
          : "The wall shows each group's progress, and their options only once you let them through."
      }
    >
      {rooms.some(isReady) && (
        <div className="flex flex-wrap gap-2">
          <ActionButton className="btn btn-primary" action={letThrough()}>
            <Check /> Let all through
          </ActionButton>
        </div>
      )}
      <div className="grid gap-3 empty:hidden sm:grid-cols-[repeat(auto-fill,minmax(17rem,1fr))]">
        {rooms.map((room) => {
          const { discussion, group, question, words } = room;
          const name = `Group ${group}${namesQuestions ? `, question ${question}` : ""}`;
          return (
            <div key={discussion} className="min-w-0 space-y-1 rounded-lg border p-3">
              <div className="flex flex-wrap items-center justify-between gap-2">
                <h3 className="font-medium">{name}</h3>
                {isReady(room) && (
                  <ActionButton className="btn btn-small" action={letThrough(discussion)}>
                    <Check /> Let through<span className="sr-only"> for {name}</span>
                  </ActionButton>
                )}
              </div>
              <ul>
                {words.map((each) => (
                  <Words
                    key={each.item}
                    words={each}
                    hide={() =>
                      hideWords(actions.command, each.kind, { discussion, seq: Number(each.item) })
                    }
                  />
                ))}
              </ul>
            </div>
          );
        })}
      </div>
      {moreRooms > 0 && <p className="hint">More groups' words will be listed after these.</p>}
      <HiddenNames names={hiddenNames} show={actions.showName} />
      <Automatic {...props} />
    </Section>
  );
}
