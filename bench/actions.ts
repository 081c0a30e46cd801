import { setTimeout as sleep } from "node:timers/promises";
import { encode } from "next-auth/jwt";
import { byClock, byStaff } from "@/core/room/events";
import { type ActionName, actions, performer } from "@/server/actions";
import type { Services } from "@/server/actions/services";
import { discussionForm } from "@/server/discussions/discussions";
import { readSecret } from "@/server/platform/data-folder";
import { orStop } from "@/server/platform/fault";
import { type Run, seconds } from "./run";
import { command, host, withServices } from "./site";

/** What some actions need besides the study's ids. They run last and in this order, since they change the study. */
const inputs: Partial<Record<ActionName, object>> = {
  downloadTable: { table: "posts" },
  downloadDesign: { format: "yaml" },
  setMask: { text: "bowling", masked: true },
  amendStudy: { field: "recruit.places", value: 9_000, reason: "More" },
  shareReport: { shared: true },
  adjustBonus: { outsideId: "person1", amount: 1 },
  makeBatch: {},
  downloadBatch: { batch: 1 },
  markBatchPaid: { batch: 1 },
  removeParticipant: {},
  withdrawParticipant: {},
  deleteStudy: {},
};
/** These would end the session, or leave work running behind the next action. */
const skipped: ActionName[] = ["signOut", "tryItYourself"];

interface Timing {
  ms: number;
  /** The longest that a post in a live room waited meanwhile. */
  heldMs: number;
}

/** Makes a rehearsal look like a study on Prolific in which everyone is owed something. */
async function asIfReal({ database: { pool } }: Services, study: string): Promise<void> {
  await pool.query(
    `UPDATE studies SET simulated = false, "designHash" = 'real' || id,
       design = jsonb_set(design - 'replaced', '{recruit,source}', '"prolific"') WHERE id = $1`,
    [study],
  );
  await pool.query(
    `INSERT INTO identities (id, "studyId", "participantId", "outsideId")
     SELECT id, "studyId", id, 'person' || row_number() OVER () FROM participants WHERE "studyId" = $1`,
    [study],
  );
  await pool.query(
    `INSERT INTO ledger (id, "studyId", "participantId", reason, cents)
     SELECT id, "studyId", id, 'waiting', 25 FROM participants WHERE "studyId" = $1`,
    [study],
  );
}

async function timeAll(
  services: Services,
  ownerId: string,
  study: string,
): Promise<Map<string, Timing>> {
  const { db, rooms, discussions, sessions, config } = services;
  await asIfReal(services, study);
  const form = discussionForm.parse({ question: "Live", facilitator: "none", minutes: 240 });
  const live = orStop(await discussions.create({ id: ownerId }, form));
  await rooms.submit(live, byClock, { type: "begin" });
  const session = orStop(await sessions.signIn(host.email, host.password, "bench"));
  const token = await encode({ token: { sub: session.id }, secret: readSecret(config) });
  const caller = { cookies: `next-auth.session-token=${token}`, origin: "http://localhost" };
  const room = await db.room.findFirstOrThrow({ where: { studyId: study } });
  const person = await db.participant.findFirstOrThrow({ where: { groupId: room.groupId } });
  const ids = { study, dataset: study, discussion: room.id, participant: person.id };
  const perform = performer(services);

  const first = (Object.keys(actions) as ActionName[]).filter(
    (name) => !(name in inputs) && !skipped.includes(name),
  );
  const timings = new Map<string, Timing>();
  for (const name of [...first, ...(Object.keys(inputs) as ActionName[])]) {
    let [working, heldMs, ran] = [true, 0, false];
    const posting = (async () => {
      while (working) {
        const post = () =>
          sleep(5).then(() =>
            rooms.submit(live, byStaff(ownerId), { type: "announce", text: "Hello" }),
          );
        heldMs = Math.max(heldMs, 1000 * (await seconds(post)) - 5);
      }
    })();
    const took = await seconds(async () => {
      const outcome = await perform(name, { ...ids, ...inputs[name] } as never, caller);
      const body: unknown = outcome.ok && outcome.value;
      if (body instanceof ReadableStream) await body.pipeTo(new WritableStream());
      ran = outcome.ok;
    });
    working = false;
    await posting;
    if (ran) timings.set(name, { ms: took * 1000, heldMs });
  }
  return timings;
}

/** Times each action that a study's ids are enough for, on the embedded database, and names the others. */
export async function everyAction(run: Run): Promise<void> {
  const people = run.quick ? 9 : 60;
  const measure = async (count: number): Promise<Map<string, Timing>> => {
    const settings = await run.database("embedded");
    const args = ["six-hats-trial", "--participants", String(count), "--json"];
    const { study } = JSON.parse(await command(settings, "rehearse", ...args));
    return withServices(settings, (services, ownerId) => timeAll(services, ownerId, study));
  };
  const [usual, large] = [await measure(people), await measure(10 * people)];
  for (const [name, { ms }] of large) {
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
  run.report("Actions timed", large.size, `of ${Object.keys(actions).length}`);
  console.log(
    `Not timed: ${Object.keys(actions)
      .filter((name) => !large.has(name))
      .join(", ")}`,
  );
}
