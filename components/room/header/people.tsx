import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useActions } from "@/components/room/parts/context";
import type { Person, RoomState } from "@/core/room/state";

interface Props {
  people: RoomState["people"];
  /** Who is connected. Unknown until this browser is. */
  here?: string[];
  /** On a phone the list is folded away, though not from a screen reader. */
  unfolded: boolean;
}

export const isOnline = (person: Person, here?: string[], viewer?: string): boolean =>
  (here?.includes(person.seat) ?? person.attendance === "in") || person.seat === viewer;

export function People({ people, here, unfolded }: Props): ReactNode {
  const t = useTranslations("room");
  const { seat } = useActions();
  const noteOn = (person: Person): string | undefined => {
    if (person.seat === seat) return "you";
    if (person.simulated) return "simulated";
    if (isOnline(person, here, seat)) return undefined;
    return person.attendance === "left" ? "left" : "away";
  };
  return (
    <ul
      aria-label={t("people")}
      tabIndex={people.length > 4 ? 0 : undefined}
      className={`flex max-h-[4.5rem] flex-wrap gap-x-3 gap-y-1 overflow-y-auto text-sm ${unfolded ? "@max-xl:order-last @max-xl:w-full" : "@max-xl:not-focus:sr-only"} [@media(max-height:28rem)]:sr-only`}
    >
      {people.map((person) => {
        const note = noteOn(person);
        return (
          <li key={person.seat} className="flex items-center gap-1.5">
            <span
              className={`size-2 rounded-full ${isOnline(person, here, seat) ? "bg-good" : "border border-edge"}`}
            />
            {person.name} {note && <span className="text-soft text-xs">({t(note)})</span>}
          </li>
        );
      })}
    </ul>
  );
}
