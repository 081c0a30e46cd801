import { escapeRegExp } from "./text";
/**
 * Reads a number as a person types it. A comma or a point is the decimal mark, so "1,5" is 1.5
 * everywhere, unless the locale writes thousands that way and the digits are grouped as thousands.
 */
export function readNumber(typed: string, locale: string): number | undefined {
  const parts = new Intl.NumberFormat(locale).formatToParts(1_234_567.5);
  const symbol = (type: string): string => parts.find((part) => part.type === type)?.value ?? "";
  const ownDigits = new Intl.NumberFormat(locale, { useGrouping: false }).format(9_876_543_210);
  const text = [...typed.normalize("NFKC").trim()]
    .map((char) => (ownDigits.includes(char) ? 9 - [...ownDigits].indexOf(char) : char))
    .join("")
    .replace("−", "-");
  const [group, decimal] = [
    escapeRegExp(symbol("group").normalize("NFKC")),
    escapeRegExp(symbol("decimal")),
  ];
  const grouped = new RegExp(
    `^([+-]?[1-9]\\d{0,2}(?:(?:${group})\\d{2})*(?:(?:${group}| )\\d{3})+)(?:${decimal}(\\d*))?$`,
  );
  const plain = new RegExp(`^([+-]?\\d*)(?:(?:[.,]|${decimal})(\\d*))?$`);
  const [, whole, fraction = ""] = grouped.exec(text) ?? plain.exec(text) ?? [];
  if (whole === undefined || !/\d/.test(whole + fraction)) return undefined;
  const value = Number(`${whole.replace(/[^\d-]/g, "")}.${fraction}0`);
  return Number.isFinite(value) ? value : undefined;
}

/** An amount as Prolific's bonus form takes it, in major units. */
export const inMajorUnits = (cents: number): string => (cents / 100).toFixed(2);

export const clamp = (value: number, min: number, max: number): number =>
  Math.min(max, Math.max(min, value));
