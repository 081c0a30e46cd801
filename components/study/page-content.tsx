import { Sparkles } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import TaskMaterial from "@/components/room/task/task-material";
import { Alert } from "@/components/ui/alert";
import { Prose } from "@/components/ui/prose";
import type { PageScreen } from "@/core/contract/screens";

/** All that a page shows above its questions. */
export function PageContent({
  screen: { text, task, written },
}: {
  screen: PageScreen;
}): ReactNode {
  const t = useTranslations();
  return (
    <>
      <Prose text={text} />
      {task?.folded === false && (
        <>
          <TaskMaterial task={task} withQuestion />
          {task.stays && <p className="hint">{t("task.stays")}</p>}
        </>
      )}
      {task?.folded && (
        <details className="rounded-lg border p-3">
          <summary className="font-medium text-sm">{t("task.again")}</summary>
          <div className="pt-3">
            <TaskMaterial task={task} withQuestion />
          </div>
        </details>
      )}
      {written === null && <Alert>{t("study.groupStep.none")}</Alert>}
      {written?.map((words) => (
        <p key={words} dir="auto" className="words whitespace-pre-line rounded-lg bg-tint p-4">
          {words}
        </p>
      ))}
      {written && (
        <p className="hint flex items-center gap-1.5">
          <Sparkles className="size-4" /> {t("study.groupStep.byAi")}
        </p>
      )}
    </>
  );
}
