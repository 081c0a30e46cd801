"use client";

import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { ActionButton, Form, Spinner } from "@/components/ui/form";
import { Refresher } from "@/components/ui/refresher";
import type { Outcome } from "@/core/basics/outcome";
import type { ComparisonStatus } from "@/core/contract/compare";
import { dollars } from "@/core/contract/spending";
import { CapField } from "./cap-field";

interface Props extends Omit<ComparisonStatus, "id" | "source"> {
  total: number;
  failed: number;
  spentUsd: number;
  /** Absent for someone who may only look. */
  controls?: {
    stop(): Promise<Outcome>;
    resume(values: { capUsd?: number }): Promise<Outcome>;
  };
}

/** How far a comparison has come, while it has work left or work that failed. */
export function Standing(props: Props): ReactNode {
  const { status, stoppedBy, left, total, failed, spentUsd, capUsd, controls } = props;
  if (status === "running") {
    return (
      <section aria-label="Progress" className="card space-y-3">
        <Refresher everyMs={1_500} />
        <p role="status" className="flex items-center gap-2 font-medium">
          <Spinner /> {stoppedBy ? "Stopping" : `${total - left} of ${total} discussions done`}
        </p>
        <div aria-hidden className="h-1.5 rounded-full bg-sunken">
          <div
            className="h-full rounded-full bg-accent"
            style={{ width: `${(100 * (total - left)) / total}%` }}
          />
        </div>
        <div className="flex flex-wrap items-center justify-between gap-2">
          <p className="hint">
            {spentUsd > 0 && `${dollars(spentUsd)} spent, under a cap of ${dollars(capUsd)}. `}
            You can leave this page.
          </p>
          {controls && !stoppedBy && (
            <ActionButton action={() => controls.stop()}>Stop</ActionButton>
          )}
        </div>
      </section>
    );
  }
  if (left + failed === 0) return null;
  const why = `It stopped with ${left} of ${total} discussions to go. ${stoppedBy}. What it has judged is kept.`;
  return (
    <div className="space-y-3 empty:hidden">
      {left > 0 && <Alert tone="warn">{why}</Alert>}
      {controls && (
        <Form
          secondary
          submit={left > 0 ? "Go on" : "Try again where it failed"}
          action={({ capUsd: cap }) => controls.resume({ capUsd: cap ? Number(cap) : undefined })}
        >
          {spentUsd >= capUsd && <CapField usd={Math.ceil(2 * spentUsd)} />}
        </Form>
      )}
    </div>
  );
}
