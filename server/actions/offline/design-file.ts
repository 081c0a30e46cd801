import { existsSync } from "node:fs";
import { orStop, UserFault } from "@/server/platform/fault";
import { presetText, studyPresets } from "@/server/studies/design/presets";
import { readDesignFile } from "@/server/studies/read-design";
import { documentText } from "./file-choices";

/** The text of a preset or of a design file, checked before any database is opened for it. */
export function designNamed(source: string, encoding?: string): string {
  const design =
    presetText(source) ??
    (existsSync(source) ? documentText(source, encoding, "--encoding") : undefined);
  if (design === undefined) {
    const presets = Object.keys(studyPresets).join(", ");
    throw new UserFault(`"${source}" is neither a file nor a preset. The presets are: ${presets}.`);
  }
  orStop(readDesignFile(design), source);
  return design;
}
