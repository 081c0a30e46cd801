import { createHash } from "node:crypto";
import { customAlphabet } from "nanoid";

/** No look-alike characters, and nothing that a shell or a spreadsheet would read as syntax. */
const generate = customAlphabet("23456789abcdefghjkmnpqrstuvwxyz");

export const newId = (): string => generate(14);
export const newToken = (): string => generate(32);

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** A hash that does not depend on the order of keys, which Postgres does not keep. */
export function fingerprint(value: unknown): string {
  const sorted = (_key: string, item: unknown): unknown =>
    item && typeof item === "object" && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item;
  return sha256(JSON.stringify(value, sorted));
}
