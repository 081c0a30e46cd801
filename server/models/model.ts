export interface Prompt {
  system: string;
  user: string;
}

export interface ModelRequest {
  /** Builds a prompt of about this many characters at most. Called again with less on overflow. */
  prompt(budgetChars: number): Prompt;
  /** A strict JSON Schema for the reply. Without one the reply is plain text. */
  schema?: Record<string, unknown>;
  maxTokens: number;
  /** On the caller's clock. Queueing and retries count against it. */
  deadline: number;
  /** Someone is waiting for this answer, so it goes ahead of other calls. */
  urgent?: boolean;
  signal?: AbortSignal;
}

export interface Usage {
  promptTokens: number;
  completionTokens: number;
  costUsd: number;
}

export const noUsage: Usage = { promptTokens: 0, completionTokens: 0, costUsd: 0 };

/** What the host is told about each way in which a call can fail. */
export const faults = {
  timeout: "The model did not answer in time",
  cancelled: "The call was no longer needed",
  unreachable: "The model's server cannot be reached",
  "rate-limit": "The model's rate limit was reached",
  credit: "The model account has no credit left",
  auth: "The model's API key was refused",
  "not-found": "The model's name or address is wrong",
  server: "The model's server reported an error",
  rejected: "The model's server rejected the request",
  overflow: "The prompt does not fit the model's context",
  refusal: "The model declined to answer",
  empty: "The model's reply was empty",
  "cut-off": "The model's reply was cut off",
  invalid: "The model's reply was not in the form asked for",
} as const;

export type Fault = keyof typeof faults;

export interface Reply {
  /** Exactly as received, thinking included. */
  text: string;
  usage: Usage;
  fault?: Fault;
  /** The server's own words about the fault. */
  detail?: string;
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
