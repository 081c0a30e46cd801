import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useWording } from "@/components/room/parts/use-wording";
import { topOptions } from "@/core/room/board";
import type { RoomState } from "@/core/room/state";
import { Propose } from "./propose";

/** Proposes the options with most support. Where some are tied for a place, the proposer chooses among them. */
export function ProposeTop({ room, count }: { room: RoomState; count: number }): ReactNode {
  const t = useTranslations("board");
  const wording = useWording(room);
  const [picked, setPicked] = useState<Record<number, boolean>>({});
  const { sure, tied } = topOptions(room, count);
  if (sure.length + tied.length < count) return <p className="hint">{t("backMore", { count })}</p>;
  const top = [...sure, ...tied.filter(({ id }) => picked[id])].map(({ id }) => id);
  const isWhole = top.length === count;
  const alreadyPut = [room.motion, room.decision].some(
    (put) => put && top.every((id) => put.options.includes(id)),
  );
  return (
    <>
      {tied.length > 0 && (
        <fieldset className="min-w-0 rounded-lg border border-dashed p-3 text-sm">
          <legend className="px-1">{t("tied", { places: count - sure.length })}</legend>
          {tied.map(({ id, labelSeq }) => (
            <label key={id} className="flex min-h-8 items-center gap-2">
              <input
                type="checkbox"
                checked={picked[id] ?? false}
                onChange={({ target }) => setPicked({ ...picked, [id]: target.checked })}
              />
              <bdi className="words min-w-0">{wording(labelSeq)}</bdi>
            </label>
          ))}
        </fieldset>
      )}
      {isWhole && !alreadyPut && (
        <Propose room={room} options={top}>
          {t("proposeTop", { count })}
        </Propose>
      )}
    </>
  );
}
