import type { Outcome } from "@/core/basics/outcome";
import type { PageOf } from "./unsent-answers";

/** What a participant can ask of the server from the step that they are at. */
export interface StepActions {
  /** The value is the time of the stored version. */
  save(input: { answers: object }): Promise<Outcome<number>>;
  /** Saves in a way that outlives the page, and so gets no answer. */
  saveOnLeaving?(answers: object): void;
  /** Whose page this is. Without it, as in a preview, nothing is kept in the browser. */
  page?: PageOf;
  submit(input: { answers: unknown; edited?: string[] }): Promise<Outcome>;
  confirm(): Promise<Outcome>;
  comeBack(): Promise<Outcome>;
  call(input: { text?: string; postSeq?: number }): Promise<Outcome>;
  markRead(): Promise<Outcome>;
  withdraw(input: { giveUpPay: boolean }): Promise<Outcome>;
}
