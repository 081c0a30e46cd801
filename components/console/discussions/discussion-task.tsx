"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Check, Field } from "@/components/ui/field";
import { MarkdownField, type UploadPicture } from "@/components/ui/markdown-field";
import { limits } from "@/core/basics/limits";

/** What takes long to type. */
export interface Written {
  question: string;
  options: string;
  facilitatorBrief: string;
  material: string;
  briefs: string[];
}

interface Props {
  written: Written;
  onWrite(written: Written): void;
  upload: UploadPicture;
  /** The facilitator runs on a model, and so can be told things. */
  canBrief: boolean;
}

/** The part of a new discussion's form that turns its question into a task. */
export function DiscussionTask({ written, onWrite, upload, canBrief }: Props): ReactNode {
  const id = useId();
  const { material, briefs } = written;
  const setBriefs = (next: string[]): void => onWrite({ ...written, briefs: next });
  return (
    <div className="space-y-4">
      <div className="space-y-1">
        <label htmlFor={id} className="font-medium text-sm">
          Shared material
        </label>
        <p className="hint">
          In Markdown. Everyone reads it before the clock starts, and has it beside the chat.
        </p>
        <MarkdownField
          id={id}
          value={material}
          upload={upload}
          onChange={(text) => onWrite({ ...written, material: text })}
        />
      </div>
      {[...briefs.entries()].map(([index, brief]) => (
        <div key={index} className="space-y-1">
          <div className="flex items-center justify-between">
            <label htmlFor={`${id}-${index}`} className="font-medium text-sm">
              Private brief {index + 1}
            </label>
            <button
              type="button"
              className="btn btn-quiet btn-small"
              aria-label={`Remove private brief ${index + 1}`}
              onClick={() =>
                (!brief.trim() || confirm("Remove this brief?")) &&
                setBriefs(briefs.toSpliced(index, 1))
              }
            >
              <X />
            </button>
          </div>
          <MarkdownField
            id={`${id}-${index}`}
            value={brief}
            upload={upload}
            onChange={(text) => setBriefs(briefs.with(index, text))}
          />
        </div>
      ))}
      <div>
        <button
          type="button"
          className="btn btn-small"
          disabled={briefs.length >= limits.roomPeople}
          onClick={() => setBriefs([...briefs, ""])}
        >
          <Plus /> Add a private brief
        </button>
        <p className="hint mt-1">
          Each person gets one, in the order in which they join. With more people than briefs, the
          briefs are given out again.
        </p>
      </div>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field
          label="Fixed options"
          hint="One on each line. Nobody can add another. If empty, the group raises its own."
        >
          <textarea
            rows={4}
            dir="auto"
            className="input"
            value={written.options}
            onChange={({ target }) => onWrite({ ...written, options: target.value })}
          />
        </Field>
        <Field label="The group decides on">
          <select name="answer" className="input">
            <option value="one">One option</option>
            <option value="several">Any number of options</option>
            <option value="ranking">A ranking of all options</option>
          </select>
        </Field>
      </div>
      {canBrief && (
        <>
          <Check
            name="readsMaterial"
            label="The facilitator reads the shared material, and can quote it"
          />
          <Field
            label="Private brief for the facilitator"
            hint="It never gets the members' briefs."
          >
            <textarea
              rows={3}
              dir="auto"
              className="input"
              value={written.facilitatorBrief}
              onChange={({ target }) => onWrite({ ...written, facilitatorBrief: target.value })}
            />
          </Field>
        </>
      )}
    </div>
  );
}
