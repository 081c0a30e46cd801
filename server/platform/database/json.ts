import type { Prisma } from "./generated/client";

/** Prisma's JSON type does not accept interfaces, although their values are plain JSON. */
export function json(value: unknown): Prisma.InputJsonValue {
  return value as Prisma.InputJsonValue;
}
