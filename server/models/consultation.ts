import type { z } from "zod";
import type { ModelCall } from "@/core/room/turn";
import { instructionsIn } from "./instructions";
import {
  explainFailure,
  type Fault,
  faults,
  type Model,
  type ModelRequest,
  noUsage,
  type Usage,
  withWhatWasSent,
} from "./model";
import { formInstruction, isPass, readJson, strictSchema, withoutThinking } from "./reply";
import { addUsage } from "./usage";

/** One question to the model. `agent` is whose question it is, for the turn log. */
export interface Ask extends Pick<ModelRequest, "prompt" | "maxTokens"> {
  agent?: string;
}

export class ModelFailure extends Error {
  constructor(
    message: string,
    readonly fault: Fault = "invalid",
  ) {
    super(message);
  }
}

type Terms = () => Pick<ModelRequest, "deadline" | "urgent" | "signal" | "temperature" | "roomId">;

/** The model calls of one turn, with what they returned and cost. */
export class Consultation {
  readonly calls: ModelCall[] = [];
  usage: Usage = noUsage;

  constructor(
    private readonly model: Model | undefined,
    private readonly terms: Terms,
  ) {}

  readonly askText = async (ask: Ask): Promise<string | undefined> => (await this.call(ask)).answer;

  /** `narrowed` is the narrower schema that the model is shown, where that differs. */
  readonly askJson = async <T>(
    ask: Ask,
    schema: z.ZodType<T>,
    narrowed: z.ZodType = schema,
  ): Promise<T | undefined> => {
    const usable = (text: string): boolean => {
      const said = withoutThinking(text);
      return isPass(said) || readJson(said, schema) !== undefined;
    };
    const { answer, call } = await this.call(ask, { schema: strictSchema(narrowed), usable });
    if (answer === undefined) return undefined;
    const value = readJson(answer, schema);
    if (value !== undefined) return value;
    call.cause = "invalid";
    call.fault = faults.invalid;
    throw new ModelFailure(call.fault);
  };

  private async call(
    { agent, ...ask }: Ask,
    form?: Pick<ModelRequest, "schema" | "usable">,
  ): Promise<{ answer?: string; call: ModelCall }> {
    if (!this.model) throw new ModelFailure(faults["no-model"], "no-model");
    const call: ModelCall = { agent, reply: "" };
    this.calls.push(call);
    const reply = await this.model.ask({ ...ask, ...this.terms(), ...form });
    call.told = reply.sent && instructionsIn(reply.sent, formInstruction(form?.schema));
    call.version = reply.version;
    this.usage = addUsage(this.usage, reply.usage);
    call.reply = reply.text.slice(0, 20_000).toWellFormed();
    const answer = withoutThinking(reply.text);
    if (reply.fault || answer === "") {
      call.cause = reply.fault ?? "empty";
      const why = explainFailure({ ...reply, fault: call.cause });
      call.fault = withWhatWasSent(why, reply.errorBody);
      throw new ModelFailure(why, call.cause);
    }
    return { answer: isPass(answer) ? undefined : answer, call };
  }
}

/** Waits for every agent. One that fails is left out, and the turn fails only if all of them do. */
export async function fromEach<A, T>(agents: A[], ask: (agent: A) => Promise<T>): Promise<T[]> {
  const results = await Promise.allSettled(agents.map(ask));
  const answers = results.flatMap((result) =>
    result.status === "fulfilled" ? [result.value] : [],
  );
  const failure = results.find((result) => result.status === "rejected");
  if (failure && answers.length === 0) throw failure.reason;
  return answers;
}
