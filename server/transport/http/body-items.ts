import type { IncomingMessage } from "node:http";
import { limits } from "@/core/basics/limits";

// Parsing millions of empty items takes seconds and a gigabyte, so they are counted first.

export const tooManyItems = `A request can hold ${limits.requestItems.toLocaleString("en")} items at most.`;

const [quote, backslash] = Buffer.from('"\\');
const beginsItem = new Uint8Array(256).map((_, byte) =>
  Number(",[{&".includes(String.fromCharCode(byte))),
);

/** About how many values some JSON, or a form's query, holds. What is inside a JSON string is not counted. */
export function itemsIn(bytes: Uint8Array, isJson = true): number {
  let [items, inString] = [0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (isJson && byte === quote) inString = !inString;
    else if (!inString) items += beginsItem[byte] as number;
    else if (byte === backslash) at++;
  }
  return items;
}

/** Resolves to the whole body and leaves it to be read again, or to nothing if the sender hangs up. */
function peek(request: IncomingMessage, length: number): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    const take = (): void => {
      const body: Buffer | null = request.read(length);
      if (!body) return;
      request.off("readable", take).unshift(body);
      resolve(body);
    };
    request.on("readable", take).once("close", () => resolve(undefined));
  });
}

const mostParts = 1_000;

/** Whether a page's request may go on to be parsed. The files in a form have limits of their own. */
export async function hasFewItems(request: IncomingMessage): Promise<boolean> {
  const { "content-length": length = 0, "content-type": type = "" } = request.headers;
  if (Number(length) <= limits.requestItems) return true;
  const body = await peek(request, Number(length));
  if (!body) return false;
  if (!/^multipart/i.test(type))
    return itemsIn(body, !/urlencoded/i.test(type)) <= limits.requestItems;
  if (body.toString("latin1").split(/content-disposition/i, mostParts + 1).length > mostParts)
    return false;
  const form = await new Response(new Uint8Array(body), { headers: { "content-type": type } })
    .formData()
    .catch(() => undefined);
  const fields = [...(form?.values() ?? [])].filter((value) => typeof value === "string");
  const items = fields.reduce((sum, field) => sum + itemsIn(Buffer.from(field)), 0);
  return Boolean(form) && items <= limits.requestItems;
}
