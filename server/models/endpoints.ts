import { z } from "zod";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Clock } from "@/server/platform/clock";
import type { Db } from "@/server/platform/database/database";
import type { KeySafe } from "@/server/platform/key-safe";
import { newId } from "@/server/platform/tokens";
import { ChatClient } from "./chat-client";
import { chatModel } from "./chat-model";
import { completeEndpoint, type Endpoint } from "./endpoint";
import { explainFailure, type Model, noUsage } from "./model";
import { readJson, strictSchema, withoutThinking } from "./reply";

/** Names a model without its key. The endpoint `environment` is the one set by `OPENAI_*`. */
export interface ModelRef {
  endpoint: string;
  name: string;
}

export interface EndpointSummary extends Omit<Endpoint, "apiKey"> {
  id: string;
  name: string;
  hasKey: boolean;
  isDefault: boolean;
}

const fromEnvironment = "environment";

export const endpointForm = z.object({
  id: z.string().optional(),
  name: z.string().trim().min(1).max(80),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  model: z.string().trim().max(200).optional(),
  apiKey: z.string().trim().max(1_000).optional(),
  contextTokens: z.coerce.number().int().min(2_048).max(2_000_000).optional(),
  concurrency: z.coerce.number().int().min(1).max(10_000).optional(),
  inputPrice: z.coerce.number().min(0).optional(),
  outputPrice: z.coerce.number().min(0).optional(),
  isDefault: z.stringbool().default(false),
});

const probe = z.object({ ready: z.boolean() });

/** The models that this installation can call. Keys go in, encrypted, and never come out. */
export class Endpoints {
  private readonly clients = new Map<string, ChatClient>();
  private readonly models = new WeakMap<Clock, WeakMap<ChatClient, Model>>();

  constructor(
    private readonly db: Db,
    private readonly keys: KeySafe,
    private readonly environment: Endpoint | undefined,
  ) {}

  /** The default comes first. */
  async list(): Promise<EndpointSummary[]> {
    const rows = await this.db.endpoint.findMany({ orderBy: { createdAt: "asc" } });
    const all: EndpointSummary[] = rows.map(({ sealedKey, createdAt: _at, baseUrl, ...row }) => ({
      ...row,
      baseUrl: baseUrl ?? undefined,
      hasKey: sealedKey !== null,
    }));
    if (this.environment) {
      const { apiKey, ...rest } = this.environment;
      const name = "From the environment";
      all.unshift({
        ...rest,
        id: fromEnvironment,
        name,
        hasKey: Boolean(apiKey),
        isDefault: false,
      });
    }
    return all
      .sort((a, b) => Number(b.isDefault) - Number(a.isDefault))
      .map((endpoint, index) => ({ ...endpoint, isDefault: index === 0 }));
  }

  /** The given endpoint's model, or the default one. */
  async choose(id?: string | null): Promise<ModelRef | undefined> {
    const found = (await this.list()).find((endpoint) => !id || endpoint.id === id);
    return found && { endpoint: found.id, name: found.model };
  }

  async save(form: z.infer<typeof endpointForm>): Promise<Outcome> {
    const { id = newId(), name, isDefault } = form;
    const { apiKey, baseUrl = null, ...rest } = completeEndpoint(form);
    const rows = await this.db.endpoint.findMany({ where: { OR: [{ id }, { name }] } });
    if (rows.some((row) => row.id !== id))
      return fail(`A model is already named "${name}".`, "conflict");
    // A saved key is never sent to a new address: that would be a way to read it.
    const kept = rows[0]?.baseUrl === baseUrl ? rows[0].sealedKey : null;
    const sealedKey = apiKey ? this.keys.seal(apiKey) : kept;
    if (!sealedKey && !baseUrl) return fail("Enter an API key, a base URL, or both.");
    const data = { ...rest, name, baseUrl, sealedKey, isDefault };
    await this.db.$transaction([
      ...(isDefault ? [this.db.endpoint.updateMany({ data: { isDefault: false } })] : []),
      this.db.endpoint.upsert({ where: { id }, create: { id, ...data }, update: data }),
    ]);
    return succeed();
  }

  async remove(id: string): Promise<void> {
    await this.db.endpoint.deleteMany({ where: { id } });
  }

  /** Looks the endpoint up for each call, so that a mended key reaches rooms that are running. */
  model(ref: ModelRef, clock: Clock): Model {
    return {
      name: ref.name,
      ask: async (request) => {
        const client = await clock.during(this.client(ref)).catch(() => undefined);
        if (!client) {
          const detail = "its endpoint was removed, or its key was saved under another secret";
          return { text: "", usage: noUsage, fault: "unreachable", detail };
        }
        const models = this.models.get(clock) ?? new WeakMap<ChatClient, Model>();
        const model = models.get(client) ?? chatModel(client, clock);
        this.models.set(clock, models.set(client, model));
        return model.ask(request);
      },
    };
  }

  /** Makes one small structured call. The value says how it went. */
  async test(ref: ModelRef, clock: Clock): Promise<Outcome<string>> {
    const began = clock.now();
    const reply = await this.model(ref, clock).ask({
      prompt: () => ({ system: "This is a connection test.", user: 'Reply with {"ready": true}.' }),
      schema: strictSchema(probe),
      maxTokens: 50,
      deadline: began + 20_000,
      urgent: true,
    });
    if (reply.fault || !readJson(withoutThinking(reply.text), probe)) {
      return fail(`${explainFailure(reply)}.`, "model-failed");
    }
    return succeed(`${ref.name} answered in ${((clock.now() - began) / 1000).toFixed(1)} s.`);
  }

  private async client(ref: ModelRef): Promise<ChatClient | undefined> {
    const found =
      ref.endpoint === fromEnvironment ? this.environment : await this.read(ref.endpoint);
    if (!found) return undefined;
    const endpoint = { ...found, model: ref.name };
    const identity = JSON.stringify(endpoint);
    const client = this.clients.get(identity) ?? new ChatClient(endpoint);
    this.clients.set(identity, client);
    return client;
  }

  private async read(id: string): Promise<Endpoint | undefined> {
    const row = await this.db.endpoint.findUnique({ where: { id } });
    if (!row) return undefined;
    const apiKey = row.sealedKey ? this.keys.unseal(row.sealedKey) : undefined;
    return completeEndpoint({ ...row, baseUrl: row.baseUrl ?? undefined, apiKey });
  }
}
