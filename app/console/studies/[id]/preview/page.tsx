import Link from "next/link";
import type { ReactNode } from "react";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { Walk } from "./walk";

const choice = "btn btn-quiet justify-start aria-[current]:bg-tint aria-[current]:text-accent";

export default async function Preview({
  params,
  searchParams,
}: IdParams & { searchParams: Promise<Record<string, string | undefined>> }): Promise<ReactNode> {
  const asked = await searchParams;
  const input = { study: (await params).id, step: asked.step, cell: asked.cell, seat: asked.seat };
  const { cells, cell, place, places, steps, ...shown } = await load("previewStudy", input);
  const current = shown.currentStep.step;
  return (
    <div className="grid gap-4 lg:grid-cols-[16rem_1fr]">
      {cells.length > 1 && (
        <nav aria-label="Cells" className="col-span-full flex flex-wrap items-center gap-1">
          <span className="hint">For a group in</span>
          {[...cells.entries()].map(([index, name]) => (
            <Link
              key={index}
              href={`?cell=${index}&step=${current}&seat=${place}`}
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
            href={`?cell=${cell}&step=${step}&seat=${place}`}
            prefetch={false}
            aria-current={step === current ? "step" : undefined}
            className={`${choice} w-full`}
          >
            {index + 1}. {name}
          </Link>
        ))}
      </nav>
      <Walk step={shown} cell={cell} place={place} places={places} />
    </div>
  );
}
