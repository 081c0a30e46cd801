import type { ReactNode } from "react";
import { type ModelWork, RunCoding } from "@/components/console/data/run-coding";
import { Section } from "@/components/ui/page";
import type { ModelProgress } from "@/core/contract/report";

interface Props {
  /** The study's general model, if one is connected. */
  model?: string;
  progress: ModelProgress;
  work: ModelWork;
  children: ReactNode;
}

export function ModelPanel({ model, progress: { read, left }, work, children }: Props): ReactNode {
  const again = "Replace what the model found? Your corrections to the grouping stay.";
  return (
    <Section
      title="Like options, common ground and disputes"
      hint={
        model
          ? `${model} can read the finished discussions for these. What it finds is marked as a model's, and goes if a post that it read is hidden or erased.`
          : "A language model can look for these, once one is connected under Models. Without one, you can join options yourself."
      }
    >
      {model && read + left > 0 && (
        <RunCoding work={work} again={left > 0 ? undefined : again}>
          {left > 0 ? `Ask the model (${left} to do)` : "Ask the model again"}
        </RunCoding>
      )}
      {children}
    </Section>
  );
}
