import Link from "next/link";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { CopyLink } from "@/components/ui/copy-link";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";

const warnings = {
  unfinished: "The study is still going on, so the report could reach people who have yet to talk.",
  ownTopics: "The conditions have different questions or options, and the report shows them all.",
  briefs: "What people wrote may give away their private briefs.",
};

interface Props {
  /** Present while the report is shared. */
  link?: string;
  risks: Record<keyof typeof warnings, boolean>;
  /** The address of the review of free text. */
  review: string;
  start(): Promise<Outcome>;
  stop(): Promise<Outcome>;
  /** What there is to settle first. */
  children?: ReactNode;
}

export function SharePanel({ link, risks, review, start, stop, children }: Props): ReactNode {
  const applying = Object.entries(warnings).flatMap(([risk, warning]) =>
    risks[risk as keyof typeof warnings] ? warning : [],
  );
  return (
    <Section
      title={link ? "Shared with the participants" : "Share with the participants"}
      hint={
        <>
          Their last screen links to a copy without names, conditions or private ballots. Anyone who
          has the link can read it, so{" "}
          <Link className="link" href={review} prefetch={false}>
            review the free text
          </Link>{" "}
          first.
        </>
      }
    >
      {applying.length > 0 && <Alert tone="warn">{applying.join(" ")}</Alert>}
      {children}
      {link && <CopyLink key={link} label="Link to the report" url={link} />}
      <div className="flex flex-wrap gap-2">
        {link ? (
          <ActionButton
            action={stop}
            confirm="Stop sharing? This link will never work again. Copies that people have saved stay with them."
          >
            Stop sharing
          </ActionButton>
        ) : (
          <ActionButton className="btn btn-primary" action={start}>
            Share the report
          </ActionButton>
        )}
      </div>
    </Section>
  );
}
