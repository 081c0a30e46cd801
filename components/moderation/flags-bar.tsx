"use client";

import { EyeOff, Flag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { ActionButton } from "@/components/ui/form";
import { usePolled } from "@/components/ui/use-polled";
import { useTitlePrefix } from "@/components/ui/use-title-prefix";
import { type Outcome, succeed } from "@/core/basics/outcome";
import { flagSources, type OpenFlag } from "@/core/contract/moderation";
import { hideWords, type SendCommand } from "./hide";

interface Props {
  actions: { command: SendCommand; settle(input: object): Promise<Outcome> };
}

interface RowProps {
  flag: OpenFlag;
  /** Long words are cut short, so that the bar leaves room for the page. */
  brief?: boolean;
  hide(): Promise<Outcome>;
  dismiss(): Promise<Outcome>;
  children?: ReactNode;
}

function FlagRow({ flag, brief, hide, dismiss, children }: RowProps): ReactNode {
  const { source, kind, text, about, event } = flag;
  const where = about.join(" · ");
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-sm">
      <div className="min-w-0 flex-1 basis-64">
        <p className="flex flex-wrap items-center gap-x-1.5 text-xs">
          <Flag className="size-3.5 shrink-0 text-bad" />
          <b className="shrink-0 font-semibold text-bad">
            {flagSources[source]} flagged this {kind}
          </b>
          {event ? (
            <a
              className="link truncate"
              href={`/console/discussions/${event.discussion}`}
              target="_blank"
              rel="noopener"
            >
              {where}
            </a>
          ) : (
            <span className="truncate">{where}</span>
          )}
        </p>
        <p dir="auto" className={`words font-medium ${brief ? "line-clamp-2" : ""}`}>
          {text}
        </p>
      </div>
      <ActionButton className="btn btn-small" action={hide}>
        <EyeOff /> Hide
      </ActionButton>
      <ActionButton className="btn btn-small" action={dismiss}>
        Dismiss
      </ActionButton>
      {children}
    </div>
  );
}

/** Shows a host what looks abusive, on whichever page they are. */
export function FlagsBar({ actions }: Props): ReactNode {
  const [flags, lookAgain] = usePolled<OpenFlag>("/console/flags", 2_000);
  const [open, setOpen] = useState(false);
  const [shownId, setShownId] = useState<string>();
  // A flag stays in the bar until it is settled, so that a newer one cannot slip under a finger.
  const shown = flags.find(({ id }) => id === shownId) ?? flags[0];
  if (shown?.id !== shownId) setShownId(shown?.id);
  if (open && !shown) setOpen(false);
  useTitlePrefix(shown ? `(${flags.length}) Flagged · ` : "");

  const settle = ({ id, dataset }: OpenFlag, status: string): Promise<Outcome> =>
    actions.settle({ dataset, flag: id, status });
  const hide = (flag: OpenFlag): Promise<Outcome> =>
    flag.event ? hideWords(actions.command, flag.kind, flag.event) : settle(flag, "hidden");
  const rowOf = (flag: OpenFlag): RowProps => ({
    flag,
    hide: () => hide(flag).finally(lookAgain),
    dismiss: () => settle(flag, "dismissed").finally(lookAgain),
  });
  const dismissAll = async (): Promise<Outcome> => {
    const outcomes = await Promise.all(flags.map((flag) => settle(flag, "dismissed")));
    await lookAgain();
    return outcomes.find(({ ok }) => !ok) ?? succeed();
  };
  return (
    <>
      <div lang="en" aria-live="polite">
        {shown && (
          <section aria-label="Flagged" className="border-b bg-bad-tint text-ink">
            <div className="mx-auto max-w-6xl px-3 py-1.5 sm:px-6">
              <FlagRow key={shown.id} brief {...rowOf(shown)}>
                <button type="button" className="btn btn-small" onClick={() => setOpen(true)}>
                  {flags.length > 1 ? `See all ${flags.length}` : "Open"}
                </button>
              </FlagRow>
            </div>
          </section>
        )}
      </div>
      {open && (
        <Dialog title="Flagged" closeLabel="Close" onClose={() => setOpen(false)}>
          <div className="space-y-4">
            <p className="hint">These may be abusive. Nothing is hidden unless you hide it.</p>
            {flags.toReversed().map((flag) => (
              <FlagRow key={flag.id} {...rowOf(flag)} />
            ))}
            {flags.length > 1 && (
              <ActionButton confirm={`Dismiss these ${flags.length} flags?`} action={dismissAll}>
                Dismiss all
              </ActionButton>
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}
