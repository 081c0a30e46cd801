import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Snapshot } from "@/components/sync/room-client";
import { Alert } from "@/components/ui/alert";
import { limits } from "@/core/basics/limits";
import type { Refusal } from "@/core/room/refusal";

export function useRefusalText(): (refusal: Refusal) => string {
  const t = useTranslations("refusal");
  return (refusal) =>
    t(refusal, { post: limits.postChars, option: limits.optionChars, reason: limits.reasonChars });
}

interface Props {
  snapshot: Snapshot;
  onDiscard(id: string): void;
  onEdit?(text: string): void;
}

/** What the server turned down, with its text, until the writer takes it back or lets it go. */
export function Refusals({
  snapshot: { outbox, stalled, room },
  onDiscard,
  onEdit,
}: Props): ReactNode {
  const t = useTranslations("composer");
  const explain = useRefusalText();
  if (!stalled && !outbox.some(({ refusal }) => refusal)) return null;
  return (
    <div className="max-h-48 shrink-0 space-y-1 overflow-y-auto px-3 pb-2">
      {stalled && <Alert tone="warn">{explain(stalled)}</Alert>}
      {outbox.map(({ id, command, refusal }) => {
        if (!refusal) return null;
        const text = "text" in command ? command.text : undefined;
        return (
          <Alert key={id} tone="bad">
            {explain(refusal)}
            {text && (
              <p dir="auto" className="my-1 text-ink">
                {text}
              </p>
            )}
            <div className="mt-1 flex gap-1 text-ink">
              {text && onEdit && command.type === "post" && !room.closed && (
                <button
                  type="button"
                  className="btn btn-small"
                  onClick={() => {
                    onEdit(text);
                    onDiscard(id);
                  }}
                >
                  {t("edit")}
                </button>
              )}
              <button type="button" className="btn btn-small" onClick={() => onDiscard(id)}>
                {t("dismiss")}
              </button>
            </div>
          </Alert>
        );
      })}
    </div>
  );
}
