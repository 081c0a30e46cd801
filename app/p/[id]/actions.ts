"use server";

import { refresh } from "next/cache";
import { notFound } from "next/navigation";
import { isParticipant } from "@/app/access";
import { type Outcome, succeed } from "@/core/basics/outcome";
import { services } from "@/server/bridge";

async function requireParticipant(id: string): Promise<void> {
  if (!(await isParticipant(id))) notFound();
}

export async function saveAnswers(id: string, step: number, answers: object): Promise<Outcome> {
  await requireParticipant(id);
  await services().conductor.journey.save(id, step, answers);
  return succeed();
}

export async function submitStep(id: string, step: number, input: unknown): Promise<Outcome> {
  await requireParticipant(id);
  const outcome = await services().conductor.journey.submit(id, step, input);
  refresh();
  return outcome;
}

export async function confirmPresence(id: string): Promise<Outcome> {
  await requireParticipant(id);
  await services().conductor.lobby.confirm(id);
  refresh();
  return succeed();
}

export async function callResearcher(id: string, text: string, postSeq?: number): Promise<Outcome> {
  await requireParticipant(id);
  await services().conductor.journey.call(id, String(text), postSeq);
  return succeed();
}

export async function withdraw(id: string): Promise<Outcome> {
  await requireParticipant(id);
  await services().withdrawals.withdraw(id);
  refresh();
  return succeed();
}
