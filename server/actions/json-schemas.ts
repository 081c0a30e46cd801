import { z } from "zod";
import { designSchema } from "@/server/studies/read-design";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The words of JSON Schema that zod writes. Any other is a hint for the console's forms. */
const keywords = new Set(
  `$ref $defs type enum const default title description format pattern anyOf oneOf allOf not
  properties required additionalProperties propertyNames items prefixItems minItems maxItems
  minLength maxLength minimum maximum exclusiveMinimum exclusiveMaximum multipleOf`.split(/\s+/),
);

/** What a schema accepts, as plain JSON Schema. A date is described as the text that it is sent as. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      for (const key of Object.keys(jsonSchema)) if (!keywords.has(key)) delete jsonSchema[key];
      if (zodSchema._zod.def.type === "date")
        Object.assign(jsonSchema, { type: "string", format: "date-time" });
    },
  });
  return described;
}

/** Actions take a design as it comes and leave its parsing to the study, so it is described apart. */
export const designJsonSchema = (): JsonSchema => jsonSchemaOf(designSchema);
