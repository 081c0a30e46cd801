import Link from "next/link";
import type { ReactNode } from "react";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { StepPreview } from "@/components/study/step-preview";
import { Translated } from "@/components/ui/translated";

const choice = "btn btn-quiet justify-start aria-[current]:bg-tint aria-[current]:text-accent";

export default async function Preview({
  params,
  searchParams,
}: IdParams & { searchParams: Promise<{ step?: string; cell?: string }> }): Promise<ReactNode> {
  const asked = await searchParams;
  const input = { study: (await params).id, step: asked.step, cell: asked.cell, seat: 0 };
  const { cells, cell, seat, steps, currentStep, room, language, messages } = await load(
    "previewStudy",
    input,
  );
  const current = currentStep.step;
  return (
    <div className="grid gap-4 lg:grid-cols-[16rem_1fr]">
      {cells.length > 1 && (
        <nav aria-label="Cells" className="col-span-full flex flex-wrap items-center gap-1">
          <span className="hint">For a group in</span>
          {[...cells.entries()].map(([index, name]) => (
            <Link
              key={index}
              href={`?cell=${index}&step=${current}`}
              prefetch={false}
              aria-current={index === cell ? "true" : undefined}
              className={choice}
            >
              {name}
            </Link>
          ))}
        </nav>
      )}
      <nav aria-label="Steps">
        <p className="hint mb-2">What a participant sees. Nothing that you enter is stored.</p>
        {steps.map(({ step, name }, index) => (
          <Link
            key={step}
            href={`?cell=${cell}&step=${step}`}
            prefetch={false}
            aria-current={step === current ? "step" : undefined}
            className={`${choice} w-full`}
          >
            {index + 1}. {name}
          </Link>
        ))}
      </nav>
      <div lang={language} className="min-w-0">
        <Translated embedded locale={language} messages={messages}>
          <StepPreview
            key={`${cell} ${current}`}
            cell={cell}
            seat={seat}
            currentStep={currentStep}
            room={room}
          />
        </Translated>
      </div>
    </div>
  );
}
