/** A service that can be chosen by name. What it accepts is never assumed, only tried. */
export interface Provider {
  title: string;
  /** Its usual address. Where that has a part in capitals, each customer has their own. */
  url: string;
  /** Recognises the address of a hosted service. A server that people run themselves has none. */
  host?: RegExp;
  /** What someone who connects it needs to know. */
  advice?: string;
}

export const providers = {
  openai: { title: "OpenAI", url: "https://api.openai.com/v1", host: /\.openai\.com$/ },
  anthropic: {
    title: "Anthropic",
    url: "https://api.anthropic.com/v1",
    host: /^api\.anthropic\.com$/,
    advice: "Anthropic offers this interface for evaluation, so rehearse before a study.",
  },
  gemini: {
    title: "Gemini",
    url: "https://generativelanguage.googleapis.com/v1beta/openai",
    host: /^generativelanguage\.googleapis\.com$/,
  },
  mistral: { title: "Mistral", url: "https://api.mistral.ai/v1", host: /\.mistral\.ai$/ },
  openrouter: {
    title: "OpenRouter",
    url: "https://openrouter.ai/api/v1",
    host: /(^|\.)openrouter\.ai$/,
  },
  azure: {
    title: "Azure",
    url: "https://YOUR-RESOURCE.openai.azure.com/openai/v1",
    // Other names under azure.com are people's own machines, which can run any server.
    host: /\.(openai|cognitiveservices|services\.ai)\.azure\.com$/,
    advice: "Put your resource's name in the address, and your deployment's name as the model.",
  },
  ollama: {
    title: "Ollama",
    url: "http://127.0.0.1:11434/v1",
    advice: "Start Ollama with OLLAMA_CONTEXT_LENGTH=16384 or more, so that long discussions fit.",
  },
  "llama.cpp": { title: "llama.cpp", url: "http://127.0.0.1:8080/v1" },
  vllm: { title: "vLLM", url: "http://127.0.0.1:8000/v1" },
} satisfies Record<string, Provider>;

export type ProviderId = keyof typeof providers;

export const providerIds = Object.keys(providers) as ProviderId[];

/** Where a server is, and how to be let in. */
export interface Server {
  /** The provider's usual address if absent, or else OpenAI's. */
  baseUrl?: string;
  provider?: ProviderId;
  apiKey?: string;
}

/** People often paste the whole address of a call, or leave a slash at the end. */
export function urlOf({ baseUrl, provider = "openai" }: Server): string {
  return (baseUrl ?? providers[provider].url).replace(/(\/chat\/completions)?\/*$/, "");
}

/** The provider that was chosen, or else the one that the address belongs to. */
export function providerOf(server: Server): ProviderId | undefined {
  const { hostname } = new URL(urlOf(server));
  const owns = (id: ProviderId): boolean => Boolean(hostOf(id)?.test(hostname));
  return server.provider ?? providerIds.find(owns);
}

function hostOf(id: ProviderId | undefined): RegExp | undefined {
  return id && (providers[id] as Provider).host;
}

export function isHosted(server: Server): boolean {
  return hostOf(providerOf(server)) !== undefined;
}

export function isOpenAi(server: Server): boolean {
  const provider = providerOf(server);
  return provider === "openai" || provider === "azure";
}

/** Anthropic's models take a temperature above 1 as 1 and say nothing, so trying cannot find this out. */
export function highestTemperature(server: Server & { model: string }): number {
  return providerOf(server) === "anthropic" || /claude/i.test(server.model) ? 1 : Infinity;
}

/** The address with the ending that it seems to lack, such as `/v1`. */
export function fullUrlOf(server: Server): string {
  const url = urlOf(server);
  const ending = new URL(providers[providerOf(server) ?? "openai"].url).pathname;
  const { origin, pathname } = new URL(url);
  if (ending.startsWith(pathname)) return origin + ending;
  return /\/v\d/.test(pathname) ? url : `${url}/v1`;
}
