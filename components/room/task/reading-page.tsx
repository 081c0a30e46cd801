import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { Sheet } from "@/components/ui/sheet";
import type { TaskView } from "@/core/study/task";
import { LoadedMaterial } from "./material-panel";

/** Comes before the room of a single discussion that has material. A study has a step of its own for this. */
export function ReadingPage({
  task,
  begun,
  onRead,
}: {
  task: TaskView;
  begun: boolean;
  onRead(): void;
}): ReactNode {
  const t = useTranslations("task");
  return (
    <Sheet wide title={t("readFirst")}>
      {begun && <Alert tone="warn">{t("begun")}</Alert>}
      <LoadedMaterial task={task} withQuestion />
      <p className="hint">{t("stays")}</p>
      <button type="button" className="btn btn-primary min-h-11" onClick={onRead}>
        {t("read")}
      </button>
    </Sheet>
  );
}
