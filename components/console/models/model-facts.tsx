import type { ReactNode } from "react";

export interface ProviderChoice {
  id: string;
  title: string;
  url: string;
  advice?: string;
}

export interface SavedModel {
  id: string;
  name: string;
  provider?: string;
  baseUrl?: string;
  model: string;
  hasKey: boolean;
  isDefault: boolean;
  contextTokens?: number;
  concurrency: number;
  priced: boolean;
  inputPrice: number;
  outputPrice: number;
  cacheReadPrice?: number;
  cacheWritePrice?: number;
}

const dollars = new Intl.NumberFormat("en", {
  style: "currency",
  currency: "USD",
  maximumFractionDigits: 4,
}).format;

interface Props {
  endpoint: SavedModel;
  providers: ProviderChoice[];
}

export function ModelFacts({ endpoint, providers }: Props): ReactNode {
  const { contextTokens, priced, inputPrice, outputPrice } = endpoint;
  const prices =
    inputPrice + outputPrice > 0
      ? `${dollars(inputPrice)} in and ${dollars(outputPrice)} out, a million tokens`
      : "Free";
  const facts = {
    Service: providers.find(({ id }) => id === endpoint.provider)?.title ?? "Another server",
    Key: endpoint.hasKey ? "Saved" : "None",
    Context: contextTokens ? `${contextTokens.toLocaleString("en")} tokens` : "Automatic",
    Prices: priced ? prices : "Not set, so its cost is not counted",
  };
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 text-sm">
      {Object.entries(facts).map(([label, value]) => (
        <div key={label} className="contents">
          <dt className="text-soft">{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
