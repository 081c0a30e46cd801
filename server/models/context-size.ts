import { readContextSize } from "./catalogue";
import type { Endpoint } from "./endpoint";
import { isHosted } from "./providers";

/** How many tokens a model can take in. It is never stored, as a restart of its server may change it. */
export class ContextSize {
  private stated?: number;
  private asking?: Promise<void>;
  private settled = false;
  private modelHasRun = false;

  constructor(private readonly endpoint: Endpoint) {}

  /** The size that an admin set, or else the one that the server gave. */
  get known(): number | undefined {
    return this.endpoint.contextTokens ?? this.stated;
  }

  /** Ollama's smallest context is 4,096 tokens, and it drops what does not fit without a word. */
  get tokens(): number {
    return this.known ?? (isHosted(this.endpoint) ? 32_768 : 4_096);
  }

  get worthAsking(): boolean {
    return this.known === undefined && !this.settled;
  }

  /** Ollama gives a size only for a model that it has loaded, so silence before this is not final. */
  noteThatModelRan(): void {
    this.modelHasRun = true;
  }

  /** Calls that ask at the same time share one look-up. */
  ask(): Promise<void> {
    if (this.endpoint.contextTokens) return Promise.resolve();
    const final = this.modelHasRun;
    this.asking ??= readContextSize(this.endpoint).then((tokens) => {
      this.stated = tokens ?? this.stated;
      this.settled = final;
      this.asking = undefined;
    });
    return this.asking;
  }
}
