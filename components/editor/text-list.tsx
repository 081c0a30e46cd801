import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { GrowingTextarea } from "@/components/ui/growing-textarea";
import type { FormSchema } from "@/core/contract/form";
import { ProblemAt } from "./problems";

export const textArea = "input max-h-96 min-h-16";

interface Props {
  schema: FormSchema;
  path: string;
  texts?: string[];
  onChange(texts: string[]): void;
}

/** A box for each text, so that one can have several lines. */
export function TextList({
  schema: { title, description },
  path,
  texts = [],
  onChange,
}: Props): ReactNode {
  return (
    <fieldset className="col-span-full min-w-0 space-y-2">
      <legend className="font-medium text-sm">{title}</legend>
      <p className="text-soft text-xs empty:hidden">
        <ProblemAt path={path} />
        {description}
      </p>
      {texts.map((text, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: texts have no identity but their place
        <div key={index} className="flex items-start gap-1">
          <GrowingTextarea
            className={textArea}
            aria-label={`${title}, number ${index + 1}`}
            value={text}
            onChange={({ target }) => onChange(texts.with(index, target.value))}
          />
          <button
            type="button"
            className="btn btn-quiet btn-small"
            aria-label={`Remove number ${index + 1}`}
            onClick={() =>
              (!text || confirm("Remove this text?")) && onChange(texts.toSpliced(index, 1))
            }
          >
            <Trash2 />
          </button>
        </div>
      ))}
      <button type="button" className="btn btn-small" onClick={() => onChange([...texts, ""])}>
        <Plus /> Add one
      </button>
    </fieldset>
  );
}
