"use server";

import { redirect } from "next/navigation";
import { withUpload } from "@/app/uploads";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { services } from "@/server/bridge";
import { logged, openStudy } from "./study";

export async function saveDesign(id: string, design: unknown): Promise<Outcome> {
  return logged(id, "edit", "Changed the design", () => services().studies.update(id, design));
}

export async function checkStudy(id: string): Promise<Outcome<string>> {
  const { problems, notes, expectedCostUsd } = await services().studies.preflight(
    (await openStudy(id, "edit")).study,
  );
  const cost = `Expected model cost if every place is filled: about $${expectedCostUsd.toFixed(2)}.`;
  return problems.length > 0
    ? fail(problems.join("\n"))
    : succeed(["Ready to launch.", cost, ...notes].join("\n"));
}

export async function launchStudy(id: string): Promise<Outcome> {
  return logged(id, "edit", "Launched the study", (study) => services().studies.launch(study));
}

export async function setStudyOpen(id: string, open: boolean): Promise<Outcome> {
  return logged(id, "edit", open ? "Reopened the study" : "Closed the study", () =>
    services()
      .studies.setOpen(id, open)
      .then(() => succeed()),
  );
}

export async function cloneStudy(id: string): Promise<Outcome<unknown>> {
  const { study, account } = await openStudy(id, "edit");
  const created = await services().studies.create(account.id, { design: study.design });
  return created.ok ? redirect(`/console/studies/${created.value}/design`) : created;
}

export async function rehearseStudy(
  id: string,
  form: Record<string, string>,
): Promise<Outcome<unknown>> {
  const { study, account } = await openStudy(id, "edit");
  const started = await services().rehearsals.start(study.design, form, account.id);
  return started.ok ? redirect(`/console/studies/${started.value}/monitor`) : started;
}

export async function shareStudy(
  id: string,
  { email, access }: Record<string, string>,
): Promise<Outcome> {
  const level = access === "edit" || access === "view" ? access : "none";
  const what = level === "none" ? `Stopped sharing with ${email}` : `Let ${email} ${level}`;
  return logged(id, "own", what, () => services().studies.share(id, String(email), level));
}

export async function addSeats(
  id: string,
  source: Record<string, string> | File,
): Promise<Outcome<string>> {
  return logged(id, "edit", "Added lab seats", async () => {
    const { identities } = services();
    const added = await (source instanceof File
      ? withUpload(source, (bytes) => identities.addSeats(id, bytes))
      : identities.addSeats(id, Number(source.count)));
    return added.ok ? succeed(`Seats added: ${added.value}.`) : added;
  });
}

export async function deleteStudy(id: string): Promise<Outcome> {
  await openStudy(id, "own");
  await services().studies.remove(id);
  redirect("/console/studies");
}
