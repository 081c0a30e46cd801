/** What the host is told about each way in which a call to a model can fail. */
export const faults = {
  timeout: "The model did not answer in time",
  cancelled: "The call was no longer needed",
  unreachable: "The model's server cannot be reached",
  "rate-limit": "The model's rate limit was reached",
  credit: "The model account has no credit left",
  auth: "The model's API key was refused",
  forbidden: "The model's server does not allow this account to make the call",
  "not-found": "The model's name or address is wrong",
  server: "The model's server reported an error",
  rejected: "The model's server rejected the request",
  overflow: "The prompt does not fit the model's context",
  refusal: "The model declined to answer",
  empty: "The model's reply was empty",
  "cut-off": "The model's reply was cut off",
  "too-large": "The model's reply was far longer than was asked for",
  invalid: "The model's reply was not in the form asked for",
  silent: "It stayed silent when it had to post",
  "no-model": "No model is connected",
  cap: "The spending cap has been reached",
  "cap-unknown": "The spending cap could not be checked",
} as const;

export type Fault = keyof typeof faults;
