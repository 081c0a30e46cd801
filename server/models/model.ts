import { type Fault, faults } from "@/core/room/faults";

export { type Fault, faults };

export interface Prompt {
  system: string;
  user: string;
  /** The part of `system` that a researcher wrote for this room, which can quote people's answers. */
  brief?: string;
}

export interface ModelRequest {
  /** Builds a prompt of about this many characters at most. Called again with less on overflow. */
  prompt(budgetChars: number): Prompt;
  /** A strict JSON Schema for the reply. Without one the reply is plain text. */
  schema?: Record<string, unknown>;
  maxTokens: number;
  /** Sent where the server accepts it. The server's own default if absent. */
  temperature?: number;
  /** On the caller's clock. Queueing and retries count against it. */
  deadline: number;
  /** Someone is waiting for this answer, so it goes ahead of other calls. */
  urgent?: boolean;
  signal?: AbortSignal;
  /** The room that the call is for, where one model serves many. */
  roomId?: string;
  /** Whether the caller can use a reply. The meter counts one that it cannot as a failure. */
  usable?(text: string): boolean;
}

export interface Usage {
  promptTokens: number;
  completionTokens: number;
  /** The parts of `promptTokens` that were read from, and written to, the server's cache. */
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  costUsd: number;
  /** The model has no prices, so `costUsd` does not count its tokens. */
  unpriced?: boolean;
}

export const noUsage: Usage = { promptTokens: 0, completionTokens: 0, costUsd: 0 };

export interface Reply {
  /** The content as received, with any thinking that the server left in it. */
  text: string;
  usage: Usage;
  /** The prompt of the last attempt, as it was fitted to the model's context. */
  sent?: Prompt;
  /** The model's name as the server reported it. */
  version?: string;
  fault?: Fault;
  /** The server's own words about the fault. */
  detail?: string;
  /** The error as the server sent it, without the key. It may quote the prompt. */
  errorBody?: string;
}

export interface Model {
  name: string;
  /** Never rejects, and returns by the deadline. */
  ask(request: ModelRequest): Promise<Reply>;
}

export function explainFailure({
  fault = "invalid",
  detail,
}: Pick<Reply, "fault" | "detail">): string {
  return detail ? `${faults[fault]}: ${detail}` : faults[fault];
}

/** Adds the server's own text, for the places where someone looks into a failure. */
export function withWhatWasSent(cause: string, sent: string | undefined): string {
  return sent ? `${cause}\n\nThe server sent:\n${sent}` : cause;
}
