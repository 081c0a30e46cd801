import { useTranslations } from "next-intl";
import { lazy, type ReactNode, Suspense } from "react";
import { Contained } from "@/components/ui/contained";
import type { TaskView } from "@/core/study/task";

const TaskMaterial = lazy(() => import("./task-material"));

/** The Markdown renderer is loaded only by a room that has something to read. */
export function LoadedMaterial(props: { task: TaskView; withQuestion?: boolean }): ReactNode {
  const { material, brief = "" } = props.task;
  const asTyped = <p className="words whitespace-pre-wrap">{`${material}\n\n${brief}`.trim()}</p>;
  return (
    <Contained fallback={asTyped}>
      <Suspense fallback={asTyped}>
        <TaskMaterial {...props} />
      </Suspense>
    </Contained>
  );
}

export function MaterialPanel({ task }: { task: TaskView }): ReactNode {
  const t = useTranslations("task");
  return (
    <section
      aria-label={t("title")}
      tabIndex={0}
      className="min-h-0 flex-1 overflow-y-auto p-3 text-sm -outline-offset-2"
    >
      <LoadedMaterial task={task} />
    </section>
  );
}
