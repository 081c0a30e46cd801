import Link from "next/link";
import type { ReactNode } from "react";
import { StepPreview } from "@/components/study/step-preview";
import { Translated } from "@/components/ui/translated";
import { services } from "@/server/bridge";
import { openStudy, type StudyParams } from "../study";

export default async function Preview({
  params,
  searchParams,
}: StudyParams & { searchParams: Promise<{ step?: string }> }): Promise<ReactNode> {
  const { study } = await openStudy((await params).id, "view");
  const current = Math.min(
    Math.max(Number((await searchParams).step) | 0, 0),
    study.plan.steps.length,
  );
  const { previewStep, languages } = services();
  const { names, whereabouts, room } = await previewStep(study, current);
  const { language } = study.design;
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
        <Translated embedded locale={language} messages={languages.of(language).catalogue.ui}>
          <StepPreview key={current} whereabouts={whereabouts} room={room} />
        </Translated>
      </div>
    </div>
  );
}
