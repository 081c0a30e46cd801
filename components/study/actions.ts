import type { Outcome } from "@/core/basics/outcome";

/** What a participant can ask of the server from the step that they are at. */
export interface StepActions {
  save(input: { answers: object }): Promise<Outcome>;
  submit(input: { answers: unknown }): Promise<Outcome>;
  confirm(): Promise<Outcome>;
  call(input: { text?: string; postSeq?: number }): Promise<Outcome>;
  withdraw(): Promise<Outcome>;
}
