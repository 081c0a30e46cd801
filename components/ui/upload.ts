import { limits } from "@/core/basics/limits";
import { fail, type Outcome } from "@/core/basics/outcome";

/** Sends a chosen file to an action, unless there is none or it is too large. */
export async function withFile<T>(
  file: unknown,
  send: (file: File) => Promise<Outcome<T>>,
): Promise<Outcome<T>> {
  if (!(file instanceof File) || !file.name) return fail("Choose a file first.");
  if (file.size > limits.uploadBytes)
    return fail(`A file can be ${limits.uploadBytes / 1e6} MB at most.`, "too-large");
  return send(file);
}
