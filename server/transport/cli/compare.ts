import { appendFile, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import {
  both,
  type ComparisonEstimate,
  type ComparisonResult,
  figureRows,
  type PairView,
  type Side,
} from "@/core/contract/compare";
import type { UploadChoices } from "@/core/contract/upload";
import type { InputOf } from "@/server/actions";
import { OfflineComparison } from "@/server/actions/offline/compare";
import { facilitatorNamed } from "@/server/actions/offline/facilitator-file";
import { recordingsIn } from "@/server/actions/offline/recordings-file";
import { readConfig } from "@/server/platform/config";
import { UserFault } from "@/server/platform/fault";
import { oneLine } from "./arguments";
import { withProgressBar } from "./progress-bar";
import { withActions } from "./run-action";

interface Flags extends UploadChoices {
  transcripts?: string;
  study?: string;
  judge?: string;
  withoutModel?: Side | "both";
  limit?: number;
  cap?: number;
  estimate?: boolean;
  modelLatency?: number;
  patience: number;
  concurrency: number;
  journal?: string;
  out?: string;
  json?: boolean;
  facilitatorEncoding?: string;
  column?: UploadChoices["columns"];
}

interface Finished {
  result: ComparisonResult;
  pairs: PairView[];
}

/** Prints the estimate, and gives the cap to run under. With `--estimate` nothing is to be run. */
function announce(estimate: ComparisonEstimate, flags: Flags): number | undefined {
  const capUsd = flags.cap ?? estimate.capUsd;
  const words = [...estimate.sentences, `The cap is $${capUsd}.`].join(" ");
  if (!flags.estimate) console.error(words);
  else console.log(flags.json ? JSON.stringify({ ...estimate, capUsd }) : words);
  return flags.estimate ? undefined : capUsd;
}

async function runOffline(
  comparison: OfflineComparison,
  flags: Flags,
): Promise<Finished | undefined> {
  const capUsd = announce(await comparison.estimate(), flags);
  if (capUsd === undefined) return undefined;
  const { concurrency: atOnce, journal } = flags;
  // The clock's timers hold no process open, and one may be all that is left while a call waits to be tried again.
  const awake = setInterval(() => {}, 60_000);
  return withProgressBar((onProgress) =>
    comparison.run({ capUsd, atOnce, journal, onProgress }),
  ).finally(() => clearInterval(awake));
}

/** Studies, saved versions and programs are in the database, so there the comparison is stored as the console's are. */
function runStored(
  order: InputOf<"estimateComparison">,
  flags: Flags,
): Promise<Finished | undefined> {
  if (flags.journal)
    throw new UserFault("This comparison is kept in the database, so it takes no --journal.");
  const { JUDGE_BASE_URL, JUDGE_API_KEY } = readConfig();
  if ((JUDGE_BASE_URL || JUDGE_API_KEY) && !flags.judge) {
    throw new UserFault(
      "This comparison is kept in the database, where the judge is a connection and not JUDGE_BASE_URL. Name one with --judge.",
    );
  }
  return withActions(async (run) => {
    const capUsd = announce(await run("estimateComparison", order), flags);
    if (capUsd === undefined) return undefined;
    const comparison = await run("startComparison", { ...order, capUsd });
    console.error(`It is kept in the console, at /console/facilitators/compare/${comparison}`);
    const result = await withProgressBar(async (onProgress) => {
      for (; ; await sleep(250)) {
        const now = await run("readComparison", { comparison });
        if (now.status !== "running") return now;
        onProgress(now.each.length - now.left, now.each.length);
      }
    });
    if (result.stoppedBy) result.notes.unshift(`It stopped early. ${result.stoppedBy}.`);
    const pairs: PairView[] = [];
    for (const { number, figures } of flags.out ? result.each : [])
      if (figures) pairs.push(await run("readComparedPair", { comparison, number }));
    return { result, pairs };
  });
}

function inWords(result: ComparisonResult): string {
  const { headline, caveat, notes, discussions, a, b, judge } = result;
  const rows = [["", a.title, b.title], ...figureRows(result)].map((row) => row.map(oneLine));
  const width = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const table = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join("  ")
      .trimEnd(),
  );
  const figures = discussions > 0 ? ["", ...table, "", `Judged by ${judge}. ${caveat}`] : [];
  return [...[headline, ...notes].map(oneLine), ...figures].join("\n");
}

export async function compare(first: string, second: string, flags: Flags): Promise<void> {
  const { transcripts, study, judge, withoutModel, limit, out } = flags;
  const { a, b } = both((side) =>
    facilitatorNamed(side === "a" ? first : second, flags.facilitatorEncoding),
  );
  const read = transcripts
    ? await recordingsIn(transcripts, { ...flags, columns: flags.column })
    : undefined;
  for (const note of read?.notes ?? []) console.error(note);
  if (!read && !study) console.error("These are the sample discussions, which a model wrote.");
  // A path that cannot be written is found before anything is spent.
  if (out && !flags.estimate) await appendFile(out, "");

  const order = { judge, withoutModel, limit, discussions: read?.recordings };
  const pace = {
    latencyMs: flags.modelLatency === undefined ? undefined : flags.modelLatency * 1000,
    patienceMs: flags.patience * 1000,
  };
  const offline =
    !study &&
    typeof a !== "string" &&
    typeof b !== "string" &&
    OfflineComparison.of(readConfig(), { ...order, ...pace, a, b });
  const finished = await (offline
    ? runOffline(offline, flags)
    : runStored({ ...order, a, b, study, pace: { ...pace, atOnce: flags.concurrency } }, flags));
  if (!finished) return;

  const { result, pairs } = finished;
  if (out && pairs.length > 0)
    await writeFile(out, pairs.map((pair) => `${JSON.stringify(pair)}\n`).join(""));
  console.log(flags.json ? JSON.stringify(result) : inWords(result));
  if (flags.json) for (const note of result.notes) console.error(oneLine(note));
  if (result.discussions === 0) process.exitCode = 1;
}
