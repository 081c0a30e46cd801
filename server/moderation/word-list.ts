import { createRequire } from "node:module";
import { cuss } from "cuss";
import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from "obscenity";
import { escapeRegExp, namePattern, words } from "@/core/basics/text";
import { languageCodes, languageOf } from "@/server/platform/language";

// Three published lists: `cuss` has English insults and slurs, `obscenity` sees through disguised
// swearing, and `naughty-words` has Japanese obscenities. Each language's cue `insult` adds the
// playground insults that they lack. People mix languages, so every list applies in every room.

/** The lists have these, but they are far more often everyday words or people's names. */
const everyday = new Set(
  `annals assess barf beanbag beanbags booby bule bung chug chugs chunky dink dix dong dope ero flange fu gables geez
   geezer geni gora haji hapa ho hobo hoes hori jeez jig jigger jiggers jigs kum kumquat kwa looser mams
   niggle niggled niggles niggling nip pansies pansy pom poms poon pud puke rapped slave sooty spit stringer tang
   testes tinker tinkers trafficked trafficking vomit welfare whiz yank yanks
   3p sm xx いたずら エクスタシー エスコート カント グロ コカイン ゴックン しばり スリット ディック なめ ハードコア
   ファンタジー フィスト フック ラティーナ ラバー レズビアン ローター 嫌い 拷問 殺人事件 支配 女の子 女王様 女子高生
   人種 挿入 脱衣 直腸 奴隷 覗き 縛り 噴出 糞 誘惑 裸 両性 両刀 卍 宦官`.split(/\s+/),
);

/** `cuss` gives this rating to a word that is likely to be meant as profanity. */
const likely = 2;
const insults = new Set(
  Object.keys(cuss).filter((word) => cuss[word] === likely && !everyday.has(word)),
);
const swearing = new RegExpMatcher({
  ...englishDataset.build(),
  ...englishRecommendedTransformers,
});

const katakana = "[\\p{sc=Katakana}ー]";
const japaneseTerms: string[] = createRequire(import.meta.url)("naughty-words/ja.json");
/** Japanese has no spaces. A term counts unless it is part of a longer word in katakana, as ホモ is of ホモサピエンス. */
const japanese = new RegExp(
  japaneseTerms
    .filter((term) => !everyday.has(term))
    .map((term) => escapeRegExp(term.normalize("NFKC").toLowerCase()))
    .map((term) =>
      new RegExp(`^${katakana}+$`, "u").test(term)
        ? `(?<!${katakana})${term}(?!${katakana})`
        : term,
    )
    .join("|"),
  "u",
);

const lookalikes: Record<string, string> = { 0: "o", 1: "i", 3: "e", 4: "a", 5: "s", $: "s" };

/** Knows "losers", "l0ser" and "looooser" for "loser". */
function isInsult(word: string): boolean {
  if (everyday.has(word) || !/[a-z]/.test(word)) return false;
  const spelt = word.replace(/[01345$]/g, (sign) => lookalikes[sign] as string);
  const forms = [word, spelt.replace(/(.)\1{2,}/g, "$1"), spelt.replace(/(.)\1{2,}/g, "$1$1")];
  return forms.some(
    (form) => insults.has(form) || (form.length > 5 && insults.has(form.replace(/s$/, ""))),
  );
}

const ending = /^[gkpst]?(?:e|e?s|e?d|ing?|ion|ers?|y|heads?|holes?|face|bags?)?(?: |$)/;

/** `obscenity` also finds its words at the start of others, such as "assess" and "Fukuda", so only an ending may follow. */
function isSwearing(some: string[]): boolean {
  const text = some.filter((word) => /\p{L}/u.test(word) && !everyday.has(word)).join(" , ");
  return swearing.getAllMatches(text).some(({ endIndex }) => ending.test(text.slice(endIndex + 1)));
}

/** `obscenity` is slow, so it is asked about each word only once. */
const harmless = new Set<string>();
const mostRemembered = 50_000;
const longestRemembered = 24;

function hasListedWord(text: string): boolean {
  const all = text.match(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d$@*]+/gu) ?? [];
  const unknown = all.filter((word) => !harmless.has(word));
  if (unknown.length === 0) return false;
  const unaccented = unknown.map((word) =>
    word.normalize("NFD").replace(/\p{M}|^[@*]+|\*+$/gu, ""),
  );
  if (unaccented.some(isInsult) || isSwearing(unaccented)) return true;
  if (harmless.size >= mostRemembered) harmless.clear();
  for (const word of unknown) if (word.length <= longestRemembered) harmless.add(word);
  return false;
}

const spacedOut = /\b[a-z](?:[ ._-][a-z]\b){3,}/g;

function isListed(typed: string): boolean {
  const isAscii = !/\P{ASCII}/u.test(typed);
  const text = (isAscii ? typed : typed.normalize("NFKC").replace(/\p{Cf}/gu, ""))
    .toLowerCase()
    .replace(spacedOut, (letters) => letters.replace(/[ ._-]/g, ""));
  return (
    hasListedWord(text) ||
    (!isAscii && japanese.test(text)) ||
    languageCodes.some((code) => languageOf(code).cue("insult").test(text))
  );
}

/**
 * Whether a text has a listed word or phrase. It knows nothing of what the text means. The words
 * of the `question` do not count, so that a group can discuss sex education.
 */
export function looksAbusive(text: string, question = ""): boolean {
  if (!isListed(text)) return false;
  const asked = words(question).filter(isListed);
  return asked.length === 0 || isListed(text.replace(namePattern(asked), " "));
}
