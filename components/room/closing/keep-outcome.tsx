import { Check, Copy, Download } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import type { Names } from "@/components/room/parts/context";
import { copyText } from "@/components/ui/copy-text";
import type { RoomState } from "@/core/room/state";
import { useOutcomeText } from "./use-outcome-text";

/** Lets people take the outcome away. */
export function KeepOutcome({ room, names }: { room: RoomState; names: Names }): ReactNode {
  const t = useTranslations("closing");
  const text = useOutcomeText(room, names);
  const [copied, setCopied] = useState(false);
  if (!text) return null;
  return (
    <div className="flex flex-wrap gap-2">
      <button type="button" className="btn btn-small" onClick={() => setCopied(copyText(text))}>
        {copied ? <Check /> : <Copy />} {t(copied ? "copied" : "copy")}
      </button>
      <a
        className="btn btn-small"
        download="outcome.txt"
        href={`data:text/plain;charset=utf-8,${encodeURIComponent(`${text}\n`)}`}
      >
        <Download /> {t("download")}
      </a>
    </div>
  );
}
