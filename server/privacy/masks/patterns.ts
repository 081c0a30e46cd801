import topLevelDomains from "tlds" with { type: "json" };
import type { MaskKind } from "@/core/contract/publishing";

/** Something personal that is known by its shape. Every pattern reads simplified text, in linear time. */
interface Pattern {
  kind: MaskKind;
  /** A quick test that spares most texts the pattern. */
  hint: RegExp;
  pattern: RegExp;
  /** Given the match, and the same stretch as it was typed. Without it, every match is masked. */
  judge?(found: string, typed: string): "masked" | "doubtful" | undefined;
}

/** Dates, runs of years, hours of the day, decimals, big round sums and lists of digits. */
const otherNumber =
  /^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(?: \d\d?)?$|^(?:19|20)\d\d(?:(?: ?[-/] ?| )(?:19|20)\d\d)+$|^[012]?\d\.?[0-5][05] ?- ?[012]\d\.?[0-5][05]$|^\d+\.\d+$|^[1-9]\d{0,5}(?:[ .]?000)+$|^[1-9]\d{0,2}(?:[ .]\d{3})+[ .]000$|^\d(?:[ -]\d)+$/;

/** Round figures that rise, as in 1500-2000, 10000-19999 or 100 200 300. */
function isRange(found: string): boolean {
  const figures = found
    .replace(/[()]/g, "")
    .replace(/[ .](?=000)/g, "")
    .split(/[ /-]+/);
  return (
    figures.length > 1 &&
    figures.every(
      (figure, index) =>
        /^[1-9]\d*(?:0|99|001)$/.test(figure) && Number(figure) > Number(figures[index - 1] ?? 0),
    )
  );
}

/** Small numbers with none repeated, as in "3 1 10 2 4" or "31425768". */
function isRanking(found: string): boolean {
  const figures = (/\D/.test(found) ? found.match(/\d+/g) : [...found]) ?? [];
  const most = /\D/.test(found) ? 30 : figures.length;
  return (
    figures.length >= 5 &&
    !found.startsWith("+") &&
    new Set(figures).size === figures.length &&
    figures.every((figure) => !figure.startsWith("0") && Number(figure) <= most)
  );
}

const domainEndings = new Set(topLevelDomains);

/** With no scheme, "Node.js/React" has no real domain, and "ASP.NET" is written as no address is. */
function judgeLink(found: string, typed: string): "masked" | "doubtful" | undefined {
  if (/^(?:https?:|www\.)/.test(found)) return "masked";
  const endingOf = (text: string): string => text.split("/")[0]?.split(".").at(-1) ?? "";
  if (!domainEndings.has(endingOf(found))) return undefined;
  return /^(?:NET|IO)$/.test(endingOf(typed)) ? "doubtful" : "masked";
}

const onlyStreets = "street|road|avenue|lane|boulevard|terrace|crescent|st|rd|ave|blvd";
const alsoWords = "drive|close|court|way|place|square|gardens|grove|hill|row|walk|mews|park|ln|dr";
const endsInStreet = new RegExp(` (?:${onlyStreets})$`);

export const patterns: Pattern[] = [
  {
    kind: "email",
    hint: /@/,
    pattern: /[\p{sc=Latin}\d._%+'-]{1,64}@(?:[\p{sc=Latin}\d-]{1,63}\.){1,8}[a-z]{2,24}/gu,
  },
  {
    kind: "link",
    hint: /:\/\/|\.[a-z]{2}/,
    pattern:
      /(?<![a-z\d-])(?:(?:https?:\/\/|www\.)[^\s<>"”」、。]*[^\s<>"”」、。.,;:!?')\]*]|(?:[a-z\d-]{1,63}\.){1,4}(?:[a-z]{2,6}\/[!#-;=?-~]*[\w/]|(?:com|org|net|edu|gov|io|(?:co|ac|org)\.[a-z]{2})\b))/gu,
    judge: judgeLink,
  },
  {
    kind: "address",
    hint: /\d,? [a-z]|\d[a-z],? [a-z]/,
    pattern: new RegExp(
      `(?<![\\w$£€.:])\\d{1,5}[a-z]?,? (?:[a-z\\d'.]{1,20} ){1,3}(?:${onlyStreets}|${alsoWords})\\b`,
      "g",
    ),
    // Capitals tell "4 Mill Drive" from "4 hour drive".
    judge(found, typed) {
      if (/^\S+(?:\s+[\p{Lu}\d]\S*)+\s+\S+$/u.test(typed)) return "masked";
      if (!endsInStreet.test(found) || / (?:the|a|of|on|to|day|hour|week) /.test(found))
        return undefined;
      return found.split(" ").length === 3 ? "masked" : "doubtful";
    },
  },
  {
    kind: "address",
    hint: /\d/,
    // A British postcode, a street with its number as in German and Dutch, and a block in Japan.
    pattern:
      /\b[a-z]{1,2}\d[a-z\d]? \d(?!am|pm|st|nd|rd|th|km|kg|hr)[abd-hjlnp-uw-z]{2}\b|\b[a-zß-]{3,30}(?:straße|strasse|str\.|weg|gasse|straat) \d{1,4}[a-z]?\b|\p{sc=Han}{1,16}(?:\d{1,2}丁目[\d番地号-]{0,12}|(?<=[市区町村]\p{sc=Han}{0,8})\d{1,4}(?:-\d{1,4}){1,3})/gu,
  },
  { kind: "id", hint: /\d/, pattern: /(?<![a-z\d])[\da-f]{24}(?![a-z\d])/g },
  {
    kind: "phone",
    hint: /\d/,
    pattern: /(?<![\p{sc=Latin}\d$£€¥])\+?\(?\d(?:(?: - |[ ().\-/]{0,2})\d){6,14}(?!\d)/gu,
    judge: (found) =>
      otherNumber.test(found) || isRange(found) || isRanking(found) ? undefined : "masked",
  },
];
