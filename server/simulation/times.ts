import * as chrono from "chrono-node/en";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";

interface Cell {
  line: number;
  text: string;
}

/** One way of reading a column of times, as seconds. */
type Reading = (text: string) => number | undefined;

const day = 86_400;
const longest = limits.roomMinutes * 60;
const decimal = (text: string): number => Number(text.replace(",", "."));

function asNumber(text: string): number | undefined {
  if (!/^\d+(?:[.,]\d+)?(?:E[+-]\d+)?\s?s?$/.test(text)) return undefined;
  const value = decimal(text.replace(/\s?s$/, ""));
  // Past the year 5000 as seconds since 1970, so these are milliseconds.
  return value > 1e11 ? value / 1000 : value;
}

/** Excel's own count of days since 1900. */
function asSerialDate(text: string): number | undefined {
  const value = /^\d{5}[.,]\d+$/.test(text) ? decimal(text) : 0;
  return value > 30_000 && value < 70_000 ? Math.round(value * day) : undefined;
}

/** 1:02:03, or 2:03 as minutes and seconds. */
function asClock(text: string): number | undefined {
  const [, hours = 0, minutes, seconds] =
    /^\[?(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)\]?$/.exec(text) ?? [];
  return seconds ? Number(hours) * 3_600 + Number(minutes) * 60 + decimal(seconds) : undefined;
}

function asDate(parser: chrono.Chrono): Reading {
  return (text) => {
    const [found] = parser.parse(text.slice(0, 80), { instant: new Date(0), timezone: 0 });
    const whole = found && found.text.length >= text.length - 1 && found.start.isCertain("minute");
    return whole ? found.start.date().getTime() / 1000 : undefined;
  };
}

const readings: Reading[] = [
  asSerialDate,
  asNumber,
  asClock,
  asDate(chrono.casual),
  asDate(chrono.GB),
];

/** Times of day that step back by most of a day have passed midnight. */
function elapsed(seconds: number[]): number[] {
  const [first = 0] = seconds;
  const unwrapped = seconds.map((time) =>
    first - time > day - longest && first - time < day ? time + day : time,
  );
  const start = unwrapped.reduce((a, b) => Math.min(a, b));
  return unwrapped.map((time) => Math.round((time - start) * 1000) / 1000);
}

/**
 * Reads times as seconds from the earliest. Only differences matter, so 01/02 may be either date:
 * the reading that keeps the discussion within a room's longest length is the right one.
 */
export function readTimes(cells: Cell[]): Outcome<number[]> {
  let furthest = 0;
  let tooLate: Cell | undefined;
  for (const reading of readings) {
    const seconds: number[] = [];
    for (const { text } of cells) {
      const time = reading(text.normalize("NFKC"));
      if (time === undefined) break;
      seconds.push(time);
    }
    furthest = Math.max(furthest, seconds.length);
    if (seconds.length < cells.length) continue;
    const times = elapsed(seconds);
    const late = times.findIndex((time) => time > longest);
    if (late < 0) return succeed(times);
    tooLate ??= cells[late];
  }
  if (tooLate) {
    return fail(
      `Line ${tooLate.line}: "${tooLate.text}" is more than ${limits.roomMinutes} minutes after the earliest post. Plain numbers are read as seconds, and separate discussions need a discussion column.`,
    );
  }
  const { line, text } = cells[furthest] as Cell;
  return fail(
    `Line ${line}: "${text.slice(0, 40)}" is not a time like the others. Use seconds, h:mm:ss, or a date with a time.`,
  );
}
