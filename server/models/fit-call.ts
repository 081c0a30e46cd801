import type { Call } from "./chat-request";
import type { ContextSize } from "./context-size";
import { mostTokens } from "./endpoint";
import type { Habits } from "./habits";
import type { ModelRequest, Prompt } from "./model";
import { formInstruction, parseJson } from "./reply";

/** On the safe side for English. Denser scripts are caught by the retry on overflow. */
const charsPerToken = 3;

export function charsIn({ system, user }: Prompt): number {
  return system.length + user.length;
}

/** How much of a context the call can fill, with its reply. */
export function tokensIn({ prompt, maxTokens, thinkingTokens }: Call): number {
  return charsIn(prompt) / charsPerToken + maxTokens + thinkingTokens;
}

/**
 * The form can differ from call to call, so it goes last, where it does not spoil a server's cache.
 * A message that is all JSON is data, though, in which a model is told to follow no instruction.
 */
function withForm({ system, user }: Prompt, form: string): Prompt {
  const isData = parseJson(user) !== undefined;
  return isData ? { system: system + form, user } : { system, user: user + form };
}

/** Shares the context between the prompt, the model's thinking and its reply. */
export function fitCall(
  { context, habits }: { context: ContextSize; habits: Habits },
  request: ModelRequest,
  mostChars = Infinity,
): Call {
  const { schema, temperature, maxTokens } = request;
  const form = formInstruction(schema);
  const forThinking = Math.min(habits.thinkingTokens, context.tokens / 4);
  const budget = Math.min((context.tokens - maxTokens - forThinking) * charsPerToken, mostChars);
  const bare = request.prompt(budget - form.length);
  const prompt = withForm(bare, form);
  // vLLM refuses a request whose prompt and cap together are larger than the context.
  const spare = (context.known ?? Infinity) - maxTokens - charsIn(prompt) / charsPerToken;
  const thinkingTokens = Math.max(0, Math.floor(Math.min(habits.thinkingTokens, spare)));
  return { prompt, bare, schema, temperature, maxTokens, thinkingTokens };
}

/** Whether the call needs more than this many tokens, or had to leave out posts so as not to. */
export function outgrows(tokens: number, call: Call, request: ModelRequest): boolean {
  if (tokensIn(call) > tokens) return true;
  const whole = request.prompt(mostTokens * charsPerToken);
  return charsIn(call.prompt) < charsIn(whole) + formInstruction(request.schema).length;
}
