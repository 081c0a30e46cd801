import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Clock } from "@/server/platform/clock";
import type { Db } from "@/server/platform/database/database";
import type { KeySafe } from "@/server/platform/key-safe";
import { newId } from "@/server/platform/tokens";
import { listModelNames } from "./catalogue";
import { ChatClient } from "./chat-client";
import { chatModel } from "./chat-model";
import { failure } from "./completion";
import { testConnection } from "./connection-test";
import { completeEndpoint, type Endpoint, isPriced, noPrices, type Prices } from "./endpoint";
import type { EndpointForm, ServerForm } from "./endpoint-form";
import { fromColumns, toColumns } from "./endpoint-row";
import { storedHabits } from "./habits";
import { Meter, type Payer } from "./meter";
import { explainFailure, type Model } from "./model";
import { type Pin, programKey, sameServer } from "./pin";
import { noSuchProgram, Programs, testProgram } from "./programs";
import { isHosted, providerOf } from "./providers";
import { atPrices } from "./usage";

/** How a design asks for a model: by its connection's name, by its own, or by both. */
export interface ModelChoice {
  connection?: string;
  model?: string;
}

/** Names a model without its key. The endpoint `environment` is the one set by `OPENAI_*`. */
export interface ModelRef {
  endpoint: string;
  name: string;
}

/** A model that is called on the server, and charged at the prices, that it had when it was chosen. */
export interface PinnedRef extends ModelRef {
  pin: Pin;
}

type AnyRef = ModelRef & Partial<PinnedRef>;

export interface EndpointSummary extends Omit<Endpoint, "apiKey"> {
  id: string;
  name: string;
  hasKey: boolean;
  isDefault: boolean;
  priced: boolean;
}

interface Route {
  client: ChatClient;
  prices: Prices;
}

const fromEnvironment = "environment";
const environmentName = "From the environment";
const programEndpoint = "address";

/** Whether it names a researcher's own program, which is asked as a model is. */
export const isProgram = (ref: ModelRef | undefined): boolean => ref?.endpoint === programEndpoint;

const gone = failure({
  fault: "unreachable",
  detail: "its connection was removed or moved, or its key was saved under another secret",
});

/** The models that this installation can call. Keys go in, encrypted, and never come out. */
export class Endpoints {
  private readonly clients = new Map<string, ChatClient>();
  private readonly models = new WeakMap<Clock, WeakMap<ChatClient, Model>>();
  private readonly meter: Meter;
  readonly programs: Programs;

  constructor(
    private readonly db: Db,
    private readonly keys: KeySafe,
    private readonly environment: Endpoint | undefined,
  ) {
    this.meter = new Meter(db);
    this.programs = new Programs(db, keys);
  }

  /** The default comes first. */
  async list(): Promise<EndpointSummary[]> {
    const rows = await this.db.endpoint.findMany({ orderBy: { createdAt: "asc" } });
    const all = rows.map(({ id, name, isDefault, sealedKey, ...row }) => {
      return { ...fromColumns(row), id, name, isDefault, hasKey: sealedKey !== null };
    });
    if (this.environment) {
      const { apiKey, ...rest } = this.environment;
      const [id, name] = [fromEnvironment, environmentName];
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

  /** Of several connections that have the model, only the preferred one is taken without asking. */
  async chooseNamed(
    { connection, model }: ModelChoice,
    preferred?: string,
  ): Promise<Outcome<ModelRef>> {
    const named = (await this.list()).filter(({ name }) => !connection || name === connection);
    const fitting = named.filter((each) => !model || each.model === model);
    const found = fitting.length === 1 ? fitting[0] : fitting.find(({ id }) => id === preferred);
    if (found) return succeed({ endpoint: found.id, name: found.model });
    const names = fitting.map(({ name }) => `"${name}"`).join(" and ");
    const advice = "Choose another, or have an admin connect it.";
    const problem =
      fitting.length > 1
        ? `${names} each have the model "${model}". Choose one as the connection.`
        : !connection
          ? `The model "${model}" is not connected. ${advice}`
          : named[0]
            ? `"${connection}" now has the model "${named[0].model}", and not "${model}". ${advice}`
            : `"${connection}" is not connected. ${advice}`;
    return fail(problem, "needs-model");
  }

  async chooseProgram(name: string): Promise<Outcome<ModelRef>> {
    const known = (await this.programs.names()).includes(name);
    return known ? succeed({ endpoint: programEndpoint, name }) : noSuchProgram(name);
  }

  async save(form: EndpointForm): Promise<Outcome> {
    const { id = newId(), name, isDefault } = form;
    const namesakes = await this.db.endpoint.count({ where: { name, id: { not: id } } });
    if (namesakes > 0 || name === environmentName)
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

  /** Whether saving this would point a saved connection at another server. */
  async wouldMove(form: ServerForm): Promise<boolean> {
    return (await this.list()).some((saved) => saved.id === form.id && !sameServer(saved, form));
  }

  async remove(id: string): Promise<void> {
    await this.db.endpoint.deleteMany({ where: { id } });
  }

  /** The names of the models on a server, which need not have been saved. */
  async modelsAt(form: ServerForm): Promise<Outcome<string[]>> {
    const key = await this.keyFor(form);
    return key.ok ? listModelNames({ ...form, apiKey: key.value }) : key;
  }

  /**
   * The only way to a connected model, and it leads through the meter. The endpoint is looked up for
   * each call, so that a mended key reaches rooms that are running.
   */
  model(ref: AnyRef, clock: Clock, payer: Payer): Model {
    // A treatment's hash leaves its pin out, so the meter finds that in the study.
    const ofTreatment = payer.purpose === "turn" || payer.purpose === "group-step";
    return {
      name: ref.name,
      ask: (request) => {
        const tally = { roomId: request.roomId, ...payer, model: ref.name, endpoint: ref.endpoint };
        return this.meter.call(tally, request, clock, async (pins) => {
          const key = isProgram(ref) ? programKey(ref.name) : ref.endpoint;
          const pin = ofTreatment ? pins?.[key] : ref.pin;
          if (isProgram(ref)) return this.programs.ask(ref.name, request, clock, pin);
          const route = await this.route(ref, clock, pin);
          if (!route) return gone;
          const reply = await this.unmetered(route.client, clock).ask(request);
          return { ...reply, usage: atPrices(reply.usage, route.prices) };
        });
      },
    };
  }

  /**
   * The value says how the test went. It fails if the server refuses the given `temperature`. With
   * `afresh`, whatever the server has refused before is tried again.
   */
  async test(
    ref: AnyRef,
    clock: Clock,
    {
      temperature,
      afresh,
      studyId,
    }: { temperature?: number; afresh?: boolean; studyId?: string } = {},
  ): Promise<Outcome<string>> {
    const model = this.model(ref, clock, { purpose: "test", studyId });
    if (isProgram(ref)) return testProgram(model, clock);
    const { client } = (await this.route(ref, clock, ref.pin)) ?? {};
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
    if (saved?.apiKey && !sameServer(saved, form)) {
      return fail(
        'A saved key is never sent to a new address. Enter the key again, or tick "Remove the saved key".',
      );
    }
    const needsKey = isHosted({ ...form, provider: form.baseUrl ? undefined : form.provider });
    return needsKey && !saved?.apiKey ? fail("Enter an API key.") : succeed(saved?.apiKey);
  }

  private route(ref: ModelRef, clock: Clock, pin?: Pin): Promise<Route | undefined> {
    return clock.during(this.findRoute(ref, pin)).catch(() => undefined);
  }

  private async findRoute(ref: ModelRef, pin?: Pin): Promise<Route | undefined> {
    const found =
      ref.endpoint === fromEnvironment ? this.environment : await this.read(ref.endpoint);
    // The key now belongs to the new server, and the study's calls to the old one, so neither is called.
    if (!found || (pin && !sameServer(found, pin))) return undefined;
    // A connection's prices and context size are those of the model that it has today.
    const today = found.model === ref.name ? found : undefined;
    const { baseUrl, provider } = pin ?? found;
    const client = await this.clientFor({
      ...noPrices,
      baseUrl,
      provider,
      model: ref.name,
      apiKey: found.apiKey,
      concurrency: found.concurrency,
      contextTokens: (today ?? pin)?.contextTokens,
    });
    return { client, prices: pin ?? today ?? noPrices };
  }

  /** Studies that pay different prices share a client, and so its limit on calls at once. */
  private async clientFor(endpoint: Endpoint): Promise<ChatClient> {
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
