import Link from "next/link";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";

export function ReviewInvitation({ id, held }: { id: string; held: number }): ReactNode {
  return (
    <Section
      title="Before you publish"
      hint="Patterns cannot catch everything that people say about themselves and others. Read all the free text, and mask what they missed."
    >
      {held > 0 && (
        <Alert tone="warn">Texts that stay out of the dataset until you clear them: {held}.</Alert>
      )}
      <Link prefetch={false} className="btn" href={`/console/datasets/${id}/review`}>
        Review the free text
      </Link>
    </Section>
  );
}

interface RestoredProps {
  studyId: string;
  /** Only for the study's owner. */
  confirm?(): Promise<Outcome>;
}

export function RestoredNotice({ studyId, confirm }: RestoredProps): ReactNode {
  return (
    <Section title="Closed after a restore">
      <Alert tone="warn">
        The backup came with no up-to-date list of withdrawals, so anyone who withdrew after it was
        made is back in the data. The dataset and participants' links stay closed until the study's
        owner has erased those people again (in the monitor, under More…), and confirmed it here.
      </Alert>
      <div className="flex flex-wrap gap-2">
        <Link className="btn" href={`/console/studies/${studyId}/monitor`}>
          Open the monitor
        </Link>
        {confirm && (
          <ActionButton
            action={confirm}
            confirm="Has everyone who withdrew since the backup been withdrawn again?"
          >
            Confirm, and reopen the study
          </ActionButton>
        )}
      </div>
    </Section>
  );
}
