import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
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

const listening = new Set<Server>();

function close(server: Server): void {
  listening.delete(server);
  server.closeAllConnections();
  server.close();
}

export function closeModelServers(): void {
  for (const server of listening) close(server);
}

/**
 * A Chat Completions server on loopback. `answer` gives `{ status, headers, body }` for each call.
 * `page` does the same for a GET, which is not counted among the requests.
 */
export async function startModelServer(
  answer: (sent: Sent, count: number, response: ServerResponse) => Answer | Promise<Answer>,
  page: (request: IncomingMessage) => Answer | undefined = () => undefined,
) {
  const requests: object[] = [];
  const respond = async (request: IncomingMessage, response: ServerResponse): Promise<Answer> => {
    if (request.method === "GET") return page(request) ?? { status: 404, body: "Not found" };
    const sent = (await json(request)) as Sent;
    requests.push({ ...sent, authorization: request.headers.authorization });
    return answer(sent, requests.length, response);
  };
  const server = createServer(async (request, response) => {
    const { status = 200, headers, body } = await respond(request, response);
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  listening.add(server);
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    close: () => close(server),
  };
}

/** Serves one of the stand-ins in `replies.ts` over HTTP. */
export function serveReplies(
  reply: (asked: { system: string; user: string; schema?: object }) => unknown,
) {
  const listing = { body: { data: [{ id: "stand-in" }] } };
  return startModelServer(
    async ({ messages: [system, user], response_format }) => {
      const schema = response_format?.json_schema?.schema;
      return {
        body: completion(await reply({ system: system.content, user: user.content, schema })),
      };
    },
    ({ url }) => (url === "/v1/models" ? listing : undefined),
  );
}
