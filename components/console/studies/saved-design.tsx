"use client";

import type { ReactNode } from "react";
import { ActionButton, Form, type Values } from "@/components/ui/form";
import { designShelf, readShelf } from "@/components/ui/use-unsaved";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";

// What acts on a draft's saved design refuses while this browser holds changes that it would miss.

export interface Draft {
  account: string;
  study: string;
}

function unsaved({ account, study }: Draft, next: string): Outcome<never> | undefined {
  return readShelf(designShelf(account, study))
    ? fail(`You have unsaved changes. Save or discard them under Design, then ${next}.`)
    : undefined;
}

interface LaunchProps {
  draft: Draft;
  check(): Promise<Outcome<unknown>>;
  launch(): Promise<Outcome>;
}

export function LaunchButtons({ draft, check, launch }: LaunchProps): ReactNode {
  const launchIfSure = async (): Promise<Outcome> => {
    const sure = confirm(
      "Launch this study? Afterwards only its places, its spending cap and its wording can be amended.",
    );
    return sure ? launch() : succeed();
  };
  return (
    <>
      <ActionButton action={async () => unsaved(draft, "run preflight") ?? check()}>
        Run preflight
      </ActionButton>
      <ActionButton
        className="btn btn-primary"
        action={async () => unsaved(draft, "launch") ?? launchIfSure()}
      >
        Launch
      </ActionButton>
    </>
  );
}

interface RehearseProps {
  /** Absent once the study is launched, when changes can no longer be saved. */
  draft?: Draft;
  rehearse(values: Values): Promise<Outcome<unknown>>;
  children: ReactNode;
}

export function RehearseIfSaved({ draft, rehearse, children }: RehearseProps): ReactNode {
  return (
    <Form
      secondary
      action={async (values) => (draft && unsaved(draft, "rehearse")) ?? rehearse(values)}
      submit="Start a rehearsal"
    >
      {children}
    </Form>
  );
}
