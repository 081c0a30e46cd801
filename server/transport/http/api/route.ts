import type { z } from "zod";
import type { Failure } from "@/core/basics/outcome";
import { type ActionName, actions, type InputOf, type ValueOf } from "@/server/actions";
import { type JsonSchema, jsonSchemaOf } from "@/server/actions/json-schemas";

export const apiRoot = "/api/v1";

type Method = "GET" | "POST" | "PUT" | "DELETE";
export type Input = Record<string, unknown>;

/** Calls a second action as the same caller. If it refuses, so does the route. */
export type Ask = <Name extends ActionName>(
  name: Name,
  input: InputOf<Name>,
) => Promise<ValueOf<Name>>;

export interface JsonAnswer<Value> {
  /** It describes the answer, and lets through only the fields that it names. */
  schema: z.ZodType;
  from(value: Value, input: Input, ask: Ask): unknown;
}

interface FileAnswer<Value> {
  /** The media type and the schema for each extension that the file can have. */
  formats: Record<string, [type: string, schema: JsonSchema]>;
  from(value: Value, input: Input): { name: string; body: ReadableStream };
}

type Answer<Value> = JsonAnswer<Value> | FileAnswer<Value>;

interface Options<Name extends ActionName> {
  /** The status of a success, if it is not 200. */
  status?: 201 | 202;
  /** How many requests it counts as, if it is hard work. */
  cost?: number;
  /** Its name in generated clients, if one action serves several routes. */
  operationId?: string;
  /** The action's field that the first part of the path in braces fills, if their names differ. */
  idAs?: keyof InputOf<Name>;
  /** Input that the route gives, and the request cannot. */
  fixed?: Partial<InputOf<Name>>;
  /** Input that the action requires and the request may leave out. */
  defaults?: Partial<InputOf<Name>>;
}

export interface Route {
  method: Method;
  path: string;
  action: ActionName;
  summary: string;
  answer: Answer<unknown>;
  status: number;
  cost: number;
  operationId: string;
  /** Each name in braces, with the action's field that it fills. */
  inPath: [name: string, field: string][];
  /** What else a request may give: in the query of a GET, and otherwise in the body. */
  fields: Record<string, JsonSchema>;
  required: string[];
  given: Input;
}

/** Thrown to end a request with a refusal. */
export class Refused extends Error {
  constructor(
    readonly failure: Failure,
    /** In place of the status that goes with its code. */
    readonly status?: number,
    readonly headers: Record<string, string> = {},
  ) {
    super(failure.error);
  }
}

/** An answer that is the action's value, as far as the schema names its fields. */
export function itsValue<Schema extends z.ZodType>(schema: Schema): JsonAnswer<z.input<Schema>> {
  return { schema, from: (value) => value };
}

/** An answer that is made from the action's value. */
export function madeAs<Schema extends z.ZodType, Value>(
  schema: Schema,
  from: (value: Value, input: Input, ask: Ask) => z.input<Schema> | Promise<z.input<Schema>>,
): JsonAnswer<Value> {
  return { schema, from };
}

/** Opens an action to the API. What a request may hold, and who may make it, come from the action. */
export function route<Name extends ActionName>(
  methodAndPath: `${Method} /${string}`,
  action: Name,
  summary: string,
  answer: { from: (value: ValueOf<Name>, input: Input, ask: Ask) => unknown } & Answer<
    ValueOf<Name>
  >,
  { status, cost = 1, operationId = action, idAs, fixed, defaults }: Options<Name> = {},
): Route {
  const [method, path] = methodAndPath.split(" ") as [Method, string];
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(
    ([, name], index) => [name, (index === 0 && idAs) || name] as [string, string],
  );
  const { properties = {}, required = [] } = jsonSchemaOf(actions[action].input);
  const taken = [...inPath.map(([, field]) => field), ...Object.keys(fixed ?? {})];
  const usual: Input = defaults ?? {};
  const fields = Object.entries(properties as Record<string, JsonSchema>)
    .filter(([name]) => !taken.includes(name))
    .map(([name, field]) => [name, name in usual ? { ...field, default: usual[name] } : field]);
  return {
    method,
    action,
    summary,
    cost,
    operationId,
    inPath,
    path: apiRoot + path,
    answer: answer as Answer<unknown>,
    status: status ?? 200,
    fields: Object.fromEntries(fields),
    required: required.filter((name) => !taken.includes(name) && !(name in usual)),
    given: { ...defaults, ...fixed },
  };
}
