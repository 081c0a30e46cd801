import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export function completion(content: unknown, choice = {}) {
  const text = typeof content === "string" || content === null ? content : JSON.stringify(content);
  return {
    choices: [
      { index: 0, finish_reason: "stop", message: { role: "assistant", content: text }, ...choice },
    ],
    usage: { prompt_tokens: 1_000, completion_tokens: 100 },
  };
}

interface Sent {
  messages: [{ content: string }, { content: string }];
  response_format?: { json_schema?: { schema: object } };
}
type Answer = { status?: number; headers?: object; body?: unknown };

/** A Chat Completions server on loopback. `answer` gives `{ status, headers, body }` for each request. */
export async function startModelServer(
  answer: (sent: Sent, count: number, response: ServerResponse) => Answer | Promise<Answer>,
) {
  const requests: object[] = [];
  const server = createServer(async (request, response) => {
    const sent = (await json(request)) as Sent;
    requests.push({ ...sent, authorization: request.headers.authorization });
    const { status = 200, headers, body } = await answer(sent, requests.length, response);
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Serves one of the stand-ins in `replies.ts` over HTTP. */
export function serveReplies(
  reply: (asked: { system: string; user: string; schema?: object }) => unknown,
) {
  return startModelServer(async ({ messages: [system, user], response_format }) => {
    const schema = response_format?.json_schema?.schema;
    return {
      body: completion(await reply({ system: system.content, user: user.content, schema })),
    };
  });
}
