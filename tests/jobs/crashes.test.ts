import { describe, expect, test } from "vitest";
import { log } from "@/server/platform/log";
import { openTown } from "../report/town";
import { townModel } from "../report/town-model";
import { callAction } from "../support/actions";
import { openServices, sharedServices } from "../support/databases";
import { dump, runModel } from "../support/datasets";
import { doomedNode } from "../support/doomed";
import { scratchFolder } from "../support/image";
import { completion, startModelServer } from "../support/model-server";
import { postgresBin } from "../support/postgres";
import { startServer, stopServers } from "../support/server";
import { prolificId } from "../support/study";
import { signIn } from "../support/visits";

function answer({ user, schema: { properties } }) {
  const asked = JSON.parse(user);
  const [{ post } = {}] = asked.posts ?? [];
  if (properties.ideas) return { ideas: [{ label: "A park", post, top: true }] };
  if (properties.citations) return { citations: [{ code: 1, post }] };
  return properties.same?.type === "boolean" ? { same: true } : townModel(asked);
}

const given = sharedServices(async () => {
  given.model = await startModelServer(({ messages: [system, user], response_format }) => {
    if (given.refuses) return { status: 401, body: { error: { message: "No" } } };
    const schema = response_format?.json_schema?.schema;
    return { body: completion(answer({ system: system.content, user: user.content, schema })) };
  });
  return { OPENAI_BASE_URL: given.model.url };
});

const tablesWith = async (words) =>
  Object.entries(await dump(given.services)).flatMap(([name, rows]) =>
    JSON.stringify(rows).includes(words) ? name : [],
  );

/** Kills a node at its first write, another at its second, and so on until one lives. */
async function killAtEachWrite(prepare) {
  const { level } = log;
  log.level = "silent";
  let writes = 0;
  for (let died = true; died; ) {
    const { begin, check } = await prepare(++writes);
    const node = await doomedNode(given.settings, writes);
    await begin(node).catch((error) => expect(node.hasDied(), error.message).toBe(true));
    await node.jobs.settled();
    died = node.hasDied();
    await node.close();

    await given.services.withdrawals.finish();
    await given.services.jobs.resume();
    await given.services.jobs.settled();
    await check();
    expect(await given.services.db.job.count({ where: { status: { not: "done" } } })).toBe(0);
  }
  log.level = level;
  expect(writes).toBeGreaterThan(3);
}

describe.runIf(postgresBin)("a job", () => {
  test("that erases a text is finished after a kill at any write", async () => {
    const town = await openTown(given);
    await killAtEachWrite(async (writes) => {
      const secret = `Erase me ${writes}.`;
      const { id, posts } = await town.settle("A park", secret);
      return {
        begin: (node) => node.reviews.settle(id, "staff:a", posts[0], "erase"),
        // The second write stores the job, and before it nothing has been promised.
        check: async () =>
          expect(await tablesWith(secret)).toEqual(writes > 2 ? [] : ["room_events"]),
      };
    });
  });

  test("that withdraws a person, who gives up their pay, is finished after a kill at any write", async () => {
    const town = await openTown(given);
    await killAtEachWrite(async (writes) => {
      const secret = `Withdraw me ${writes}.`;
      const { ids } = await town.settle("A park", secret);
      const where = { participantId: ids[0] };
      return {
        begin: (node) => node.withdrawals.withdraw(ids[0], { giveUpPay: true }),
        check: async () =>
          expect([
            await tablesWith(secret),
            await given.services.db.identity.findMany({ where }),
          ]).toEqual([[], []]),
      };
    });
  }, 120_000);

  async function townForModel() {
    const town = await openTown(given);
    const room = await town.settle("A park", "Children have no green");
    await room.vote("The green", "Grass for all");
    await given.act("saveCodebook", { study: town.study, codes: "Need: names a need" });
    return town;
  }

  /** What the model has found in a study, in a form that is the same for any copy of it. */
  async function found({ study }) {
    const { db } = given.services;
    const where = { room: { studyId: study } };
    const { tools } = (await given.act("readReport", { study })).value;
    return {
      ideas: await db.idea.count({ where }),
      ballots: await db.ballotCheck.count({ where }),
      codebook: await db.coding.count({ where }),
      report: tools.progress.read,
    };
  }

  const works = ["ideas", "ballots", "codebook", "report"];

  test.each(works)(
    "in which a model does the %s is finished after a kill at any write",
    async (work) => {
      await killAtEachWrite(async (writes) => {
        const town = await townForModel();
        return {
          begin: (node) => node.modelJobs.start(work, town.study, true),
          // The second write stores the job.
          check: async () => expect((await found(town))[work]).toBe(writes > 2 ? 1 : 0),
        };
      });
    },
    120_000,
  );

  test("that does a model's work again keeps the earlier work when the key is refused", async () => {
    const town = await townForModel();
    for (const work of works) await runModel(given.services, town.study, work);
    given.refuses = true;
    const node = await openServices(given.settings);
    for (const work of works)
      expect((await runModel(node, town.study, work, true)).stoppedBy).toMatch(/key/);
    given.refuses = false;
    expect(await found(town)).toEqual({ ideas: 1, ballots: 1, codebook: 1, report: 1 });
    await given.services.db.job.deleteMany();
  });

  test("of a server that is killed outright is finished when the server starts again", async () => {
    const { id: discussion, posts } = await (await openTown(given)).settle("A park", "A real kill");
    const { pool } = given.services.database;
    const server = await startServer(given.settings);
    const { cookie } = await signIn(server.url, given.owner.email);
    // Holding the row lets the erasure be logged, and keeps the text from being blanked.
    const holder = await pool.connect();
    await holder.query("BEGIN");
    await holder.query("SELECT FROM room_events WHERE text = 'A real kill' FOR UPDATE");
    const input = { discussion, target: posts[0], verdict: "erase" };
    callAction(server, cookie, "reviewText", input).catch(() => undefined);
    const blocked =
      "FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    await expect
      .poll(async () => (await pool.query(`SELECT ${blocked}`)).rowCount)
      .toBeGreaterThan(0);
    await server.kill();
    // Postgres would otherwise finish the statement, not knowing that its sender has gone.
    await pool.query(`SELECT pg_terminate_backend(pid, 5000) ${blocked}`);
    await holder.query("ROLLBACK").finally(() => holder.release());
    expect(await tablesWith("A real kill")).toEqual(["room_events"]);

    await server.restart();
    await expect.poll(() => tablesWith("A real kill"), { timeout: 20_000 }).toEqual([]);
    await stopServers();
  });

  test("waits for another node's, so two people who are named in one post can withdraw at once", async () => {
    const town = await openTown(given);
    const named = [1, 2].map(prolificId);
    const { id: roomId, ids } = await town.settle(
      "A park",
      "Hi",
      "Hi",
      `Ask ${named.join(" and ")} about it`,
    );
    const nodes = await Promise.all(
      named.map(() => openServices({ ...given.settings, MILLINER_DATA: scratchFolder() })),
    );
    await Promise.all(
      nodes.map((node, n) => node.withdrawals.withdraw(ids[n], { giveUpPay: n === 0 })),
    );
    const { db } = given.services;
    const [{ text }] = await db.roomEvent.findMany({
      where: { roomId, by: ids[2], type: "posted" },
    });
    expect(text).toMatch(/^Ask \[\D+\] and \[\D+\] about it$/);
    const gaveUp = await db.withdrawal.findMany({
      where: { participantId: { in: ids }, givesUpPay: true },
    });
    expect(gaveUp).toMatchObject([{ participantId: ids[0] }]);
  });
});
