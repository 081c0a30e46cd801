"use client";

import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/form";
import { designShelf, readShelf } from "@/components/ui/use-unsaved";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";

interface Props {
  account: string;
  study: string;
  launch(): Promise<Outcome>;
}

export function LaunchButton({ account, study, launch }: Props): ReactNode {
  const launchIfSaved = async (): Promise<Outcome> => {
    if (readShelf(designShelf(account, study)))
      return fail("You have unsaved changes. Save or discard them under Design, then launch.");
    const sure = confirm(
      "Launch this study? Afterwards only its places, its spending cap and its wording can be amended.",
    );
    return sure ? launch() : succeed();
  };
  return (
    <ActionButton className="btn btn-primary" action={launchIfSaved}>
      Launch
    </ActionButton>
  );
}
