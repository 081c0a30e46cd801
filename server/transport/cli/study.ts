import { limits } from "@/core/basics/limits";
import type { ValueOf } from "@/server/actions";
import { designNamed } from "@/server/actions/offline/design-file";
import { oneLine } from "./arguments";
import { withActions } from "./run-action";

interface Flags {
  json?: boolean;
  encoding?: string;
}

function print<Value>({ json }: Flags, value: Value, inWords: (value: Value) => string): void {
  console.log(json ? JSON.stringify(value) : inWords(value));
}

export async function create(source: string, flags: Flags): Promise<void> {
  const design = designNamed(source, flags.encoding);
  const made = await withActions(
    async (run) => run("summariseStudy", { study: await run("addStudy", { design }) }),
    { mayStartAfresh: true },
  );
  print(flags, made, ({ id, title }) => {
    return `Created the draft "${oneLine(title)}".\nTo launch it: milliner study launch ${id}`;
  });
}

export async function list(flags: Flags): Promise<void> {
  const items: ValueOf<"pageStudies">["items"] = [];
  await withActions(async (run) => {
    let after: string | undefined;
    do {
      const page = await run("pageStudies", { limit: limits.apiPageItems, after });
      items.push(...page.items);
      after = page.next ?? undefined;
    } while (after);
  });
  const lines = items.map(
    ({ id, status, title, simulated }) =>
      `${id}  ${status.padEnd(11)}  ${oneLine(title)}${simulated ? " (simulated)" : ""}`,
  );
  print(flags, items, () => lines.join("\n") || "There are no studies.");
}

export async function launch(study: string, flags: Flags): Promise<void> {
  const launched = await withActions(async (run) => {
    await run("launchStudy", { study });
    return run("summariseStudy", { study });
  });
  print(flags, launched, ({ title, link }) => {
    return `Launched "${oneLine(title)}". The participants' link:\n  ${link}`;
  });
}

export async function close(study: string, flags: Flags): Promise<void> {
  const closed = await withActions(async (run) => {
    await run("setStudyOpen", { study, open: false });
    return run("summariseStudy", { study });
  });
  print(flags, closed, ({ title }) => {
    return `Closed "${oneLine(title)}". People who have begun can still finish.`;
  });
}
