import { useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";
import type { Outgoing } from "@/components/sync/outbox";
import type { Snapshot } from "@/components/sync/room-client";
import { Alert } from "@/components/ui/alert";
import { limits } from "@/core/basics/limits";
import type { Refusal } from "@/core/room/refusal";
import type { RoomState } from "@/core/room/state";

export function useRefusalText(): (refusal: Refusal) => string {
  const t = useTranslations("refusal");
  return (refusal) =>
    t(refusal, { post: limits.postChars, option: limits.optionChars, reason: limits.reasonChars });
}

const shownForMs = 8_000;

function causeHasPassed({ refusal }: Outgoing, room: RoomState): boolean {
  if (refusal === "paused") return !room.pausedAt;
  if (refusal === "not-started") return room.status !== "waiting";
  if (refusal === "change-open") return !room.proposal;
  return refusal === "vote-open" && !room.motion;
}

/** What was typed and would be lost with the refusal. A duplicate is on the board already. */
function textAtStake({ command, refusal }: Outgoing): string | undefined {
  return "text" in command && refusal !== "duplicate-option" ? command.text : undefined;
}

/** A refusal that holds nobody's words goes by itself: once it is untrue, at the next command, or soon. */
export function usePassingRefusals(
  { outbox, room }: Snapshot,
  discard: (id: string) => void,
): void {
  const passing = outbox.find((item) => item.refusal && !textAtStake(item));
  const over = passing && (passing !== outbox.at(-1) || causeHasPassed(passing, room));
  const id = passing?.id;
  useEffect(() => {
    if (!id) return;
    if (over) return discard(id);
    const timer = setTimeout(() => discard(id), shownForMs);
    return () => clearTimeout(timer);
  }, [id, over, discard]);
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
      {outbox.map((item) => {
        const { id, command, refusal } = item;
        if (!refusal) return null;
        const text = textAtStake(item);
        return (
          <Alert key={id} tone="bad">
            {causeHasPassed(item, room) ? t("notSent") : explain(refusal)}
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
