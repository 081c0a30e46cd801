import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createTranslator } from "next-intl";
import type english from "@/messages/en.json";
import { packageRoot } from "./package-root";

export type Catalogue = typeof english;

const folder = join(packageRoot, "messages");

/** A language is one file in `messages/`, named by its code. */
export const languageCodes = readdirSync(folder)
  .filter((name) => name.endsWith(".json"))
  .map((name) => name.slice(0, -".json".length));

/** What the server says, and the phrases that it listens for, in one language. */
export interface Language {
  code: string;
  catalogue: Catalogue;
  say(key: string, values?: Record<string, string | number>): string;
  /** A sentence from the participants' screens. */
  ui: Language["say"];
  /** In whole minutes or tens of seconds where that is near enough, unless it must be exact. */
  duration(ms: number, precision?: "exact"): string;
  list(items: string[]): string;
  cue(name: keyof Catalogue["cues"]): RegExp;
}

const readCatalogue = (code: string): Catalogue =>
  createRequire(import.meta.url)(join(folder, `${code}.json`));

/** A translation that was made for an earlier release lacks some messages, and gets those in English. */
export function filledIn<Part>(own: Part | undefined, english: Part): Part {
  if (typeof english !== "object" || Array.isArray(english))
    return typeof own === typeof english ? (own as Part) : english;
  const parts = Object.entries(english as object).map(([key, each]) => [
    key,
    filledIn(own?.[key as keyof Part], each),
  ]);
  return Object.fromEntries(parts);
}

const loaded = new Map<string, Language>();

export function languageOf(code: string): Language {
  let language = loaded.get(code);
  if (!language) {
    const catalogue = filledIn(readCatalogue(code), readCatalogue("en"));
    const say = createTranslator({ locale: code, messages: catalogue.facilitator });
    const lists = new Intl.ListFormat(code);
    const cues = new Map(
      Object.entries(catalogue.cues).map(([name, source]) => [name, new RegExp(source, "iu")]),
    );
    language = {
      code,
      catalogue,
      say: say as unknown as Language["say"],
      ui: createTranslator({ locale: code, messages: catalogue.ui }) as unknown as Language["say"],
      duration: (ms, precision) => {
        const step = precision || ms < 30_000 ? 1 : 10;
        const total = Math.round(ms / 1000 / step) * step;
        const offMinute = Math.abs(total - 60 * Math.round(total / 60));
        const rough = !precision && total >= 100 && offMinute < total / 5;
        const minutes = rough ? Math.round(total / 60) : Math.floor(total / 60);
        const seconds = rough ? 0 : total % 60;
        if (rough && minutes >= 120)
          return say("duration.hours", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
        const key = minutes === 0 ? "seconds" : seconds === 0 ? "minutes" : "both";
        return say(`duration.${key}`, { minutes, seconds } as never);
      },
      list: (items) => lists.format(items),
      cue: (name) => cues.get(name) as RegExp,
    };
    loaded.set(code, language);
  }
  return language;
}

export function listLanguages(): { code: string; name: string }[] {
  return languageCodes.map((code) => {
    const { name, note } = languageOf(code).catalogue.language;
    return { code, name: note ? `${name} (${note})` : name };
  });
}

/** The first language in a browser's Accept-Language that there are messages for. */
export function preferredLanguage(acceptLanguage: string): string | undefined {
  const wanted = acceptLanguage.split(",").flatMap((entry) => {
    const tag = entry.replace(/;.*/, "").trim();
    return [tag, tag.replace(/-.*/, "")];
  });
  return wanted.find((tag) => languageCodes.includes(tag));
}

/** What a page needs to show participants' screens in a language. */
export function wordingIn(code = "en"): { language: string; messages: Catalogue["ui"] } {
  return { language: code, messages: languageOf(code).catalogue.ui };
}
