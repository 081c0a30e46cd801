import type { ReactNode } from "react";
import { schemaAt } from "@/core/contract/form-paths";
import { useEditor } from "./context";
import { Fields } from "./fields";
import { kindOf } from "./items";
import type { OutlineStep } from "./outline";

const purposes: Record<string, string> = {
  consent: "The first screen. Nobody goes on without agreeing to it.",
  lobby: "People wait here until there are enough for a group, or until a host starts them.",
  topics:
    "What a group works on. A question is enough. Material and briefs are read before the clock starts.",
  conditions: "One way of running the discussion. Add another to compare them.",
  skipBallot: "After a discussion, each person says in private what the group decided.",
  assignment: "Which groups get which conditions and topics, and in what order.",
  dropout: "What happens to a group when someone leaves.",
  analysis:
    "What will answer the study's question. Once you have saved, the Plan tab gives its power and cost.",
  debrief: "The last screen, for those who complete the study.",
};

/** The fields of the step that is chosen in the outline. */
export function StepEditor({
  step,
  disabled,
}: {
  step: OutlineStep;
  disabled: boolean;
}): ReactNode {
  const { form } = useEditor();
  const purpose = step.fields?.includes("title")
    ? undefined
    : (purposes[kindOf(step.path)] ?? schemaAt(form, step.path)?.description);
  return (
    <div className="mx-auto max-w-2xl space-y-5 p-3 sm:p-6">
      <div>
        <h2 className="truncate font-semibold text-lg tracking-tight">{step.title}</h2>
        {purpose && <p className="hint">{purpose}</p>}
      </div>
      <fieldset
        disabled={disabled}
        data-field={step.fields ? undefined : step.path}
        className="min-w-0"
      >
        <Fields path={step.fields ? "" : step.path} only={step.fields} />
      </fieldset>
    </div>
  );
}
