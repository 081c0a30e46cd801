// Real discussions cannot ship with the project. RECORDINGS names a folder of them, in replay's format.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { readRecordings } from "@/server/simulation/recordings";
import { removeFolders, scratchFolder } from "../support/image";
import { serveReplies } from "../support/model-server";
import { brokenPromises } from "../support/promises";
import { content, eager, rambling } from "../support/replies";
import { milliner } from "../support/server";

const folder = process.env.RECORDINGS;
const models = { eager, content, rambling, down: eager, absent: undefined };

afterAll(removeFolders);

describe.runIf(folder)("on recorded discussions", () => {
  test.each(Object.keys(models))("every promise holds when the model is %s", async (name) => {
    const model = models[name] && (await serveReplies(models[name]));
    onTestFinished(() => model?.close());
    if (name === "down") model.close();
    const files = readdirSync(folder).filter((file) => file.endsWith(".jsonl"));
    expect(files).not.toEqual([]);
    for (const file of files) {
      const [path, out] = [join(folder, file), join(scratchFolder(), "out")];
      await milliner(["replay", path, "--out", out, "--model-latency", "2"], {
        OPENAI_BASE_URL: model?.url,
      });
      const results = readFileSync(out, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      let [calls, posts] = [0, 0];
      for (const [n, { messages, participants }] of readRecordings(
        file,
        readFileSync(path),
      ).value.entries()) {
        const { id, posts: own, durationSec, modelCalls } = results[n];
        expect(
          brokenPromises({ people: messages, own, size: participants.length, durationSec }),
          id,
        ).toEqual([]);
        calls += modelCalls;
        posts += messages.length;
      }
      if (name === "eager") expect(calls / posts).toBeLessThanOrEqual(0.4);
    }
  });
});
