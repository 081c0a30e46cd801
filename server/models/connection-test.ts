import { z } from "zod";
import { fail, type Outcome, problemAt, succeed } from "@/core/basics/outcome";
import type { Clock } from "@/server/platform/clock";
import type { ChatClient } from "./chat-client";
import { explainFailure, type Model, type Reply, withWhatWasSent } from "./model";
import { Negotiation } from "./negotiation";
import { fullUrlOf, highestTemperature } from "./providers";
import { readJson, strictSchema, withoutThinking } from "./reply";

const ready = z.object({ ready: z.boolean() });

/** One call for each option that could be suspected, and the first. */
const mostCalls = 10;

function failed(reply: Reply): Outcome<string> {
  const sent = reply.errorBody ?? reply.text.slice(0, 500);
  return fail(withWhatWasSent(`${explainFailure(reply)}.`, sent), "model-failed");
}

const wrongTemperature = (why: string): Outcome<string> => ({
  ...fail(why, "model-failed"),
  problems: [problemAt(["temperature"], why)],
});

/** The findings that bear on how a facilitator behaves, in words for whoever runs the test. */
function findings({ context, habits, endpoint }: ChatClient): string[] {
  const tokens = context.tokens.toLocaleString("en");
  const refuses = (option: string): boolean => option in habits.refused;
  const notes: [applies: unknown, note: string][] = [
    [context.known, `Its context holds ${tokens} tokens.`],
    [!context.known, `Its server does not give a context size, so ${tokens} tokens are assumed.`],
    [refuses("address-as-given"), `It was found at ${fullUrlOf(endpoint)}.`],
    [habits.thinkingTokens, "It may think before it answers, which takes time and tokens."],
    [refuses("json-schema"), "It cannot be held to a form of reply, so more turns may fail."],
    [refuses("system-role"), "It takes no system message, so instructions go with the transcript."],
  ];
  return notes.filter(([applies]) => applies).map(([, note]) => note);
}

/** Makes small structured calls until it is clear what the server accepts, and says how they went. */
export async function testConnection(
  model: Model,
  client: ChatClient,
  clock: Clock,
  temperature?: number,
): Promise<Outcome<string>> {
  const highest = highestTemperature(client.endpoint);
  if (temperature !== undefined && temperature > highest)
    return wrongTemperature(`${model.name} runs any temperature above ${highest} as ${highest}.`);
  const probe = { schema: strictSchema(ready), maxTokens: 50, temperature };
  const prompt = { system: "This is a connection test.", user: 'Reply with {"ready": true}.' };
  let seconds = 0;
  for (let calls = 0; calls < mostCalls; calls++) {
    const began = clock.now();
    const deadline = began + 20_000;
    const reply = await model.ask({ ...probe, prompt: () => prompt, deadline, urgent: true });
    if (reply.fault || !readJson(withoutThinking(reply.text), ready)) return failed(reply);
    seconds = (clock.now() - began) / 1000;
    if (!new Negotiation(client.endpoint, client.habits, probe).retried) break;
  }
  if (client.habits.refused[`temperature ${temperature}`]) {
    return wrongTemperature(`${model.name} does not accept a temperature of ${temperature}.`);
  }
  await clock.during(client.context.ask());
  const answered = `${model.name} answered in ${seconds.toFixed(1)} s.`;
  return succeed([answered, ...findings(client)].join(" "));
}
