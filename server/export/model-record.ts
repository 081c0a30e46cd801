import type { StoredDiscussion } from "@/server/analysis/stored-discussions";
import { isProgram } from "@/server/models/endpoints";
import { instructionKey } from "@/server/models/instructions";

/** The model's names as its server reported them during a discussion. */
export function versionsIn({ turns }: StoredDiscussion): string[] {
  return [...new Set(turns.flatMap(({ calls }) => calls.flatMap(({ version }) => version ?? [])))];
}

/** What the models were told and what answered, gathered by treatment as the discussions are read. */
export class ModelRecord {
  private readonly instructions = new Map<string, Map<string, string>>();
  private readonly versions = new Map<string, Set<string>>();
  /** Discussions that called a model under a release that kept neither. */
  unrecorded = 0;
  failedTurns = 0;

  add(discussion: StoredDiscussion): void {
    const { treatmentHash: hash, turns, treatment } = discussion;
    const calls = turns.flatMap((turn) => turn.calls);
    const told = calls.flatMap((call) => call.told ?? []);
    const known = this.instructions.get(hash) ?? new Map<string, string>();
    this.instructions.set(hash, known);
    for (const text of told)
      if (!known.has(instructionKey(text))) known.set(instructionKey(text), text);
    this.addVersions(hash, versionsIn(discussion));
    if (calls.length > 0 && told.length === 0 && !isProgram(treatment.model)) this.unrecorded++;
    this.failedTurns += turns.filter(({ outcome }) => outcome === "failed").length;
  }

  addVersions(hash: string, versions: string[]): void {
    this.versions.set(hash, new Set([...this.versionsOf(hash), ...versions]));
  }

  versionsOf(hash: string): string[] {
    return [...(this.versions.get(hash) ?? [])];
  }

  instructionsOf(hash: string): string[] {
    return [...(this.instructions.get(hash)?.values() ?? [])];
  }
}
