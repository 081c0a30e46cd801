import { useLocale, useTranslations } from "next-intl";
import { createContext, use, useMemo } from "react";
import type { ClientCommand } from "@/core/contract/protocol";
import { type Actor, byStaff, isStaff } from "@/core/room/events";
import { nameOf, type Post, type RoomState } from "@/core/room/state";

/** What any part of a room can do. It stays the same object, so it never causes a render. */
export interface RoomActions {
  /** The viewer's own seat. Staff have none. */
  seat?: string;
  send(command: ClientCommand): void;
  now(): number;
  reply(post: Post): void;
  addOption(post: Post): void;
  jumpTo(seq: number): void;
  report?(post: Post): void;
  /** For staff: asks what should go with this post or phrase, and then hides it. */
  hide?(seq: number): void;
  /** For staff: whether they may change the room, and not only watch it. */
  maySteer?: boolean;
  /** For staff: lets participants see again what was held because it may quote something hidden. */
  clear?(seq: number): void;
}

export const ActionsContext = createContext<RoomActions | undefined>(undefined);

export function useActions(): RoomActions {
  return use(ActionsContext) as RoomActions;
}

/** Who the viewer's commands come from, if they can change the board just now. */
export function useActor({ status, pausedAt }: RoomState): Actor | undefined {
  const { seat, maySteer } = useActions();
  if (status !== "running") return undefined;
  return maySteer ? byStaff("") : pausedAt ? undefined : seat;
}

export interface Names {
  of(id: string): string;
  list(ids: string[]): string;
  simulated(id: string): boolean;
  /** Everyone who can be mentioned. */
  all: string[];
}

/** Changes only when someone joins or gets a name, so that posts need not be drawn again at every event. */
export function useNames({ people, setup }: RoomState): Names {
  const t = useTranslations("room");
  const locale = useLocale();
  // biome-ignore lint/correctness/useExhaustiveDependencies: of the people, only their names are read
  return useMemo(() => {
    const lists = new Intl.ListFormat(locale);
    const of = (id: string): string =>
      nameOf({ people, setup }, id) ??
      (id === "facilitator" ? setup.agents[0]?.name : undefined) ??
      t(isStaff(id) ? "researcher" : "someone");
    const agents = setup.agents.flatMap(({ name, aliases = [] }) => [name, ...aliases.slice(0, 1)]);
    return {
      of,
      list: (ids) => lists.format(ids.map(of)),
      simulated: (id) => people.some(({ seat, simulated }) => seat === id && simulated),
      all: [
        ...people.flatMap(({ name, withdrawn }) => (withdrawn && setup.ownNames ? [] : name)),
        ...new Set([...agents, ...(setup.contact ? [setup.contact.word] : [])]),
      ],
    };
  }, [people.map(({ name }) => name).join(), setup, locale, t]);
}
