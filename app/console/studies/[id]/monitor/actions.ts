"use server";

import { isId } from "@/app/access";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { services } from "@/server/bridge";
import { logged } from "../study";

const nobody = fail("This study has no such participant.");

export async function removeParticipant(id: string, participant: string): Promise<Outcome> {
  return logged(id, "edit", `Removed participant ${participant}`, async (_, account) =>
    isId(participant) && (await services().monitor.remove(id, participant, account.id))
      ? succeed()
      : nobody,
  );
}

export async function withdrawParticipant(id: string, participant: string): Promise<Outcome> {
  return logged(id, "edit", `Erased participant ${participant}`, async () => {
    const { monitor, withdrawals } = services();
    if (!isId(participant) || !(await monitor.has(id, participant))) return nobody;
    await withdrawals.withdraw(participant);
    return succeed();
  });
}

export async function answerRequest(id: string, key: string, approved: boolean): Promise<Outcome> {
  const what = `${approved ? "Approved" : "Refused"} another browser's request for access`;
  return logged(id, "edit", what, () =>
    services()
      .monitor.answerRequest(id, String(key), approved === true)
      .then(() => succeed()),
  );
}

export async function closeCall(id: string, callId: string): Promise<Outcome> {
  return logged(id, "edit", "Dealt with a call", () =>
    services()
      .monitor.closeCall(id, String(callId))
      .then(() => succeed()),
  );
}
