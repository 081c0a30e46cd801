import { type ReactNode, useEffect, useRef } from "react";
import { SeatChoice, StepPreview } from "@/components/study/step-preview";
import { Alert } from "@/components/ui/alert";
import { Spinner } from "@/components/ui/form";
import { Empty } from "@/components/ui/page";
import { pathText } from "@/core/basics/paths";
import { keysOf, valueAt } from "@/core/contract/form-paths";
import type { PreviewWish } from "@/core/contract/preview";
import { sizeRange } from "@/core/study/group-size";
import { useEditor } from "./context";
import type { Previewing } from "./use-draft-preview";

const excuses = {
  invalid: "The preview goes on once the problems are corrected.",
  unreachable: "The server is not answering. Your changes are kept in this browser.",
};

interface Props {
  previewing: Previewing;
  wish: PreviewWish;
  onCondition(condition: number): void;
  onNext(): void;
}

export function LivePreview({ previewing, wish, onCondition, onNext }: Props): ReactNode {
  const { design, chosen, showSeat } = useEditor();
  const { shown, behind, version } = previewing;
  const pane = useRef<HTMLDivElement>(null);
  const keys = keysOf(chosen);
  const question = keys[2] === "questions" && pathText(keys.slice(0, 4));
  const name = question && valueAt<{ name: string }>(design, question)?.name;
  // The open question is kept in sight, without moving the page around it.
  useEffect(() => {
    const box = pane.current;
    const field = version > 0 && name && box?.querySelector(`[data-name="${CSS.escape(name)}"]`);
    if (!box || !field) return;
    const [outer, inner] = [box.getBoundingClientRect(), field.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      box.scrollTop += inner.top - outer.top - 16;
  }, [name, version]);
  return (
    <>
      <div className="flex min-h-12 flex-wrap items-center gap-2 px-3 py-2">
        <h2 className="me-auto font-medium text-soft text-xs">What a participant sees</h2>
        {design.conditions.length > 1 && (
          <select
            aria-label="Condition"
            className="input w-auto max-w-40"
            value={wish.condition ?? shown?.condition ?? 0}
            onChange={({ target }) => onCondition(Number(target.value))}
          >
            {[...design.conditions.entries()].map(([index, each]) => (
              <option key={index} value={index}>
                {each.name}
              </option>
            ))}
          </select>
        )}
        <SeatChoice
          place={wish.seat}
          places={sizeRange(design.groupSize).min}
          onChange={showSeat}
        />
      </div>
      {behind && (
        <div className="px-3 pb-2">
          <Alert tone="warn">{excuses[behind]}</Alert>
        </div>
      )}
      <div ref={pane} tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto px-3 pb-3">
        {shown?.step && <StepPreview key={version} step={shown.step} onNext={onNext} />}
        {shown && !shown.step && (
          <Empty>
            No group{" "}
            {design.conditions.length > 1 && shown.condition !== undefined && "in this condition"}{" "}
            comes to this step.
          </Empty>
        )}
        {!shown && !behind && (
          <p className="hint flex items-center justify-center gap-2 p-6">
            <Spinner /> Drawing the preview…
          </p>
        )}
      </div>
    </>
  );
}
