import { limits } from "@/core/basics/limits";
import { fail, type Outcome } from "@/core/basics/outcome";

export async function withUpload<T>(
  file: unknown,
  use: (bytes: Uint8Array, name: string) => Promise<Outcome<T>>,
): Promise<Outcome<T>> {
  if (!(file instanceof File)) return fail("Choose a file first.");
  if (file.size > limits.uploadBytes)
    return fail(`A file can be ${limits.uploadBytes / 1e6} MB at most.`);
  return use(new Uint8Array(await file.arrayBuffer()), file.name);
}
