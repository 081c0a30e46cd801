import type { IncomingMessage } from "node:http";
import { limits } from "@/core/basics/limits";
import { fail, problemAt, refuse } from "@/core/basics/outcome";
import type { JsonSchema } from "@/server/actions/json-schemas";
import { tooDeep } from "@/server/platform/documents";
import { itemsIn, tooManyItems } from "../body-items";
import { mostBodyBytes } from "../handler";
import { apiRoot, type Input, Refused, type Route } from "./route";

const invalid = (message: string): Refused => new Refused(fail(message));

/** The parts of a path that stand where the route has braces, or nothing if it is another path. */
function partsOf(route: Route, path: string): string[] | undefined {
  const [wanted, given] = [route.path.split("/"), path.split("/")];
  const isOpen = (index: number): boolean => wanted[index]?.startsWith("{") === true;
  const fits =
    wanted.length === given.length && wanted.every((part, n) => isOpen(n) || part === given[n]);
  return fits ? given.filter((_, n) => isOpen(n)).map(decodeURIComponent) : undefined;
}

export function findRoute(routes: Route[], method: string, path: string): Route {
  const here = routes.filter((route) => partsOf(route, path));
  const route = here.find((each) => each.method === method);
  if (route) return route;
  if (here.length === 0)
    throw new Refused(fail(`There is no such route. See ${apiRoot}/openapi.json.`, "not-found"));
  const allow = here.map((each) => each.method).join(", ");
  throw new Refused(fail(`This route takes only ${allow}.`), 405, { allow });
}

async function readBytes(request: IncomingMessage): Promise<Buffer> {
  const refuseIfOver = (bytes: number): void => {
    if (bytes > mostBodyBytes)
      throw new Refused(fail(`A request can be ${mostBodyBytes / 1e6} MB at most.`, "too-large"));
  };
  refuseIfOver(Number(request.headers["content-length"] ?? 0));
  const chunks: Buffer[] = [];
  let bytes = 0;
  // The connection must outlive a refusal, or the caller would never read it.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    refuseIfOver(bytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The body is read as JSON whatever its Content-Type says, since curl and Python both say "form". */
async function readBody(request: IncomingMessage): Promise<Input> {
  const bytes = await readBytes(request);
  if (bytes.length === 0) return {};
  if (itemsIn(bytes) > limits.requestItems) throw new Refused(fail(tooManyItems, "too-large"));
  let body: unknown;
  try {
    body = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw invalid(
      error instanceof SyntaxError
        ? `The body is not valid JSON: ${error.message}.`
        : "The body is not UTF-8.",
    );
  }
  if (typeof body !== "object" || body === null || Array.isArray(body))
    throw invalid("The body must be a JSON object.");
  if (tooDeep(body, limits.designDepth + 1)) {
    const message = `A field is nested more than ${limits.designDepth} levels deep.`;
    throw new Refused(fail(message, "too-large"));
  }
  return body as Input;
}

export function requestIdOf({ headers }: IncomingMessage): string | undefined {
  const key = headers["idempotency-key"];
  if (key !== undefined && (key.length === 0 || key.length > 255))
    throw invalid("An Idempotency-Key has from 1 to 255 characters.");
  return key as string | undefined;
}

/** A query holds only text. What does not read as its field's type is left for the action to refuse. */
function typed(text: string, field: JsonSchema = {}): unknown {
  const types = [field, ...(field.anyOf ?? [])].flatMap(({ type }) => type);
  if (types.includes("boolean") && /^(true|false)$/i.test(text)) return /^t/i.test(text);
  const isNumber = types.includes("integer") || types.includes("number");
  return isNumber && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

/** The action's input, from the path and the query or the body. */
export async function readInput(
  request: IncomingMessage,
  route: Route,
  path: string,
  query: URLSearchParams,
): Promise<Input> {
  const { method, fields, inPath, given } = route;
  if (method !== "GET" && query.size > 0)
    throw invalid(`A ${method} takes its fields in a JSON body, and not in the address.`);
  const sent =
    method === "GET"
      ? Object.fromEntries([...query].map(([name, text]) => [name, typed(text, fields[name])]))
      : await readBody(request);
  // An action would ignore a misspelt field, and the script would never find out.
  const unknown = Object.keys(sent).find((name) => !Object.hasOwn(fields, name));
  if (unknown !== undefined) {
    const known = Object.keys(fields).join(", ") || "none";
    const name = unknown.slice(0, 100);
    const problem = problemAt([name], `There is no field "${name}". This route takes: ${known}.`);
    throw new Refused(refuse([problem], "invalid", ({ message }) => message));
  }
  const parts = partsOf(route, path) ?? [];
  const ids = inPath.map(([, field], index) => [field, parts[index]]);
  return { ...given, ...sent, ...Object.fromEntries(ids) };
}
