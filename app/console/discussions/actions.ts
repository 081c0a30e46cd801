"use server";

import { redirect } from "next/navigation";
import { requireAccount, requireRoom } from "@/app/access";
import { fail, type Outcome } from "@/core/basics/outcome";
import type { TurnView } from "@/core/room/turn";
import { services } from "@/server/bridge";

export async function createDiscussion(form: object): Promise<Outcome<unknown>> {
  const created = await services().discussions.create(await requireAccount(), form);
  return created.ok ? redirect(`/console/discussions/${created.value}`) : created;
}

export async function tryItYourself(): Promise<Outcome<unknown>> {
  const created = await services().trial.open(await requireAccount());
  return created.ok ? redirect(`/room/${created.value}`) : created;
}

export async function takePart(roomId: string): Promise<Outcome> {
  const host = await requireRoom(roomId, "own");
  const { discussions, rooms } = services();
  const room = (await discussions.detail(roomId)).invite ? await rooms.open(roomId) : undefined;
  const receipt = room && (await discussions.join(room, { host }));
  return receipt?.ok ? redirect(`/room/${roomId}`) : fail("This room takes no more people.");
}

export async function deleteDiscussion(roomId: string): Promise<Outcome> {
  await requireRoom(roomId, "own");
  await services().discussions.remove(roomId);
  redirect("/console");
}

export async function turnsAfter(roomId: string, number: number): Promise<TurnView[]> {
  await requireRoom(roomId, "view");
  return services().discussions.turns(roomId, Number(number) | 0);
}
