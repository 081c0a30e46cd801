import type { z } from "zod";
import { type Outcome, type Problem, refuse, succeed } from "./outcome";
import type { Path } from "./paths";

type Issue = z.core.$ZodIssue;

/** For a field that accepts several forms, keeps only the issues of the form that the writer seems to have meant. */
export function inMeantForm(issue: Issue): Issue[] {
  if (issue.code !== "invalid_union") return [issue];
  const meant = issue.errors.find((problems) =>
    problems.every(({ code, path }) => code !== "invalid_type" || path.length > 0),
  );
  return meant?.map((each) => ({ ...each, path: [...issue.path, ...each.path] })) ?? [issue];
}

/** Words for a schema rule that has no message of its own. Where this returns nothing, zod's message is used. */
export const plainWords: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "Required";
      if (issue.expected === "int") return "Enter a whole number";
      return issue.expected === "number" ? "Enter a number" : undefined;
    case "too_small": {
      const { origin, minimum, inclusive } = issue;
      if (origin === "string")
        return minimum === 1 ? "Required" : `Use at least ${minimum} characters`;
      if (origin === "array") return `Give at least ${minimum}`;
      return inclusive ? `Enter ${minimum} or more` : `Enter more than ${minimum}`;
    }
    case "too_big": {
      const { origin, maximum, inclusive } = issue;
      if (origin === "string") return `Use at most ${maximum} characters`;
      if (origin === "array") return `Use at most ${maximum} items`;
      return inclusive ? `Enter ${maximum} or less` : `Enter less than ${maximum}`;
    }
    case "invalid_format":
      return issue.format === "url" ? "Enter a whole address, starting with https://" : undefined;
    case "invalid_value":
      return `Choose from: ${issue.values.join(", ")}`;
    default:
      return undefined;
  }
};

function paramsOf(issue: Issue): Problem["params"] {
  if (issue.code === "too_small") return { minimum: Number(issue.minimum) };
  if (issue.code === "too_big") return { maximum: Number(issue.maximum) };
  return issue.code === "invalid_value" ? { options: issue.values.map(String) } : undefined;
}

export function asOutcome<T>(result: z.ZodSafeParseResult<T>): Outcome<T> {
  if (result.success) return succeed(result.data);
  return refuse(
    result.error.issues.flatMap(inMeantForm).map((issue) => {
      const params = paramsOf(issue);
      return { path: issue.path as Path, message: issue.message, ...(params && { params }) };
    }),
  );
}

/** The input as the schema reads it, or a refusal with a problem for each field that is wrong. */
export function parse<T>(schema: z.ZodType<T>, input: unknown): Outcome<T> {
  return asOutcome(schema.safeParse(input, { error: plainWords }));
}
