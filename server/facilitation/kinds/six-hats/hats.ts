import type { Agent } from "@/core/room/events";
import { type Language, languageOf } from "@/server/platform/language";

export const hats = ["blue", "white", "red", "black", "yellow", "green"] as const;
export type Hat = (typeof hats)[number];

/** Blue runs the process, so it is the one who answers to "facilitator". */
export function hatAgents(language: Language): Agent[] {
  const speakers = [language, languageOf("en")];
  return hats.map((id) => {
    const keys = id === "blue" ? [id, "facilitator", "moderator"] : [id];
    const names = keys.flatMap((key) => speakers.map(({ say }) => say(`names.${key}`)));
    const [name = id, ...aliases] = new Set(names);
    return { id, name, aliases, asks: true };
  });
}
