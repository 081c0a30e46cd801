import { type ActionName, actions, performer } from "@/server/actions";
import { startProlific } from "../../tests/support/prolific-server";
import type { Settings } from "../../tests/support/server";
import { asIfReal } from "../designs";
import type { Run, Timing } from "../run";
import { rehearsed, withServices } from "../site";
import { accounts, programs, slack } from "./administration";
import { comparing } from "./comparing";
import { erasing, paying, publishing, reading, reporting } from "./finished";
import { designing, facilitators, lab, rehearsing, singleDiscussion } from "./preparing";
import { hostingAClass, takingPart } from "./running";
import { Stage } from "./stage";
import { withAModel } from "./with-a-model";

/** Calls every action in a study of this size, and resolves to what each took. */
export async function playEveryAction(
  database: Settings,
  people: number,
  through = performer,
): Promise<Map<ActionName, Timing>> {
  const prolific = await startProlific();
  const settings = { ...database, PROLIFIC_API_URL: prolific.url };
  const study = await rehearsed(settings, people);
  return withServices(settings, async (services, ownerId) => {
    const { db } = services;
    await asIfReal(services, study);
    const room = await db.room.findFirstOrThrow({
      where: { studyId: study },
      orderBy: { id: "asc" },
    });
    const person = await db.participant.findFirstOrThrow({ where: { groupId: room.groupId } });
    const finished = { study, discussion: room.id, participant: person.id };
    const stage = await Stage.open(services, through(services), ownerId, people);
    for (const scene of [
      ...[accounts, programs, slack, designing, rehearsing, lab, facilitators, singleDiscussion],
      ...[takingPart, hostingAClass, reading, reporting, withAModel, comparing, publishing],
    ])
      await scene(stage, finished);
    await paying(stage, finished, prolific);
    await erasing(stage, finished);
    return stage.timings;
  }).finally(prolific.close);
}

/** Times every action at the usual size and at ten times it, on the embedded database, where the one connection is shared. */
export async function everyAction(run: Run): Promise<void> {
  const people = run.quick ? 9 : 60;
  const usual = await playEveryAction(await run.database("embedded"), people);
  const large = await playEveryAction(await run.database("embedded"), 10 * people);
  for (const [name, { ms, heldMs }] of large) {
    if (heldMs > 100)
      run.report(`Action ${name}, a live room's longest wait`, heldMs, "ms", { most: 100 });
    if (ms < 100) continue;
    run.report(`Action ${name}, ${10 * people} people`, ms, "ms");
    run.report(
      `Action ${name}, against a tenth as many`,
      ms / (usual.get(name)?.ms ?? Number.NaN),
      "×",
      { most: 12 },
    );
  }
  const [worst, { heldMs }] = [...large].reduce((a, b) => (b[1].heldMs > a[1].heldMs ? b : a));
  run.report(`Longest wait of a live room during any action (${worst})`, heldMs, "ms", {
    most: 100,
  });
  const names = Object.keys(actions) as ActionName[];
  run.report("Actions timed", large.size, "actions", { least: names.length });
  const missed = names.filter((name) => !large.has(name));
  if (missed.length > 0) console.log(`Not timed: ${missed.join(", ")}`);
}
