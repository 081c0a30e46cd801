import { Webhook } from "standardwebhooks";
import type { Clock } from "@/server/platform/clock";
import { newId } from "@/server/platform/tokens";
import { failure } from "./completion";
import { byDeadline, onTheClock } from "./deadline";
import { type Answer, exchange } from "./exchange";
import { type ModelRequest, noUsage, type Reply } from "./model";
import { programReply } from "./program-protocol";
import { parseJson } from "./reply";

export interface Program {
  url: string;
  secret: string;
}

const mostReplyBytes = 64_000;

function refusal(status: number): Reply {
  const redirect = status < 400 ? ", a redirect, which is never followed" : "";
  const detail = `the program answered with status ${status}${redirect}`;
  return failure({ fault: status >= 500 ? "server" : "rejected", detail });
}

/** Only the reply's own fields are kept. An error page may name the URL, and turns are exported. */
function readReply({ status, body }: Answer): Reply {
  if (status >= 300) return refusal(status);
  const given = status === 204 ? { text: null } : parseJson(body);
  const { data } = programReply.safeParse(given);
  return data
    ? { text: JSON.stringify(data), usage: noUsage }
    : failure({ fault: "invalid", detail: 'JSON with "text", which is a string or null' });
}

async function send({ url, secret }: Program, body: string, signal: AbortSignal): Promise<Reply> {
  // The receiver checks this time against its own, so it is the real one even in a rehearsal.
  const [id, sentAt] = [`msg_${newId()}`, new Date()];
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, sentAt, body),
  };
  const answer = await exchange(
    { kind: "program", url, headers, body, mostBytes: mostReplyBytes },
    signal,
  );
  return "fault" in answer ? failure(answer) : readReply(answer);
}

/** Asks a program as one would a model. The request's prompt is the room, as JSON. */
export function askProgram(program: Program, request: ModelRequest, clock: Clock): Promise<Reply> {
  const room = JSON.parse(request.prompt(Infinity).user);
  const body = JSON.stringify({ discussion: request.roomId ?? null, ...room });
  return byDeadline(request, clock, (signal) =>
    onTheClock(request, clock, signal, (bounded) => send(program, body, bounded)),
  );
}
