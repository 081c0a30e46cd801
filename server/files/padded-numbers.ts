// A spreadsheet can show the number 42 as 00042 or as S-0042. In an id, what it shows is what is meant.

const attribute = (tag: string, name: string): string | undefined =>
  new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1];

/** A place for a digit, or text that the format adds: quoted, escaped, or a sign that needs neither. */
const token = /0|&quot;[\w -]*&quot;|\\[\w ./-]|[ -]/g;

/** For each cell style in `styles.xml`, its number format if that only pads a whole number. */
export function paddingFormats(styles: string): (string | undefined)[] {
  const codes = new Map<string | undefined, string>();
  for (const [tag] of styles.matchAll(/<(?:\w+:)?numFmt\s[^<>]*>/g)) {
    const code = attribute(tag, "formatCode")?.replace(/;@$/, "") ?? "";
    const pads = code.length < 80 && code.includes("00") && !code.replace(token, "");
    if (pads) codes.set(attribute(tag, "numFmtId"), code);
  }
  const [, cellStyles = ""] = styles.split(/<\/?(?:\w+:)?cellXfs\b/);
  return [...cellStyles.matchAll(/<(?:\w+:)?xf\s[^<>]*>/g)].map(([tag]) =>
    codes.get(attribute(tag, "numFmtId")),
  );
}

function formatted(number: string, code: string): string {
  const tokens = code.match(token) ?? [];
  const places = tokens.filter((each) => each === "0").length;
  const digits = [...number.padStart(places, "0")];
  // The first place takes every digit that the format has no place for.
  digits.unshift(digits.splice(0, digits.length - places + 1).join(""));
  return tokens
    .map((each) => (each === "0" ? digits.shift() : each.replace(/&quot;|^\\/g, "")))
    .join("");
}

/** A cell's tag, its formula if it has one, and a whole number of at most the 15 digits that a spreadsheet keeps. */
const numberCell =
  /(<(?:\w+:)?c\s[^<>]*)>((?:\s*<(?:\w+:)?f\b[^<>]*>(?:[^<>]*<\/(?:\w+:)?f>)?)?\s*<(?:\w+:)?v>)(\d{1,15})(?:\.0)?</g;

/** Turns each number that a sheet shows padded into that text. */
export function withPadding(sheet: string, formats: (string | undefined)[]): string {
  if (!formats.some(Boolean)) return sheet;
  return sheet.replace(numberCell, (whole, tag: string, between: string, number: string) => {
    const code = formats[Number(attribute(tag, "s") ?? 0)];
    if (!code || (attribute(tag, "t") ?? "n") !== "n") return whole;
    return `${tag.replace(' t="n"', "")} t="str">${between}${formatted(number, code)}<`;
  });
}
