import { existsSync } from "node:fs";
import { parse } from "@/core/basics/parse";
import {
  type EditedFacilitator,
  editedFacilitator,
} from "@/server/facilitation/edited-facilitator";
import { presets } from "@/server/facilitation/kinds/presets";
import { writtenSettings } from "@/server/facilitation/stored-settings";
import { readDocument } from "@/server/platform/documents";
import { orStop, UserFault } from "@/server/platform/fault";
import { documentText } from "./file-choices";

/** What a command's argument names: a preset or a file, as a draft, or else a saved version, for the library to find. */
export function facilitatorNamed(name: string, encoding?: string): EditedFacilitator | string {
  if (presets.has(name)) return { name, preset: name, settings: {} };
  if (existsSync(name)) {
    const text = documentText(name, encoding, "--facilitator-encoding");
    const read = orStop(parse(editedFacilitator, orStop(readDocument(text), name)), name);
    return { ...read, settings: writtenSettings(read.preset, read.settings) };
  }
  if (/.@\d+$/.test(name)) return name;
  throw new UserFault(
    `There is no facilitator "${name}". Choose one of: ${[...presets.keys()].join(", ")}. Or give a file, or a saved version as NAME@1.`,
  );
}
