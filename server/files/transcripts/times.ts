import * as chrono from "chrono-node/en";
import { limits } from "@/core/basics/limits";
import { succeed } from "@/core/basics/outcome";
import type { TimeForm, UploadOutcome, UploadProblem } from "@/core/contract/upload";
import { needsChoice } from "@/server/files/decode";

interface Cell {
  where: string;
  text: string;
}

/** One way of reading a column of times, as seconds. */
type Reading = (text: string) => number | undefined;

const day = 86_400;
const longest = limits.roomMinutes * 60;
const decimal = (text: string): number => Number(text.replace(",", "."));
const secondsIn = { milliseconds: 0.001, seconds: 1, minutes: 60, days: day };
const number = /^(\d+(?:[.,]\d+)?(?:E[+-]?\d+)?)\s?(s?)$/i;

function asNumberOf(unit: number): Reading {
  return (text) => {
    const [, digits, inSeconds] = number.exec(text) ?? [];
    return digits === undefined ? undefined : decimal(digits) * (inSeconds ? 1 : unit);
  };
}

/** A count since 1970 shows its unit by its size: seconds, or a thousandth of the one before. */
function asEpoch(text: string): number | undefined {
  let value = asNumberOf(1)(text) ?? 0;
  if (value < 1e8 || value > 1e20) return undefined;
  while (value > 1e11) value /= 1000;
  return value;
}

/** Excel's own count of days since 1900. */
function asSerialDate(text: string): number | undefined {
  const value = /^\d{5}[.,]\d{4,}$/.test(text) ? decimal(text) : 0;
  return value > 30_000 && value < 70_000 ? Math.round(value * day) : undefined;
}

/** 1:02:03, or 2:03 in the form that is given. */
function asClock(form: "h:mm" | "m:ss"): Reading {
  return (text) => {
    const [, hours, middle, last] =
      /^\[?(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)\]?$/.exec(text) ?? [];
    if (!last) return undefined;
    const time = Number(hours ?? 0) * 3_600 + Number(middle) * 60 + decimal(last);
    return hours === undefined && form === "h:mm" ? time * 60 : time;
  };
}

function asDate(parser: chrono.Chrono): Reading {
  return (written) => {
    // The parser stops at milliseconds, so the fraction is taken off and added afterwards.
    const [, before, fraction = "", after] = /^(.*:\d\d:\d\d)[.,](\d+)(.*)$/.exec(written) ?? [];
    // The parser accepts ISO 8601's "Z" only after a "T".
    const text = (before ? before + after : written).replace(/^(\d{4}-\d\d-\d\d) (?=.*Z$)/, "$1T");
    const [found] = parser.parse(text, { instant: new Date(0), timezone: 0 });
    const whole = found && found.text.length >= text.length - 1 && found.start.isCertain("minute");
    return whole ? found.start.date().getTime() / 1000 + Number(`0.${fraction}`) : undefined;
  };
}

const dates = [chrono.casual, chrono.GB].map(asDate);

function readings(chosen?: TimeForm, implied: TimeForm = "seconds"): Reading[] {
  if (chosen === "h:mm") return [asClock(chosen), ...dates];
  if (chosen === "m:ss") return [asClock(chosen)];
  if (chosen) return [asNumberOf(secondsIn[chosen])];
  return [asSerialDate, asEpoch, ...readings(implied), asClock("m:ss"), ...dates];
}

/** 1,250 may be a decimal or a thousand, unless another number in the column shows which. */
function maybeThousands(cells: Cell[], unit?: TimeForm): Cell | undefined {
  const marked = cells.filter(({ text }) => /[.,]/.test(text));
  const fits = (text: string): boolean =>
    unit === "milliseconds" || decimal(text) * 1000 <= longest;
  const either = ({ text }: Cell): boolean => /^[1-9]\d{0,2}[.,]\d{3}$/.test(text) && fits(text);
  return unit !== "seconds" && marked.every(either) ? marked[0] : undefined;
}

/** Times that have two readings, between which only the person can choose. */
function doubtAbout(
  cells: Cell[],
  chosen?: TimeForm,
  implied?: TimeForm,
): UploadProblem | undefined {
  const grouped = maybeThousands(cells, chosen ?? implied);
  if (grouped) {
    return needsChoice(
      "times",
      `${grouped.where}: "${grouped.text}" may be a decimal, or have a separator of thousands. Remove such separators, or say that these are decimal seconds.`,
    );
  }
  if (chosen) return undefined;
  const ask = ({ where, text }: Cell, either: string): UploadProblem =>
    needsChoice("times", `${where}: "${text}" may be ${either}. Say which.`);
  const pairs = cells.filter(({ text }) => /^\[?\d+:[\d.,]+\]?$/.test(text));
  if (pairs[0] && pairs.every(({ text }) => /^\[?(?:[01]?\d|2[0-3]):[0-5]\d\]?$/.test(text)))
    return ask(pairs[0], "hours and minutes (h:mm), or minutes and seconds (m:ss)");
  const fraction = ({ text }: Cell): boolean => /^0[.,]\d+$/.test(text);
  if (cells[1] && cells.every(fraction))
    return ask(cells[1], "seconds, or a spreadsheet's time of day (days)");
  return undefined;
}

/** Times of day that step back by most of a day have passed midnight. */
function elapsed(seconds: number[], clock: boolean): number[] {
  const latest = seconds.reduce((a, b) => Math.max(a, b));
  const undated = clock && latest < 2 * day;
  const unwrapped = seconds.map((time) =>
    undated && latest - time > day - longest && latest - time < day ? time + day : time,
  );
  const start = unwrapped.reduce((a, b) => Math.min(a, b));
  return unwrapped.map((time) => Math.round((time - start) * 1000) / 1000);
}

/**
 * Only differences matter, so 01/02 may be either date: the reading that keeps the posts closest
 * together is the right one.
 */
function firstThatFits(
  cells: Cell[],
  ways: Reading[],
  chosen?: TimeForm,
  implied?: TimeForm,
): UploadOutcome<number[]> {
  let furthest = 0;
  let closest: { times: number[]; span: number } | undefined;
  for (const reading of ways) {
    const seconds: number[] = [];
    for (const { text } of cells) {
      const time = text.length > 80 ? undefined : reading(text);
      if (time === undefined || !Number.isFinite(time)) break;
      seconds.push(time);
    }
    furthest = Math.max(furthest, seconds.length);
    if (seconds.length < cells.length) continue;
    const times = elapsed(
      seconds,
      cells.every(({ text }) => text.includes(":")),
    );
    const span = times.reduce((a, b) => Math.max(a, b));
    if (span <= longest) return succeed(times);
    if (span < (closest?.span ?? Infinity)) closest = { times, span };
    if (!dates.includes(reading)) break;
  }
  if (closest) {
    // A plain number this large is more likely in another unit than a sign of a long day.
    const { where, text } = cells[closest.times.indexOf(closest.span)] as Cell;
    const plain = /^[\d.,E+-]+$/i.test(text) && !asEpoch(text) && !asSerialDate(text);
    if (!plain || chosen || implied) return succeed(closest.times);
    return needsChoice(
      "times",
      `${where}: "${text}" is more than ${limits.roomMinutes} minutes after the earliest post. Say what unit the numbers have.`,
    );
  }
  const { where, text } = cells[furthest] as Cell;
  const expected = chosen
    ? `in ${chosen}`
    : "like the others. Use seconds, h:mm:ss, or a date with a time";
  return needsChoice("times", `${where}: "${text.slice(0, 40)}" is not a time ${expected}.`);
}

/** Given all of a file's times, makes the reader of one discussion's, as seconds from its earliest. */
export function timeReader(
  all: Cell[],
  chosen?: TimeForm,
  implied?: TimeForm,
): (cells: Cell[]) => UploadOutcome<number[]> {
  const plain = (cells: Cell[]): Cell[] =>
    cells.map(({ where, text }) => ({ where, text: text.normalize("NFKC") }));
  const doubt = doubtAbout(plain(all), chosen, implied);
  const ways = readings(chosen, implied);
  return (cells) => doubt ?? firstThatFits(plain(cells), ways, chosen, implied);
}
