import type { z } from "zod";
import { limits } from "@/core/basics/limits";
import { inMeantForm } from "@/core/basics/parse";
import { type Path, pathText } from "@/core/basics/paths";
import type { FormSchema } from "@/core/contract/form";
import { type Bag, isBag } from "@/core/contract/form-fields";
import { schemaAt } from "@/core/contract/form-paths";
import type { Design } from "@/core/study/design";
import { designForm, designSchema } from "@/server/studies/read-design";

// The checks between fields need a design in which every field has its type and range. So a wrong
// value is replaced by a stand-in, from the low end of what its field allows or from the high end.

type End = "low" | "high";

/** An inner rule compares the fields of one question, page or task. A design that breaks one can still be read. */
const isInnerRule = ({ code, path = [] }: { code?: string; path?: PropertyKey[] }): boolean =>
  code === "custom" && path.length > 1;

const shapeSchema = designSchema.check(({ issues }) => {
  if (issues.every(isInnerRule)) issues.length = 0;
});

/** Undefined leaves the field out. */
function standIn(field: FormSchema | undefined, wrong: unknown, end: End): unknown {
  const schema = field?.anyOf?.[0] ?? field;
  const either = <T>(low: T, high: T): T => (end === "low" ? low : high);
  if (!schema || schema.format) return undefined;
  if (schema.enum) return schema.enum.at(either(0, -1));
  switch ([schema.type].flat()[0]) {
    case "boolean":
      return either(false, true);
    case "integer":
      return either(schema.minimum ?? 1, schema.maximum ?? limits.roomPeople);
    case "number":
      return either(schema.minimum ?? 0.01, schema.maximum ?? 1e6);
    case "string":
      return either("a", "b");
    case "array":
      return Array.isArray(wrong) && wrong.length > 0
        ? wrong.slice(0, schema.maxItems)
        : Array.from({ length: schema.minItems ?? 0 }, () => ({}));
    default:
      return {};
  }
}

function ownerOf(whole: unknown, path: Path): Bag | undefined {
  const owner = path.reduce<unknown>((value, key) => (value as Bag)?.[key], whole);
  return isBag(owner) || Array.isArray(owner) ? (owner as Bag) : undefined;
}

function mend(draft: unknown, issue: z.core.$ZodIssue, end: End): Path[] {
  const path = issue.path as Path;
  if (issue.code === "unrecognized_keys") {
    for (const key of issue.keys) delete ownerOf(draft, path)?.[key];
    return [];
  }
  const [owner, key] = [ownerOf(draft, path.slice(0, -1)), path.at(-1)];
  if (!owner || key === undefined) return [];
  owner[key] = standIn(schemaAt(designForm, pathText(path)), owner[key], end);
  return [path];
}

/** A stand-in for a mapping lacks its own required fields, which the next pass fills in. */
const mostPasses = 4;

export interface Mended {
  design: Design;
  /** What was parsed to give it, and the fields of that which hold stand-ins. */
  input: unknown;
  replaced: Path[];
}

/** Absent if the input is too far from a design. */
export function withStandIns(given: unknown, end: End): Mended | undefined {
  const input = structuredClone(given);
  const replaced: Path[] = [];
  for (let pass = 0; pass <= mostPasses; pass++) {
    const { data: design, error } = shapeSchema.safeParse(input);
    if (design) return { design, input, replaced };
    for (const issue of error.issues.flatMap(inMeantForm))
      if (!isInnerRule(issue)) replaced.push(...mend(input, issue, end));
  }
  return undefined;
}
