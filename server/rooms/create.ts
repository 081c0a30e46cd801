import { shuffled } from "@/core/basics/random";
import { comparable } from "@/core/basics/text";
import type { Setup } from "@/core/room/events";
import { openingEvents } from "@/core/room/opening";
import { version } from "@/package.json";
import type { Tx } from "@/server/platform/database/database";
import type { Prisma } from "@/server/platform/database/generated/client";
import { json } from "@/server/platform/database/json";
import { languageOf } from "@/server/platform/language";
import { seeded } from "@/server/platform/random";
import { toRow } from "./stored-events";

/** The pseudonyms that a room hands out, in order. An agent's name is never among them. */
export function pseudonyms(
  { language, agents }: Pick<Setup, "language" | "agents">,
  seed: string,
): string[] {
  const reserved = new Set(
    agents.flatMap(({ name, aliases = [] }) => [name, ...aliases]).map(comparable),
  );
  const free = languageOf(language).catalogue.pseudonyms.filter(
    (name) => !reserved.has(comparable(name)),
  );
  return shuffled(free, seeded(seed));
}

type Columns = Omit<Prisma.RoomCreateManyInput, "question" | "head" | "createdAt">;

/** Stores a room and the beginning of its log. */
export async function createRoom(
  tx: Tx,
  columns: Columns,
  setup: Setup,
  at: number,
): Promise<void> {
  const rows = openingEvents(setup, at).map(toRow);
  await tx.room.createMany({
    data: {
      ...columns,
      version,
      head: rows.length,
      question: setup.question,
      createdAt: new Date(at),
    },
  });
  await tx.roomEvent.createMany({
    data: rows.map((row) => ({ ...row, roomId: columns.id, data: json(row.data) })),
  });
}
