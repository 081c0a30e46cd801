import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream as WebStream } from "node:stream/web";
import { problemsIn } from "@/core/basics/outcome";
import { mostBodyBytes } from "../handler";
import type { Refused } from "./route";
import { statusOf } from "./statuses";

const always = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

function writeJson(response: ServerResponse, status: number, value: unknown, headers = {}): void {
  const body = Buffer.from(`${JSON.stringify(value)}\n`);
  const about = { "content-type": "application/json", "content-length": body.length };
  response.writeHead(status, { ...always, ...about, ...headers }).write(body);
}

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  writeJson(response, status, value);
  response.end();
}

export async function sendFile(
  response: ServerResponse,
  type: string,
  { name, body }: { name: string; body: ReadableStream },
): Promise<void> {
  const about = { "content-type": type, "content-disposition": `attachment; filename="${name}"` };
  response.writeHead(200, { ...always, ...about });
  await pipeline(Readable.fromWeb(body as WebStream), response);
}

/**
 * Many clients read nothing until they have sent everything, and would see a broken connection in
 * place of the refusal. So the rest of the body is taken and thrown away, up to a point.
 */
export function sendRefusal(
  request: IncomingMessage,
  response: ServerResponse,
  { failure, status = statusOf[failure.code], headers }: Refused,
): void {
  const challenge = status === 401 && { "www-authenticate": "Bearer" };
  const error = { code: failure.code, message: failure.error, problems: problemsIn(failure) };
  writeJson(response, status, { error }, { ...challenge, ...headers });
  if (request.complete) return void response.end();
  let discarded = 0;
  request.on("end", () => response.end());
  request.on("data", (chunk: Buffer) => {
    discarded += chunk.length;
    if (discarded > 5 * mostBodyBytes) request.destroy();
  });
  request.resume();
}
