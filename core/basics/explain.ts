import type { z } from "zod";

/** Says what is wrong with some input, a line a field, counting list items from 1. */
export function explain(error: z.ZodError): string {
  const lines = error.issues.slice(0, 8).map(({ path, message }) => {
    const field = path.map((key) => (typeof key === "number" ? `item ${key + 1}` : String(key)));
    const problem = message.replace(
      /^Invalid input: expected \w+, received undefined$/,
      "Required",
    );
    return field.length > 0 ? `${field.join(" › ")}: ${problem}` : problem;
  });
  return lines.join("\n");
}
