import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { type Recording, recordingSchema } from "@/server/files/transcripts/recording";
import { packageRoot } from "@/server/platform/package-root";

interface Sample {
  id: string;
  topic: string;
  minutes: number;
  /** A line a post, as "4:05 Otter: text". */
  talk: string;
}

export const samplesTitle = "Sample discussions, written by a model";

let read: Recording[] | undefined;

function recordingOf({ id, topic, minutes, talk }: Sample): Recording {
  const messages = [...talk.matchAll(/^(\d+):(\d\d) (\w+): (.+)$/gm)].map(
    ([, minute, second, speaker, text]) => ({
      t: 60 * Number(minute) + Number(second),
      speaker,
      text,
    }),
  );
  return recordingSchema.parse({ id, topic, durationSec: 60 * minutes, messages });
}

/** The discussions that ship with Milliner. A model wrote them, and no person took part. */
export function sampleDiscussions(): Recording[] {
  const file = join(packageRoot, "templates", "sample-discussions.yaml");
  read ??= (parse(readFileSync(file, "utf8")) as Sample[]).map(recordingOf);
  return read;
}
