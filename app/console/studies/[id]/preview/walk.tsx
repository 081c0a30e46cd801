"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { SeatChoice, StepPreview } from "@/components/study/step-preview";
import type { PreviewedStep } from "@/core/contract/preview";

interface Props {
  step: PreviewedStep;
  cell: number;
  place: number;
  places: number;
}

/** The step that the address names. Going on, or taking another seat, changes the address. */
export function Walk({ step, cell, place, places }: Props): ReactNode {
  const router = useRouter();
  const current = step.currentStep.step;
  const show = (index: number, seat: number): void =>
    router.push(`?cell=${cell}&step=${index}&seat=${seat}`);
  return (
    <div className="min-w-0 space-y-3">
      <SeatChoice place={place} places={places} onChange={(seat) => show(current, seat)} />
      <StepPreview
        key={`${cell} ${current} ${place}`}
        step={step}
        onNext={() => show(current + 1, place)}
      />
    </div>
  );
}
