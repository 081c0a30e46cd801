import { limits } from "@/core/basics/limits";
import { version } from "@/package.json";
import { actions } from "@/server/actions";
import { designJsonSchema, type JsonSchema, jsonSchemaOf } from "@/server/actions/json-schemas";
import type { Route } from "./route";
import { statusOf } from "./statuses";

const asJson = (schema: object): object => ({ "application/json": { schema } });
const refTo = (name: string): JsonSchema => ({ $ref: `#/components/schemas/${name}` });

const refusals: Record<number, string> = {
  400: "The input is wrong. Each problem has the path of its field.",
  401: "The token is missing, unknown, expired or revoked.",
  403: "The token is read-only.",
  404: "It does not exist, or this account may not do this to it.",
  409: "It does not fit the present state.",
  413: "The input is past a limit of size.",
  429: "There have been too many requests. Retry-After gives the seconds to wait.",
};

const problem: JsonSchema = {
  type: "object",
  required: ["path", "message"],
  properties: {
    path: {
      type: "array",
      items: { type: ["string", "integer"] },
      description:
        "The keys that lead to the field, with items counted from 0. Empty if it is about no one field.",
    },
    message: { type: "string" },
    params: { type: "object", description: "Such as the minimum, the maximum or the options." },
  },
};

const error: JsonSchema = {
  type: "object",
  required: ["error"],
  properties: {
    error: {
      type: "object",
      required: ["code", "message", "problems"],
      properties: {
        code: { type: "string", enum: Object.keys(statusOf) },
        message: { type: "string", description: "Words for a person. They may change." },
        problems: { type: "array", items: problem },
      },
    },
  },
};

/** Points a field called `design` at the full description of one. Where text is allowed, it stays so. */
function withDesign(schema: JsonSchema): JsonSchema {
  const design = schema.properties?.design as JsonSchema | undefined;
  if (!design) return schema;
  const described = design.anyOf
    ? { ...design, anyOf: [refTo("Design"), { type: "string" as const }] }
    : refTo("Design");
  return { ...schema, properties: { ...schema.properties, design: described } };
}

function contentOf({ answer }: Route): object {
  if ("schema" in answer) return asJson(withDesign(jsonSchemaOf(answer.schema)));
  return Object.fromEntries(
    Object.values(answer.formats).map(([type, schema]) => [type.split(";")[0], { schema }]),
  );
}

const idempotencyKey = {
  name: "Idempotency-Key",
  in: "header",
  description:
    "A request that is sent again with the same key acts once, and gets the same answer.",
  schema: { type: "string", maxLength: 255 },
};

function operation(route: Route): object {
  const { method, operationId, summary, inPath, fields, required, status, cost } = route;
  const inQuery = method === "GET" ? Object.entries(fields) : [];
  const hasBody = method !== "GET" && Object.keys(fields).length > 0;
  const body = {
    type: "object" as const,
    properties: fields,
    required,
    additionalProperties: false,
  };
  const description = [
    actions[route.action].changes && "A read-only token cannot do this.",
    `It counts as ${cost} of the ${limits.apiRequestsPerMinute} requests allowed in a minute.`,
  ];
  return {
    operationId,
    summary,
    description: description.filter(Boolean).join(" "),
    tags: [route.path.split("/")[3]],
    parameters: [
      ...inPath.map(([name]) => ({ name, in: "path", required: true, schema: { type: "string" } })),
      ...inQuery.map(([name, schema]) => {
        return { name, in: "query", required: required.includes(name), schema };
      }),
      ...(actions[route.action].changes && method !== "GET" ? [idempotencyKey] : []),
    ],
    ...(hasBody && {
      requestBody: { required: required.length > 0, content: asJson(withDesign(body)) },
    }),
    responses: {
      [status]: {
        description:
          status === 202 ? "It has begun, and goes on after this answer." : "It is done.",
        content: contentOf(route),
      },
      ...Object.fromEntries(
        Object.keys(refusals).map((code) => [code, { $ref: `#/components/responses/${code}` }]),
      ),
      default: { description: "The server or a model failed.", content: asJson(refTo("Error")) },
    },
  };
}

/** The description of these routes in OpenAPI 3.1. */
export function openApi(routes: Route[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operation(route) };
  const responses = Object.entries(refusals).map(([status, description]) => [
    status,
    { description, content: asJson(refTo("Error")) },
  ]);
  return {
    openapi: "3.1.0",
    info: {
      title: "Milliner",
      version,
      description: "Create, launch and follow studies and discussions, and download their data.",
    },
    servers: [{ url: "/" }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: {
        token: {
          type: "http",
          scheme: "bearer",
          description: "Made on your account's page, or with `milliner token EMAIL`.",
        },
      },
      schemas: { Design: designJsonSchema(), Error: error },
      responses: Object.fromEntries(responses),
    },
  };
}
