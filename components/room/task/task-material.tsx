import { LockKeyhole } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Prose } from "@/components/ui/prose";
import type { TaskView } from "@/core/study/task";

/** What one member has to read: on a reading page, and in the room's panel. */
export default function TaskMaterial({
  task,
  withQuestion,
}: {
  task: TaskView;
  withQuestion?: boolean;
}): ReactNode {
  const t = useTranslations("task");
  const { question, material, brief } = task;
  return (
    <div className="space-y-4">
      {withQuestion && (
        <section>
          <h2 className="hint">{t("question")}</h2>
          <p dir="auto" className="words whitespace-pre-line font-semibold text-lg">
            {question}
          </p>
        </section>
      )}
      {material && (
        <section className="space-y-1">
          <h2 className="hint">{t("shared")}</h2>
          <Prose text={material} />
        </section>
      )}
      {brief && (
        <section className="space-y-1 rounded-lg bg-tint p-3">
          <h2 className="flex items-center gap-1.5 font-medium text-accent text-sm">
            <LockKeyhole className="size-4" /> {t("brief")}
          </h2>
          <Prose text={brief} />
        </section>
      )}
    </div>
  );
}
