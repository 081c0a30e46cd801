import { z } from "zod";
import { storable } from "@/core/basics/text";
import { mostTokens } from "./endpoint";
import { providerIds } from "./providers";

const price = z.coerce.number().min(0).optional();
const line = z.string().overwrite(storable).trim();

export const webUrl = z
  .url({ protocol: /^https?$/, error: "must start with http:// or https://", abort: true })
  .max(500);

const serverUrl = webUrl
  .refine(
    (url) => !/YOUR-RESOURCE/i.test(url),
    "put your resource's name in place of YOUR-RESOURCE",
  )
  // An address is shown to every researcher, so it is no place for a secret.
  .refine((url) => !/[@?#]/.test(url), "leave out any password, and anything after a ? or #");

/** Enough to reach a server. `id` names the saved model whose key is used if none is given. */
export const serverForm = z.object({
  id: line.max(40).optional(),
  provider: z.enum(providerIds).optional(),
  baseUrl: serverUrl.optional(),
  apiKey: line
    .max(1_000)
    .regex(/^[ -~]*$/, "has a character that no key has")
    .optional(),
  removeKey: z.stringbool().optional(),
});

export const endpointForm = serverForm.extend({
  name: line.min(1).max(80),
  model: line.max(200).optional(),
  contextTokens: z.coerce.number().int().min(2_048).max(mostTokens).optional(),
  concurrency: z.coerce.number().int().min(1).max(10_000).optional(),
  inputPrice: price,
  outputPrice: price,
  cacheReadPrice: price,
  cacheWritePrice: price,
  isDefault: z.stringbool().default(false),
});

export type ServerForm = z.infer<typeof serverForm>;
export type EndpointForm = z.infer<typeof endpointForm>;
