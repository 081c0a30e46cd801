// The options of the commands that read transcripts.

import { type Command, Option } from "commander";
import { timeForms } from "@/core/contract/upload";
import { fieldColumn, number, rowNumbers } from "./arguments";

export function addReadingOptions(command: Command): void {
  command
    .optionsGroup("Reading the file:")
    .option("--encoding <name>", "such as windows-1252, utf-16le or shift_jis (default: utf-8)")
    .option("--header-line <n>", "the line that has the columns' titles", number(1, 1e6))
    .option(
      "--column <field=title>",
      "the column of speaker, speakerId, time, text, discussion, role or topic",
      fieldColumn,
    )
    .option("--leave-out <rows>", "rows to leave out, such as 2,5-9", rowNumbers)
    .option("--keep <rows>", "rows to keep that would be left out", rowNumbers)
    .addOption(
      new Option("--times <form>", "what 14:05 means, or the unit of plain numbers")
        .choices(timeForms)
        .conflicts("secondsApart"),
    )
    .option(
      "--seconds-apart <n>",
      "space the posts evenly, for a file without times",
      number(0.1, 3_600, false),
    );
}

export function addCompareCommand(command: Command): void {
  command
    .description(
      "replay two facilitators on the same discussions, and have a model judge them blind",
    )
    .argument("<a>", "a preset, a saved version such as Pooler@1, or a file")
    .argument("<b>", "the facilitator to compare it with")
    .option("--transcripts <file>", "discussions, as replay reads them (default: the samples)")
    .addOption(new Option("--study <id>", "a study's discussions").conflicts("transcripts"))
    .option("--limit <n>", "only the first n discussions", number(1, 1e9))
    .option("--judge <model>", "the judging model (default: the facilitators')")
    .addOption(
      new Option("--without-model <side>", "run this side on its script").choices([
        "a",
        "b",
        "both",
      ]),
    )
    .option("--estimate", "print what it would cost, and call no model")
    .option(
      "--cap <dollars>",
      "the most to spend (default: as the estimate proposes)",
      number(0.01, 1e5, false),
    )
    .option("--json", "print the result as JSON, with each discussion's figures")
    .option("--out <file>", "write both sides' posts and the judge's reasons, a line a discussion")
    .option("--journal <file>", "keep finished work here, and go on from it if it exists")
    .option(
      "--model-latency <sec>",
      "count each call as this long (default: as measured)",
      number(0, 600, false),
    )
    .option(
      "--patience <sec>",
      "how long the judge may take to reply, and with --model-latency a facilitator",
      // Node's fetch gives up on a reply that has not begun after 300 s.
      number(1, 300),
      300,
    )
    .option("--concurrency <n>", "discussions to work on at once", number(1, 256), 8)
    .option(
      "--facilitator-encoding <name>",
      "the encoding of a facilitator's file (default: utf-8)",
    )
    .action(async (a, b, options) => (await import("./compare")).compare(a, b, options));
  addReadingOptions(command);
}
