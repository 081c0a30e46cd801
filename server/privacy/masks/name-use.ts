import { sha256 } from "@/server/platform/tokens";
import { honorifics, nameCharacter, standsAlone } from "./name-parts";
import { beginsSentence, isDictionaryWord, isEverydayWord, particles } from "./names";
import { simple } from "./simplify";

// Mark, Will and 森 are names and also words. These rules read the words around one to tell which is meant.

/** How sure it is that a word means a person. The two in the middle are doubts, which a host can settle. */
export type NameUse = "name" | "likely" | "possible" | "word";

const endsIn = (words: string): RegExp => new RegExp(`\\b(?:${words}) $`, "i");
const beginsWith = (words: string): RegExp => new RegExp(`^ (?:${words})\\b`, "i");
const isOneOf = (words: string): RegExp => new RegExp(`^(?:${words})$`);

const pronouns = "i|you|he|she|it|we|they";
const isPronoun = isOneOf(pronouns);
const isModal = isOneOf("will|may|can");
/** Words so common that a doubt about each use would bury the real doubts. */
const isGrammar = isOneOf(`${pronouns}|an|as|at|be|by|do|go|in|me|my|no|on|or|so|the|to|us`);

const calling = /(?:@|\b(?:hi|hey|hello|thanks|thank you|name is|where is|mrs?|ms|dr)[.,]? )$/i;
const qualifying = endsIn("the|an?|my|our|your|their|its|some|every|too|very|how");
const asSubject = endsIn(`${pronouns}|that|this|there|which|who|people`);
const takingAPerson = endsIn("with|to|and|like|ask|tell|let|for|from");
/** What people do, and things do not. */
const personsVerb = beginsWith(
  "said|says|thinks|thought|wants|wanted|agrees|agreed|disagrees|knows|asked|suggested|likes|wrote",
);
const auxiliary = beginsWith("is|was|has|had|does|did|can|could|should|would|will|put|saw");
const subject = beginsWith(`${pronouns}|the|this|that|there`);
const addressed = beginsWith("i|you(?:['’]re| are| were| said)");
const afterModal = beginsWith("be|not|never|always|also|just|only|probably|all");
/** Places and events, which are named after a thing far more often than after a classmate. */
const namedAfterIt = beginsWith(
  "(?:galler(?:y|ies)|(?:museum|club|room|studio|garden|cent(?:re|er)|space|school|lesson|course|workshop|project|exhibition|festival|fair|camp|holiday|competition)s?|class(?:es)?)",
);

/** A verb is a word that has a form in -ing. */
function beginsWithVerb(after: string): boolean {
  const [, word] = /^ ([a-z]+)/.exec(after) ?? [];
  const stems = word ? [word, word.replace(/e$/, ""), word + word.at(-1)] : [];
  return stems.some((stem) => isDictionaryWord(`${stem}ing`));
}

function judgeModal(before: string, after: string, lowerCase: boolean): NameUse | undefined {
  if (!lowerCase && !beginsSentence(before)) return undefined;
  if (lowerCase && asSubject.test(before)) return "word";
  if (auxiliary.test(after) || addressed.test(after)) return "likely";
  if (takingAPerson.test(before)) return undefined;
  if (beginsSentence(before) ? subject.test(after) : afterModal.test(after)) return "word";
  return !beginsSentence(before) && beginsWithVerb(after) ? "word" : undefined;
}

function judgeEnglish(before: string, typed: string, after: string): NameUse {
  const word = simple(typed);
  if (!isDictionaryWord(word) && !particles.includes(word)) return "name";
  const lowerCase = !/^\p{Lu}/u.test(typed);
  // A capital that begins a sentence says nothing about the word.
  const capitalised = !lowerCase && !beginsSentence(before);
  if (before.endsWith("@")) return "name";
  if (lowerCase && qualifying.test(before)) return "word";
  if (isGrammar.test(word) ? !capitalised : lowerCase && particles.includes(word)) {
    const acts = personsVerb.test(after) || auxiliary.test(after);
    const called = calling.test(before) && !/^ \w/.test(after);
    return called || (acts && !isPronoun.test(word)) ? "likely" : "word";
  }
  if (calling.test(before) || personsVerb.test(after)) return "name";
  if (namedAfterIt.test(after)) return "word";
  if (!isEverydayWord(word))
    return capitalised || (!lowerCase && auxiliary.test(after)) ? "name" : "likely";
  const asModal = isModal.test(word) ? judgeModal(before, after, lowerCase) : undefined;
  return asModal ?? (lowerCase || (!capitalised && subject.test(after)) ? "possible" : "likely");
}

const honorific = new RegExp(`^ ?(?:${honorifics})`, "u");

/** `from` and `to` mark someone's name, or part of it, in the text as it was typed. */
export function nameUse(text: string, from: number, to: number): NameUse {
  const typed = text.slice(from, to);
  const [before, after] = [text.slice(Math.max(0, from - 30), from), text.slice(to, to + 30)];
  if (/\p{sc=Latin}/u.test(typed)) return judgeEnglish(before, typed, after);
  if (honorific.test(after) || before.endsWith("@")) return "name";
  // One character is part of many words, as 森 is of 森林. So are two kana.
  if ([...typed].length === 1 && nameCharacter.test(typed))
    return standsAlone(text, from, to) ? "possible" : "word";
  return /^[\p{sc=Hiragana}\p{sc=Katakana}]{2}$/u.test(typed) ? "likely" : "name";
}

const politelyNamed = /\p{sc=Han}{1,4}(?=さん|くん|ちゃん)/gu;
const nobodyInParticular = /[皆母父兄姉客奥嬢屋者員供赤婆爺]$/u;

/** Where someone is called 田中さん, who may have joined as Tanaka. */
export function politeNames(text: string): [from: number, to: number][] {
  return [...text.matchAll(politelyNamed)]
    .filter(([name]) => !nobodyInParticular.test(name))
    .map(({ 0: name, index }) => [index, index + name.length]);
}

/** A hash of a word and its two neighbours, so that one verdict settles every such use without storing the words. */
export function contextHash(text: string, from: number, to: number): string {
  const [before] = /\S* ?$/.exec(text.slice(Math.max(0, from - 20), from)) ?? [""];
  const [after] = /^ ?\S*/.exec(text.slice(to, to + 20)) ?? [""];
  return sha256([before, text.slice(from, to), after].map(simple).join("\n"));
}
