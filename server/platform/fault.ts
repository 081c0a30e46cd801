import type { Outcome } from "@/core/basics/outcome";

/** A fault in how Milliner was set up or called. Its message is the one line that the user sees. */
export class UserFault extends Error {}

/** One line for a fault that the user can mend, and nothing for one that is ours. */
export function describeFault(error: unknown): string | undefined {
  if (error instanceof UserFault) return error.message;
  const { syscall, path = "the file", code, message } = error as NodeJS.ErrnoException;
  const aboutFile = syscall && message.startsWith(`${code}: `);
  return aboutFile ? `Cannot use ${path}: ${message.split(/: |, /)[1]}.` : undefined;
}

export function orStop<T>(outcome: Outcome<T>, about?: string): T {
  if (outcome.ok) return outcome.value;
  throw new UserFault(about ? `${about}: ${outcome.error}` : outcome.error);
}
