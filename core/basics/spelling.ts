/** Writes powers and fractions out, since Unicode's own folding would make 10⁶ into 106. */
function folded(text: string): string {
  return text
    .replace(/(?<=\d)(?=[⁻⁰¹²³⁴-⁹])/g, "^")
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, " ")
    .replaceAll("´", "'")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, "")
    .replace(/[\p{Pd}−]/gu, "-")
    .replaceAll("⁄", "/")
    .trim();
}

/** One way of writing each number: 1,000 is 1000, and .50 and 0,5 are 0.5. */
function withPlainNumbers(text: string): string {
  return text
    .replace(/(?<!\d[.,]?)[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)/g, (whole) => whole.replaceAll(",", ""))
    .replace(/(?<!\d[.,]?)(\d+),(\d+)(?![.,]?\d)/g, "$1.$2")
    .replace(/(?<![\p{sc=Latin}\d.])\.(?=\d)/gu, "0.")
    .replace(/(?<!\d\.?)\d+\.\d+(?!\.?\d)/g, (decimal) => decimal.replace(/\.?0+$/, ""));
}

const marks = /[\s\p{Pi}\p{Pf}\p{Ps}\p{Pe}\p{Cf}.,!?¡¿;:'"`ʼ_*。、・-]+/gu;

/** What a run of marks and spaces means where it stands, which between letters is nothing. */
function meaningOf(run: string, at: number, text: string): string {
  const after = text.slice(at + run.length, at + run.length + 2);
  if (/\d/.test(text[at - 1] ?? "") && /^\d/.test(after))
    return /^[.:]$|[-*]/.exec(run)?.[0] ?? " ";
  const isMinus = /^\p{Sc}?\d/u.test(after) && (at === 0 ? run.includes("-") : /.-$/.test(run));
  // A final minus is part of the answer, as in the grade "A-" or the blood group "O-".
  const isLastSign = run === "-" && !after;
  const followsSign = run === "-" && /[\p{S}/]/u.test(text[at - 1] ?? "");
  return isMinus || isLastSign || followsSign ? "-" : "";
}

/**
 * A form in which two typed answers are the same if they differ only in spelling: letter case, accents,
 * spaces and punctuation. The marks of a number stay, so 5 is neither .5 nor -5.
 */
export function withoutSpelling(text: string): string {
  const plain = withPlainNumbers(folded(text));
  return plain.replace(marks, meaningOf) || plain;
}
