// Real discussions cannot ship with the project, so these tests run on generated ones unless
// RECORDINGS names a folder of files in replay's format.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readRecordings } from "@/server/files/transcripts/recordings";
import { seeded } from "@/server/platform/random";
import { replay } from "@/server/simulation/replay";
import { generatedRecordings } from "../support/generated-recordings";
import { brokenPromises } from "../support/promises";
import { alarmed, content, eager, noticing, rambling } from "../support/replies";
import { standIn, treatmentOf } from "../support/story";

const folder = process.env.RECORDINGS;
const files = folder
  ? readdirSync(folder).filter((file) => file.endsWith(".jsonl"))
  : ["generated.jsonl"];
if (files.length === 0) throw new Error(`RECORDINGS names ${folder}, which has no .jsonl file.`);

function contentOf(file) {
  if (folder) return readFileSync(join(folder, file));
  return Buffer.from(
    generatedRecordings()
      .map((each) => JSON.stringify(each))
      .join("\n"),
  );
}

const models = {
  eager,
  alarmed,
  content,
  rambling,
  down: "down",
  hanging: "hangs",
  absent: undefined,
};

async function replayed(recording, reply) {
  const model = reply && ((clock) => standIn(reply, clock, 2));
  return (await replay(recording, treatmentOf("six-hats", {}, reply), { model })).result;
}

describe.each(files)("on %s", (file) => {
  const recordings = () => readRecordings(file, contentOf(file)).value;

  test.each(Object.keys(models))("every promise holds when the model is %s", async (name) => {
    let [calls, theirs, own] = [0, 0, 0];
    for (const recording of recordings()) {
      const { id, posts, durationSec, modelCalls } = await replayed(recording, models[name]);
      const { messages: people, participants } = recording;
      expect(
        brokenPromises({ people, own: posts, size: participants.length, durationSec }),
        id,
      ).toEqual([]);
      [calls, theirs, own] = [calls + modelCalls, theirs + people.length, own + posts.length];
    }
    if (folder)
      console.log(
        `${file}, ${name}: ${(calls / theirs).toFixed(2)} calls a post, ${((100 * own) / (own + theirs)).toFixed(1)}% of posts`,
      );
    expect(calls / theirs).toBeLessThanOrEqual(0.5);
    expect(own / (own + theirs)).toBeLessThanOrEqual(0.25);
  });

  const moments = {
    anywhere: (durationSec, random) => random() * (durationSec - 45),
    "just after the opening": () => 3,
    "just after half time": (durationSec) => durationSec / 2 + 1,
    "just after the final call": (durationSec) => durationSec * 0.85 + 1,
  };
  test.each(
    Object.keys(moments).flatMap((when) => [
      [when, "content"],
      [when, "eager"],
    ]),
  )(
    "an urgent moment %s is met within 40 s by a model that is otherwise %s",
    async (when, usual) => {
      const waits = [];
      for (const recording of recordings()) {
        const t = moments[when](recording.durationSec, seeded(recording.id));
        if (t < 0 || t + 40 > recording.durationSec) continue;
        const planted = { t, speaker: recording.participants[0], text: "zq_marker" };
        const messages = [...recording.messages, planted].sort((a, b) => a.t - b.t);
        const { posts } = await replayed(
          { ...recording, messages },
          noticing("zq_marker", models[usual]),
        );
        waits.push((posts.find(({ text }) => text === "Noticed?")?.t ?? Infinity) - t);
      }
      const share = waits.filter((wait) => wait <= 40).length / waits.length;
      if (folder)
        console.log(`${file}, ${when}, ${usual}: ${(100 * share).toFixed(1)}% of ${waits.length}`);
      expect(share).toBeGreaterThanOrEqual(0.95);
    },
  );
});
