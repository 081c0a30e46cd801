import { shuffled } from "@/core/basics/random";
import { comparable } from "@/core/basics/text";
import { byClock, type Setup } from "@/core/room/events";
import { version } from "@/package.json";
import type { Tx } from "@/server/platform/database/database";
import type { Prisma } from "@/server/platform/database/generated/client";
import { json } from "@/server/platform/database/json";
import { languageOf } from "@/server/platform/language";
import { seeded } from "@/server/platform/random";
import { toRow } from "./room-log";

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
  const row = toRow({ type: "created", setup, seq: 1, at, by: byClock });
  await tx.room.createMany({
    data: { ...columns, version, question: setup.question, createdAt: new Date(at) },
  });
  await tx.roomEvent.createMany({ data: { ...row, roomId: columns.id, data: json(row.data) } });
}
