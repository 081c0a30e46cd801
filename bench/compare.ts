import { monitorEventLoopDelay } from "node:perf_hooks";
import { performer } from "@/server/actions";
import { sampleDiscussions } from "@/server/simulation/compare/samples";
import { isJudging, judgeWho, likesTheTrait } from "../tests/support/judges";
import { serveReplies } from "../tests/support/model-server";
import { Stage } from "./actions/stage";
import type { Run } from "./run";
import { rehearsed, withServices } from "./site";

const judge = judgeWho(likesTheTrait);

/** Discussions of about 60 posts in 20 minutes, each made of three samples in a row. */
function transcripts(count: number): File {
  const samples = sampleDiscussions();
  const lines = Array.from({ length: count }, (_, id) => {
    const parts = [0, 1, 2].map((part) => samples[(id + part) % samples.length]?.messages ?? []);
    const messages = parts.flatMap((posts, part) =>
      posts.map((post) => ({ ...post, t: post.t + 400 * part })),
    );
    return JSON.stringify({ id, topic: "What shall we do?", durationSec: 1_200, messages });
  });
  return new File([lines.join("\n")], "talks.jsonl");
}

/**
 * Six Hats against `custom`, from the upload to the result's page, while a live room posts. The
 * stand-in model answers at once and in this process, so these are Milliner's own times or a little more.
 */
export async function comparing(run: Run): Promise<void> {
  const model = await serveReplies((asked) => {
    model.requests.length = 0;
    return isJudging(asked) || asked.system.includes("Your name is") ? judge(asked) : "Good";
  });
  const [few, many] = run.quick ? [3, 30] : [10, 100];
  for (const [kind, source] of [
    ["embedded", "a file"],
    ["Postgres", "a study"],
  ] as const) {
    const settings = await run.database(kind);
    // Each group of three holds two discussions.
    const study = source === "a study" ? await rehearsed(settings, 1.5 * many + 6) : undefined;
    await withServices({ ...settings, OPENAI_BASE_URL: model.url }, async (services, owner) => {
      const measure = async (limit: number) => {
        const stage = await Stage.open(services, performer(services), owner, 0);
        const from = study ? { study } : { file: transcripts(limit) };
        const loop = monitorEventLoopDelay({ resolution: 5 });
        loop.enable();
        await stage.time("startComparison", async () => {
          const order = { ...from, a: "six-hats", b: "custom", limit };
          const comparison = await stage.untimed("startComparison", order);
          await services.jobs.settled();
          const { result } = await stage.untimed("showComparison", { comparison, number: 0 });
          if (result.discussions !== limit) throw new Error(`Not all were judged: ${result.notes}`);
        });
        loop.disable();
        const { ms = Number.NaN, heldMs = Number.NaN } = stage.timings.get("startComparison") ?? {};
        return { ms, heldMs, loopMs: loop.max / 1e6 };
      };
      // The first run compiles the code, which would flatter the ratio.
      await measure(few);
      const [small, large] = [await measure(few), await measure(many)];
      const about = `Comparing on ${source}, ${kind}`;
      run.report(`${about}, ${few} discussions`, small.ms / 1000, "s");
      run.report(`${about}, ${many} discussions`, large.ms / 1000, "s");
      run.report(`${about}, against a tenth as many`, large.ms / small.ms, "×", { most: 12 });
      run.report(`${about}, longest hold on the event loop`, large.loopMs, "ms", { most: 100 });
      run.report(`${about}, a live room's longest wait`, large.heldMs, "ms", { most: 100 });
    });
  }
  model.close();
}
