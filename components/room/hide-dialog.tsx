import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { firstChars } from "@/core/basics/text";
import type { StaffCommand } from "@/core/room/commands";
import { goesWith, keptByDefault } from "@/core/room/derived-words";
import type { RoomState } from "@/core/room/state";
import { isDecided, kindOf, whyBarred, wordsAt } from "@/core/room/words";

interface Props {
  room: RoomState;
  /** The number of the post, option, reason or instruction to hide. */
  target: number;
  send(command: StaffCommand): void;
  onClose(): void;
}

const sections = ["option", "reason", "post"];

/** Lists what would go with a text, and lets staff keep each. It follows the room while it is open. */
export function HideDialog({ room, target, send, onClose }: Props): ReactNode {
  const t = useTranslations("hide");
  const [choices, setChoices] = useState<Record<number, boolean>>({});
  const words = wordsAt(room, target);
  if (!words?.text) return null;
  const usual = keptByDefault(room, target);
  const others = goesWith(room, target).filter((each) => each.text && !whyBarred(each));
  const stays = ({ seq }: { seq: number }): boolean => choices[seq] ?? usual.includes(seq);
  const choose = (texts: { seq: number }[], keep: boolean): void =>
    setChoices({ ...choices, ...Object.fromEntries(texts.map(({ seq }) => [seq, keep])) });
  const takesDecision = [words, ...others.filter((each) => !stays(each))].some(({ seq }) =>
    isDecided(room, seq),
  );
  const hide = (): void => {
    const keep = others.filter(stays).map(({ seq }) => seq);
    send(
      "at" in words
        ? { type: "hide-post", post: target, keep }
        : { type: "hide-phrase", phrase: target, keep },
    );
    onClose();
  };
  return (
    <Dialog title={t("title")} closeLabel={t("cancel")} onClose={onClose}>
      <div className="space-y-4 text-sm">
        <blockquote dir="auto" className="words line-clamp-4 border-s-2 ps-3">
          {words.text}
        </blockquote>
        <div className="max-h-[45dvh] space-y-4 overflow-y-auto empty:hidden">
          {sections.map((section) => {
            const texts = others.filter((each) => kindOf(each) === section);
            if (texts.length === 0) return null;
            const all = texts.every(stays);
            return (
              <fieldset key={section} className="min-w-0 space-y-1">
                <legend className="font-medium">{t(`sections.${section}`)}</legend>
                <p className="hint">
                  {t("tickToKeep")}{" "}
                  {texts.length > 1 && (
                    <button type="button" className="link" onClick={() => choose(texts, !all)}>
                      {t(all ? "keepNone" : "keepAll", { count: texts.length })}
                    </button>
                  )}
                </p>
                {texts.map((each) => (
                  <label key={each.seq} className="flex items-start gap-2 py-1">
                    <input
                      type="checkbox"
                      className="mt-0.5 shrink-0"
                      checked={stays(each)}
                      onChange={({ target: box }) => choose([each], box.checked)}
                    />
                    <bdi className="words min-w-0 flex-1">{firstChars(each.text ?? "", 600)}</bdi>
                    {section === "option" && usual.includes(each.seq) && (
                      <span className="tag bg-good-tint text-good">
                        {t(isDecided(room, each.seq) ? "decision" : "supported")}
                      </span>
                    )}
                  </label>
                ))}
              </fieldset>
            );
          })}
        </div>
        {takesDecision && (
          <p role="alert" className="rounded-md bg-warn-tint px-3 py-2 text-warn">
            {t("takesDecision")}
          </p>
        )}
        <div className="flex flex-wrap items-center justify-end gap-2">
          <p className="hint me-auto">{t("undoable")}</p>
          <button type="button" className="btn" onClick={onClose}>
            {t("cancel")}
          </button>
          <button type="button" className="btn btn-primary" onClick={hide}>
            {t("hide")}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
