import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

type Reply = { status?: number; headers?: Record<string, string>; body?: unknown };

/**
 * A researcher's program on loopback. It refuses a request that `secret` did not sign, and
 * otherwise sends what `answer` gives: `{ status, headers, body }`, or nothing, to hang.
 */
export async function startProgramServer(answer: (request: unknown) => Reply | undefined) {
  const program = { answer, secret: "", requests: [] as unknown[], paths: [] as unknown[] };
  const server = createServer(async (request, response) => {
    program.paths.push(request.url);
    const payload = await text(request);
    try {
      program.requests.push(
        new Webhook(program.secret).verify(payload, request.headers as Record<string, string>),
      );
    } catch {
      return response.writeHead(401).end();
    }
    const reply = program.answer(program.requests.at(-1));
    if (!reply) return;
    const { status = 200, headers, body } = reply;
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return Object.assign(program, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/path-marker`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  });
}

export const secretIn = (sentence: string) => /whsec_\S+/.exec(sentence)?.[0] ?? "";
