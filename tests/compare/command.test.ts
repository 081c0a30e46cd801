import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { freshServices } from "../support/databases";
import { scratchFolder } from "../support/image";
import { curious, judgeWho, likesTheTrait, shortTalks } from "../support/judges";
import { serveReplies } from "../support/model-server";
import { milliner } from "../support/server";
import { thorough } from "../support/thorough";

const judge = judgeWho(likesTheTrait);

function file(name, ...values) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, values.map((each) => JSON.stringify(each)).join("\n"));
  return path;
}

async function serve(reply) {
  const model = await serveReplies(reply);
  return model;
}

test("it prints the share and its interval, asks a judge elsewhere, and goes on from a journal", async () => {
  let down = true;
  const facilitating = await serve(judge);
  const judging = await serve((asked) =>
    down && asked.schema.properties.better && asked.user.includes("number 7")
      ? "Good"
      : judge(asked),
  );
  const [out, journal] = [file("out.jsonl"), file("journal.jsonl")];
  const args = ["compare", file("curious.json", curious), "custom", "--judge", "other"];
  args.push("--transcripts", file("talks.jsonl", ...shortTalks(7)), "--journal", journal);
  const settings = {
    OPENAI_BASE_URL: facilitating.url,
    OPENAI_API_KEY: "secret",
    JUDGE_BASE_URL: judging.url,
  };

  const first = await milliner(args, settings);
  expect(first.stderr).toMatch(/^7 discussions: about 35 model calls/);
  expect(first.stdout).toMatch(
    /^Curious is the better.*\nNot judged.*Moments caught +100% \(6 of 6\) +0%.*not their effect/s,
  );
  down = false;
  const second = await milliner([...args, "--json", "--out", out], settings);
  const result = JSON.parse(second.stdout);
  expect(result).toMatchObject({
    discussions: 7,
    share: 1,
    low: expect.closeTo(0.59),
    high: 1,
    judge: "other",
  });
  expect(result.each[6]).toMatchObject({
    id: "talk-7",
    figures: { preferred: "a", b: { harmful: 1 } },
  });
  expect(JSON.parse(readFileSync(out, "utf8").split("\n")[6]).reasons[0].why).toContain("number 7");
  expect(facilitating.requests).toHaveLength(14);
  expect(JSON.stringify(judging.requests)).not.toContain("secret");
});

test.runIf(thorough)(
  "with a fixed latency, slow replies come in side by side and none times out",
  async () => {
    let [waiting, most] = [0, 0];
    const model = await serve(async (asked) => {
      most = Math.max(most, ++waiting);
      if (asked.schema.properties.note) await sleep(5_500);
      waiting--;
      return judge(asked);
    });
    const hasty = file("hasty.json", { ...curious, settings: { ...curious.settings, callSec: 5 } });
    const args = [
      "--transcripts",
      file("talks.jsonl", ...shortTalks(6)),
      "--model-latency",
      "2",
      "--json",
    ];
    const { stdout } = await milliner(["compare", hasty, "custom", ...args], {
      OPENAI_BASE_URL: model.url,
    });
    expect(JSON.parse(stdout)).toMatchObject({
      discussions: 6,
      share: 1,
      a: { failedCalls: 0, turnSec: 2 },
    });
    expect(most).toBe(12);
  },
);

test.runIf(thorough)("it takes a saved version, and fails clearly with no judge", async () => {
  const model = await serve(judge);
  const { settings, services, owner } = await freshServices();
  await services.library.save(owner.id, curious);
  await services.close();
  const args = ["compare", "custom", "Curious@1", "--limit", "6", "--json"];
  const { stdout } = await milliner(args, { ...settings, OPENAI_BASE_URL: model.url });
  expect(JSON.parse(stdout)).toMatchObject({ winner: "b", b: { title: "Curious, version 1" } });

  const scripts = ["compare", "timed", "none", "--limit", "2"];
  expect(await milliner(scripts)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("A model must judge"),
  });
  model.close();
  expect(await milliner(scripts, { OPENAI_BASE_URL: model.url })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^No discussion has been judged.*cannot be reached/s),
  });
});
