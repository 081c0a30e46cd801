import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { agentColour } from "@/components/room/parts/avatar";
import type { Names } from "@/components/room/parts/context";
import { evidenceFor } from "@/core/room/go-rounds";
import { isReadable, type Option, type RoomState } from "@/core/room/state";

interface Props {
  room: RoomState;
  option: Option;
  names: Names;
}

/** What go-rounds have gathered for and against an option. */
export function Evidence({ room, option, names }: Props): ReactNode {
  const t = useTranslations("goRound.evidence");
  const posts = evidenceFor(room, option).filter(isReadable);
  return (["yellow", "black"] as const).map((hat) => {
    const points = posts.filter(({ goRound }) => goRound?.hat === hat);
    if (points.length === 0) return null;
    return (
      <div key={hat} className="border-s-2 ps-2 text-xs" style={{ borderColor: agentColour(hat) }}>
        <h4 className="font-medium">{t(hat)}</h4>
        <ul>
          {points.map(({ seq, by, text }) => (
            <li key={seq} className="words line-clamp-3">
              <bdi>{text}</bdi> <span className="text-soft">({names.of(by)})</span>
            </li>
          ))}
        </ul>
      </div>
    );
  });
}
