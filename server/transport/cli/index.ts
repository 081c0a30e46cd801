import { Argument, Command } from "commander";
import { limits } from "@/core/basics/limits";
import { usualTokenDays } from "@/core/contract/tokens";
import { version } from "@/package.json";
import type { Reach } from "@/server/platform/config";
import { number } from "./arguments";
import { readReach, ways } from "./reach";
import { addCompareCommand, addReadingOptions } from "./transcript-options";

/** What a process does. It may do both. */
export interface Roles {
  /** Serves pages and sockets. */
  web: boolean;
  /** Takes facilitators' turns. */
  worker: boolean;
}

/** Each command loads its code only when it runs, so that `--help` is quick. */
export function commandLine(serve: (roles: Roles, reach?: Reach) => Promise<void>): Command {
  const program = new Command("milliner")
    .description("Facilitated group discussions, and studies of them.")
    .version(version);

  program
    .command("serve")
    .description("serve the pages and rooms")
    .addArgument(
      new Argument("[ways...]", "the same as the flags, for `npm start lan`").choices(ways),
    )
    .option("--lan", "let in other devices on this computer's networks, over plain HTTP")
    .option("--tunnel", "get a public HTTPS address from Cloudflare, through your cloudflared")
    .option("--no-worker", "leave facilitators' turns to `milliner worker` (needs DATABASE_URL)")
    .action(async (words, flags) =>
      serve({ web: true, worker: flags.worker }, readReach(words, flags)),
    );

  program
    .command("worker")
    .description("take facilitators' turns for the servers on DATABASE_URL")
    .action(async () => serve({ web: false, worker: true }));

  const replay = program
    .command("replay")
    .description("run a facilitator over recorded discussions, to measure its timing and cost")
    .argument(
      "<file>",
      "CSV, JSON lines, WebVTT, Zoom's chat, or a ConvoKit or Slack folder or zip",
    )
    .option(
      "--facilitator <name>",
      "a preset, a saved version such as Pooler@1, or a file",
      "six-hats",
    )
    .option("--out <file>", "write the facilitator's posts here, a line a discussion")
    .option("--limit <n>", "replay only the first n discussions", number(1, 1e9))
    .option(
      "--model-latency <sec>",
      "count each call as this long (default: as measured)",
      number(0, 600, false),
    )
    .option("--concurrency <n>", "discussions to replay at once", number(1, 256), 8)
    .option(
      "--facilitator-encoding <name>",
      "the encoding of a facilitator's file (default: utf-8)",
    )
    .option("--show", "print the discussions as they were read, and replay nothing")
    .action(async (file, options) => (await import("./replay")).replayFile(file, options));
  addReadingOptions(replay);

  addCompareCommand(program.command("compare"));

  program
    .command("rehearse")
    .description("run a whole study with simulated participants, on a virtual clock")
    .argument("<design>", "a preset's name, or a design file (YAML or JSON)")
    .option("--participants <n>", "how many arrive", number(1, limits.studyPlaces), 12)
    .option(
      "--seed <n>",
      "the same seed gives the same assignment and script",
      number(0, 2 ** 31 - 1),
      1,
    )
    .option(
      "--dropout <share>",
      "the share who leave on the way, from 0 to 1",
      number(0, 1, false),
      0,
    )
    .option("--encoding <name>", "the encoding of a design file (default: utf-8)")
    .option("--scripted", "participants follow a script even if a model is set")
    .option("--json", "print the report as JSON")
    .action(async (design, options) => (await import("./rehearse")).rehearse(design, options));

  addStudyCommands(program.command("study").description("create, list, launch and close studies"));

  program
    .command("export")
    .description("write the dataset of a study or a discussion")
    .argument("<id>", "the last part of its address in the console")
    .requiredOption("--out <dir>", "a new or empty folder")
    .option("--demographics", "include a joined Prolific export")
    .option(
      "--license <id>",
      "an SPDX identifier, such as CC-BY-4.0 (default: as set in the console)",
    )
    .option("--author <name>", "an author, given once for each", (name, names: string[] = []) => [
      ...names,
      name,
    ])
    .option("--citation <text>", "how to cite the dataset")
    .option("--only <tables>", "write only these tables, separated by commas")
    .action(async (id, options) => (await import("./export")).exportDataset(id, options));

  program
    .command("report")
    .description("write what the groups concluded, as one HTML file")
    .argument("<id>", "the last part of a study's or a discussion's address in the console")
    .requiredOption("--out <file>", "a new file, or an earlier report to replace")
    .option("--shared", "the participants' copy, without conditions or private ballots")
    .action(async (id, options) => (await import("./report")).writeReport(id, options));

  program
    .command("backup")
    .description("write all data to one file, also while the server runs")
    .argument("<file>", "a new file")
    .action(async (file) => (await import("./backup")).backup(file));

  program
    .command("restore")
    .description("load a backup into the embedded database or DATABASE_URL")
    .argument("<file>", "a file from `milliner backup`")
    .option("--replace", "overwrite the data that is there, after backing it up")
    .action(async (file, options) => (await import("./restore")).restoreFile(file, options));

  program
    .command("reset-password")
    .description("print a one-time link that sets an account's password")
    .argument("<email>", "the account's address")
    .action(async (email) => (await import("./reset-password")).resetPassword(email));

  program
    .command("token")
    .description("print a new token for the HTTP API")
    .argument("<email>", "the account's address. If there is no account yet, this becomes an admin")
    .option("--name <name>", "what the account's page and the log call it", "Command line")
    .option("--read-only", "it can read and download, and change nothing")
    .option("--days <n>", "how long it lasts", number(1, limits.tokenDays), usualTokenDays)
    .action(async (email, options) => (await import("./token")).printToken(email, options));

  return program;
}

function addStudyCommands(study: Command): void {
  const command = (name: string, description: string): Command =>
    study
      .command(name)
      .description(description)
      .option("--json", "print JSON, as the API gives it");
  const id = ["<id>", "the study's id, from `milliner study list`"] as const;

  command("create", "make a draft, which every admin can open")
    .argument("<design>", "a preset's name, or a design file (YAML or JSON)")
    .option("--encoding <name>", "the encoding of a design file (default: utf-8)")
    .action(async (design, options) => (await import("./study")).create(design, options));

  command("list", "list every study, the latest first").action(async (options) =>
    (await import("./study")).list(options),
  );

  command("launch", "run preflight, freeze the design, and print the participants' link")
    .argument(...id)
    .action(async (id, options) => (await import("./study")).launch(id, options));

  command("close", "turn new people away, and let those who have begun finish")
    .argument(...id)
    .action(async (id, options) => (await import("./study")).close(id, options));
}
