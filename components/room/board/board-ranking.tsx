import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { useWording } from "@/components/room/parts/use-wording";
import { OrderList } from "@/components/ui/order-list";
import { openOptions } from "@/core/room/board";
import type { RoomState } from "@/core/room/state";
import { Propose } from "./propose";

/** The order that was last put to the group. It is the place to start from, even if it was turned down. */
function lastProposed({ motion, decision, notices }: RoomState): number[] {
  const put = notices.findLast((event) => event.type === "motion-opened" && !event.reopens);
  return (!motion && decision?.options) || (put?.type === "motion-opened" ? put.options : []);
}

/** Each member orders the options for themselves, and can put that order to the group. */
export function BoardRanking({ room, open }: { room: RoomState; open: boolean }): ReactNode {
  const t = useTranslations("board");
  const wording = useWording(room);
  const [own, setOwn] = useState<number[]>();
  // The order is stored so that it outlives a reload, under the room's start time, which tells rooms apart.
  const key = `order ${room.startedAt}`;
  useEffect(() => setOwn(JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined), [key]);
  useEffect(
    () => (own ? sessionStorage.setItem(key, JSON.stringify(own)) : sessionStorage.removeItem(key)),
    [key, own],
  );
  const labels = new Map(openOptions(room).map(({ id, labelSeq }) => [id, wording(labelSeq)]));
  const whole = (ids: number[]): number[] =>
    [...new Set([...ids, ...labels.keys()])].filter((id) => labels.has(id));
  const shared = whole(lastProposed(room));
  const order = open && own ? whole(own) : shared;
  const differs = order.join() !== shared.join();
  // Once their order has become the group's, they follow the group's again.
  if (own && !differs && lastProposed(room).length > 0) setOwn(undefined);
  const alreadyPut = [room.motion, room.decision].some(
    (put) => put?.options.join() === order.join(),
  );
  if (order.length < 2) return null;
  return (
    <fieldset disabled={!open} className="min-w-0 space-y-2 text-sm">
      {open && <p className="text-soft text-xs">{t("ownOrder")}</p>}
      <OrderList
        order={order}
        labelOf={(id) => labels.get(id) ?? ""}
        chosen={differs}
        onOrder={setOwn}
      />
      {open && !alreadyPut && (
        <Propose room={room} options={order}>
          {t("proposeOrder")}
        </Propose>
      )}
      {differs && lastProposed(room).length > 0 && (
        <button
          type="button"
          className="btn btn-quiet btn-small w-full"
          onClick={() => setOwn(undefined)}
        >
          {t("takeOrder")}
        </button>
      )}
    </fieldset>
  );
}
