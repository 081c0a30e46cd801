"use client";

import { BellRing } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { usePolled } from "@/components/ui/use-polled";
import { useTitlePrefix } from "@/components/ui/use-title-prefix";
import type { Outcome } from "@/core/basics/outcome";
import type { StudyNeeds } from "@/core/contract/monitor";
import { Needs } from "./help-calls";

type Act = (input: object) => Promise<Outcome>;

/** Someone who has had a reply is not waiting, though their conversation stays open. */
const peopleWaiting = ({ conversations, requests }: StudyNeeds): number =>
  conversations.filter(({ messages }) => !messages.at(-1)?.byResearcher).length + requests.length;

/** Says on every page of the console that someone is waiting. Answering them leaves the page as it is. */
export function CallsBar({
  actions,
}: {
  actions: Record<"reply" | "close" | "answer", Act>;
}): ReactNode {
  const [studies, lookAgain] = usePolled<StudyNeeds>("/console/calls", 3_000);
  const [open, setOpen] = useState(false);
  const count = studies.reduce((sum, study) => sum + peopleWaiting(study), 0);
  useTitlePrefix(count > 0 ? `(${count}) Needs you · ` : "");
  if (open && studies.length === 0) setOpen(false);
  const inStudy =
    (study: string, act: Act): Act =>
    (input) =>
      act({ ...input, study }).finally(lookAgain);
  return (
    <>
      <div aria-live="polite">
        {count > 0 && (
          <div className="border-b bg-warn-tint text-warn">
            <p className="mx-auto flex h-10 max-w-6xl items-center gap-2 px-3 font-medium text-sm sm:px-6">
              <BellRing className="size-4 shrink-0" />
              {count === 1 ? "1 person needs you" : `${count} people need you`}
              <button
                type="button"
                className="btn btn-small text-ink"
                onClick={() => setOpen(true)}
              >
                See who
              </button>
            </p>
          </div>
        )}
      </div>
      {open && (
        <Dialog title="Needs you" closeLabel="Close" onClose={() => setOpen(false)}>
          {studies.map(({ id, title, edits, conversations, requests }) => (
            <div key={id}>
              <a className="link words text-sm" href={`/console/studies/${id}/monitor`}>
                {title}
              </a>
              <Needs
                conversations={conversations}
                requests={requests}
                actions={
                  edits
                    ? {
                        reply: inStudy(id, actions.reply),
                        close: inStudy(id, actions.close),
                        answer: inStudy(id, actions.answer),
                      }
                    : undefined
                }
              />
            </div>
          ))}
        </Dialog>
      )}
    </>
  );
}
