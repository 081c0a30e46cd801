import Link from "next/link";
import type { ReactNode } from "react";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { StepPreview } from "@/components/study/step-preview";
import { Translated } from "@/components/ui/translated";

export default async function Preview({
  params,
  searchParams,
}: IdParams & { searchParams: Promise<{ step?: string }> }): Promise<ReactNode> {
  const input = { study: (await params).id, step: (await searchParams).step };
  const { names, currentStep, room, language, messages } = await load("previewStudy", input);
  const current = currentStep.step;
  return (
    <div className="grid gap-4 lg:grid-cols-[16rem_1fr]">
      <nav aria-label="Steps">
        <p className="hint mb-2">What a participant sees. Nothing that you enter is stored.</p>
        {[...names.entries()].map(([step, name]) => (
          <Link
            key={step}
            href={`?step=${step}`}
            prefetch={false}
            aria-current={step === current ? "step" : undefined}
            className="btn btn-quiet w-full justify-start aria-[current]:bg-tint aria-[current]:text-accent"
          >
            {step + 1}. {name}
          </Link>
        ))}
      </nav>
      <div lang={language} className="min-w-0">
        <Translated embedded locale={language} messages={messages}>
          <StepPreview key={current} currentStep={currentStep} room={room} />
        </Translated>
      </div>
    </div>
  );
}
