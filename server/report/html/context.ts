import { setImmediate } from "node:timers/promises";
import { createTranslator } from "next-intl";
import { createContext, type ReactNode, useContext } from "react";
import { languageOf } from "@/server/platform/language";
import type { Gathered } from "../gather";

/** What every part of a report is drawn with. */
export interface Page {
  say(key: string, values?: Record<string, string | number | Date>): string;
  list(items: string[]): string;
  /** It is shown in the console, and so can link to the discussions there. */
  inConsole: boolean;
  /** Whether the design has more than one of each, and the reader may know. */
  shows: Record<"conditions" | "rounds", boolean>;
  /** Draws a long list a part at a time, and gives live rooms a turn between the parts. */
  inTurns<T>(items: T[], draw: (item: T, index: number) => ReactNode): ReactNode;
}

const itemsInATurn = 50;

export function pageFor({ language, audience, scope }: Gathered, inConsole: boolean): Page {
  const { catalogue, list } = languageOf(language);
  const forHost = audience === "host";
  const say = createTranslator({ locale: language, messages: catalogue.report, timeZone: "UTC" });
  let turn = Promise.resolve();
  return {
    say: say as unknown as Page["say"],
    list,
    inConsole,
    shows: {
      conditions: forHost && (scope.study?.design.conditions.length ?? 0) > 1,
      rounds: forHost && scope.rooms.some(({ round }) => round > 1),
    },
    inTurns: (items, draw) =>
      Array.from({ length: Math.ceil(items.length / itemsInATurn) }, (_, part) => {
        const from = part * itemsInATurn;
        turn = turn.then(() => setImmediate());
        return turn.then(() =>
          items.slice(from, from + itemsInATurn).map((item, index) => draw(item, from + index)),
        );
      }),
  };
}

export const PageContext = createContext<Page | undefined>(undefined);
export const usePage = (): Page => useContext(PageContext) as Page;
