import type { ComponentProps, ReactNode } from "react";
import { type ModelWork, RunCoding } from "@/components/console/data/run-coding";
import { Alert } from "@/components/ui/alert";
import { Disclosure } from "@/components/ui/page";
import { CodebookForm } from "./codebook-form";

interface Props extends ComponentProps<typeof CodebookForm> {
  /** How many finished discussions each has yet to do. */
  left: { ideas: number; codebook: number };
  hasModel: boolean;
  codeIdeas: ModelWork;
  applyCodebook: ModelWork;
}

export function CodingPanel({
  left,
  hasModel,
  codeIdeas,
  applyCodebook,
  ...form
}: Props): ReactNode {
  const ideasAgain =
    "Replace the model's lists of ideas? Those that you added or corrected stay. Those that you removed may come back.";
  return (
    <>
      {!hasModel && (
        <Alert tone="warn">
          Coding the ideas and applying a codebook need a language model. Connect one under Models.
        </Alert>
      )}
      <RunCoding work={codeIdeas} again={left.ideas > 0 ? undefined : ideasAgain}>
        {left.ideas > 0 ? `Code the ideas (${left.ideas} to do)` : "Code the ideas again"}
      </RunCoding>
      <Disclosure title="Your own codebook">
        <CodebookForm {...form} />
      </Disclosure>
      {form.codebook.length > 0 && (
        <RunCoding
          work={applyCodebook}
          again={
            left.codebook > 0
              ? undefined
              : "Replace what the model coded with this codebook? Your corrections stay."
          }
        >
          {left.codebook > 0
            ? `Apply the codebook (${left.codebook} to do)`
            : "Apply the codebook again"}
        </RunCoding>
      )}
    </>
  );
}
