import type { z } from "zod";

type Issue = z.core.$ZodIssue;

/** Where a field takes one of several forms, what matters is what is wrong with the form that was meant. */
function inMeantForm(issue: Issue): Issue[] {
  if (issue.code !== "invalid_union") return [issue];
  const meant = issue.errors.find((problems) =>
    problems.every(({ code, path }) => code !== "invalid_type" || path.length > 0),
  );
  return meant?.map((each) => ({ ...each, path: [...issue.path, ...each.path] })) ?? [issue];
}

/** Says what is wrong with some input, a line a field, counting list items from 1. */
export function explain(error: z.ZodError): string {
  const lines = error.issues
    .flatMap(inMeantForm)
    .slice(0, 8)
    .map(({ path, message }) => {
      const field = path.map((key) => (typeof key === "number" ? `item ${key + 1}` : String(key)));
      const problem = message.replace(
        /^Invalid input: expected \w+, received undefined$/,
        "Required",
      );
      return field.length > 0 ? `${field.join(" › ")}: ${problem}` : problem;
    });
  return lines.join("\n");
}
