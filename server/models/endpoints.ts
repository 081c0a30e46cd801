import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Clock } from "@/server/platform/clock";
import type { Db } from "@/server/platform/database/database";
import type { KeySafe } from "@/server/platform/key-safe";
import { newId } from "@/server/platform/tokens";
import { Addresses, noSuchAddress, testAddress } from "./addresses";
import { listModelNames } from "./catalogue";
import { ChatClient } from "./chat-client";
import { chatModel } from "./chat-model";
import { failure } from "./completion";
import { testConnection } from "./connection-test";
import { completeEndpoint, type Endpoint, isPriced } from "./endpoint";
import type { EndpointForm, ServerForm } from "./endpoint-form";
import { fromColumns, toColumns } from "./endpoint-row";
import { storedHabits } from "./habits";
import { Meter, type Payer } from "./meter";
import { explainFailure, type Model } from "./model";
import { fullAddressOf, isHosted, providerOf } from "./providers";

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
  priced: boolean;
}

const fromEnvironment = "environment";
const atAnAddress = "address";

/** Whether it names a researcher's own program, which is asked as a model is. */
export const isAddress = (ref: ModelRef | undefined): boolean => ref?.endpoint === atAnAddress;

const gone = failure({
  fault: "unreachable",
  detail: "its endpoint was removed, or its key was saved under another secret",
});

/** The models that this installation can call. Keys go in, encrypted, and never come out. */
export class Endpoints {
  private readonly clients = new Map<string, ChatClient>();
  private readonly models = new WeakMap<Clock, WeakMap<ChatClient, Model>>();
  private readonly meter: Meter;
  readonly addresses: Addresses;

  constructor(
    private readonly db: Db,
    private readonly keys: KeySafe,
    private readonly environment: Endpoint | undefined,
  ) {
    this.meter = new Meter(db);
    this.addresses = new Addresses(db, keys);
  }

  /** The default comes first. */
  async list(): Promise<EndpointSummary[]> {
    const rows = await this.db.endpoint.findMany({ orderBy: { createdAt: "asc" } });
    const all = rows.map(({ id, name, isDefault, sealedKey, ...row }) => {
      return { ...fromColumns(row), id, name, isDefault, hasKey: sealedKey !== null };
    });
    if (this.environment) {
      const { apiKey, ...rest } = this.environment;
      const [id, name] = [fromEnvironment, "From the environment"];
      all.unshift({ ...rest, id, name, isDefault: false, hasKey: Boolean(apiKey) });
    }
    return all
      .sort((a, b) => Number(b.isDefault) - Number(a.isDefault))
      .map((endpoint, index) => ({
        ...endpoint,
        provider: providerOf(endpoint),
        priced: isPriced(endpoint),
        isDefault: index === 0,
      }));
  }

  /** The given endpoint's model, or the default one. */
  async choose(id?: string | null): Promise<ModelRef | undefined> {
    const found = (await this.list()).find((endpoint) => !id || endpoint.id === id);
    return found && { endpoint: found.id, name: found.model };
  }

  /** A model by the name that its server knows. Of several, the preferred endpoint's, or else the first. */
  async chooseNamed(name: string, preferred?: string): Promise<Outcome<ModelRef>> {
    const all = (await this.list()).filter(({ model }) => model === name);
    const found = all.find(({ id }) => id === preferred) ?? all[0];
    return found
      ? succeed({ endpoint: found.id, name })
      : fail(
          `The model "${name}" is not connected. Choose another, or have an admin connect it.`,
          "needs-model",
        );
  }

  async chooseAddress(name: string): Promise<Outcome<ModelRef>> {
    const known = (await this.addresses.names()).includes(name);
    return known ? succeed({ endpoint: atAnAddress, name }) : noSuchAddress(name);
  }

  async save(form: EndpointForm): Promise<Outcome> {
    const { id = newId(), name, isDefault } = form;
    if (await this.db.endpoint.count({ where: { name, id: { not: id } } }))
      return fail(`A model is already named "${name}".`, "conflict");
    const key = await this.keyFor(form);
    if (!key.ok) return key;
    if (!form.model && (providerOf(form) ?? "openai") !== "openai")
      return fail("Enter the model's name, or list the server's models and choose one.");
    if ((form.inputPrice === undefined) !== (form.outputPrice === undefined))
      return fail("Enter both the input price and the output price, or neither.");
    const sealedKey = key.value ? this.keys.seal(key.value) : null;
    const data = { ...toColumns(completeEndpoint(form)), name, sealedKey, isDefault };
    await this.db.$transaction([
      ...(isDefault ? [this.db.endpoint.updateMany({ data: { isDefault: false } })] : []),
      this.db.endpoint.upsert({ where: { id }, create: { id, ...data }, update: data }),
    ]);
    return succeed();
  }

  async remove(id: string): Promise<void> {
    await this.db.endpoint.deleteMany({ where: { id } });
  }

  /** The names of the models on a server, which need not have been saved. */
  async offeredBy(form: ServerForm): Promise<Outcome<string[]>> {
    const key = await this.keyFor(form);
    return key.ok ? listModelNames({ ...form, apiKey: key.value }) : key;
  }

  /**
   * The only way to a connected model, and it leads through the meter. The endpoint is looked up for
   * each call, so that a mended key reaches rooms that are running.
   */
  model(ref: ModelRef, clock: Clock, payer: Payer): Model {
    return {
      name: ref.name,
      ask: async (request) => {
        const client = isAddress(ref) ? undefined : await this.client(ref, clock);
        const priced = !client || isPriced(client.endpoint);
        const tally = { roomId: request.roomId, ...payer, model: ref.name, priced };
        return this.meter.call(tally, request, clock, async () => {
          if (isAddress(ref)) return this.addresses.ask(ref.name, request, clock);
          return client ? this.unmetered(client, clock).ask(request) : gone;
        });
      },
    };
  }

  /**
   * The value says how the test went. It fails if the server refuses the given `temperature`. With
   * `afresh`, whatever the server has refused before is tried again.
   */
  async test(
    ref: ModelRef,
    clock: Clock,
    {
      temperature,
      afresh,
      studyId,
    }: { temperature?: number; afresh?: boolean; studyId?: string } = {},
  ): Promise<Outcome<string>> {
    const model = this.model(ref, clock, { purpose: "test", studyId });
    if (isAddress(ref)) return testAddress(model, clock);
    const client = await this.client(ref, clock);
    if (!client) return fail(`${explainFailure(gone)}.`, "model-failed");
    if (afresh) await clock.during(client.habits.doubt());
    return testConnection(model, client, clock, temperature);
  }

  /** There is one for each client and clock, because it remembers how long the server said to wait. */
  private unmetered(client: ChatClient, clock: Clock): Model {
    const models = this.models.get(clock) ?? new WeakMap<ChatClient, Model>();
    const model = models.get(client) ?? chatModel(client, clock);
    this.models.set(clock, models.set(client, model));
    return model;
  }

  /** The key in the form, or else the saved one. */
  private async keyFor(form: ServerForm): Promise<Outcome<string | undefined>> {
    if (form.apiKey) return succeed(form.apiKey);
    const saved =
      form.id && !form.removeKey ? await this.read(form.id).catch(() => null) : undefined;
    if (saved === null) return fail("The saved key can no longer be read. Enter it again.");
    // A saved key is never sent to a new address: that would be a way to read it.
    if (saved?.apiKey && fullAddressOf(saved) !== fullAddressOf(form)) {
      return fail(
        'A saved key is never sent to a new address. Enter the key again, or tick "Remove the saved key".',
      );
    }
    const needsKey = isHosted({ ...form, provider: form.baseUrl ? undefined : form.provider });
    return needsKey && !saved?.apiKey ? fail("Enter an API key.") : succeed(saved?.apiKey);
  }

  private client(ref: ModelRef, clock: Clock): Promise<ChatClient | undefined> {
    return clock.during(this.openClient(ref)).catch(() => undefined);
  }

  private async openClient(ref: ModelRef): Promise<ChatClient | undefined> {
    const found =
      ref.endpoint === fromEnvironment ? this.environment : await this.read(ref.endpoint);
    if (!found) return undefined;
    const endpoint = { ...found, model: ref.name };
    const identity = JSON.stringify(endpoint);
    const habits = this.clients.has(identity) ? undefined : await storedHabits(this.db, endpoint);
    // Another call may have made the client while this one was reading.
    const client = this.clients.get(identity) ?? new ChatClient(endpoint, habits);
    this.clients.set(identity, client);
    return client;
  }

  private async read(id: string): Promise<Endpoint | undefined> {
    const row = await this.db.endpoint.findUnique({ where: { id } });
    if (!row) return undefined;
    const apiKey = row.sealedKey ? this.keys.unseal(row.sealedKey) : undefined;
    return { ...fromColumns(row), apiKey };
  }
}
