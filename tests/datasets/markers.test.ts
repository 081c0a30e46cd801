import fc from "fast-check";
import { expect, test } from "vitest";
import { replayLog } from "@/core/room/reduce";
import { view } from "@/core/room/view";
import { freeText } from "@/server/privacy/free-text";
import { beginning } from "@/server/rooms/store";
import { sharedServices } from "../support/databases";
import { dump, exported, runModel } from "../support/datasets";
import { serveQuotingModel } from "../support/quoting-model";
import { plainDesign, prolificId, runStudy } from "../support/study";

const given = sharedServices(async () => {
  given.model = await serveQuotingModel();
  return { OPENAI_BASE_URL: given.model.url, OPENAI_API_KEY: "key" };
});

/** Columns of text that hold ids, hashes, Milliner's own terms, or what researchers store about themselves. */
const notParticipantsWords = {
  accounts: "email name passwordHash role status",
  acts: "what",
  addresses: "name url sealedSecret",
  amendments: "field hashBefore hashAfter",
  api_tokens: "name",
  approvals: "item",
  backup_files: "path",
  ballot_checks: "source",
  // Numbers of codes and of posts.
  codings: "citations",
  compared_pairs: "figures failure",
  comparisons: "stoppedBy",
  endpoints: "name baseUrl model sealedKey provider",
  facilitators: "name preset settings",
  flags: "seat source status",
  forgotten: "kind",
  group_results: "seats outcome model version",
  groups: "status holds",
  ideas: "source",
  intervention_labels: "effect timing pattern",
  invitations: "role",
  jobs: "kind state status",
  // The id of someone who withdrew, until they are paid.
  ledger: "reason payee",
  option_placements: "item source",
  pair_judgements: "preferred labels",
  participants: "status visits excuses pseudonym",
  pay_batches: "status",
  pictures: "type",
  prolific_links: "sealedToken",
  // Only whoever made the request can open it.
  receipts: "sealed",
  report_findings: "read",
  report_shares: "token",
  room_events: "type by data",
  rooms: "invite status version publication",
  seat_names: "seat",
  server_habits: "key habits",
  slack_apps: "sealedTokens",
  slack_rooms: "channelName",
  spending: "purpose model endpoint fault",
  studies: "code rehearsalOf treatments pins generalModel status outages publication",
  study_members: "access",
  throttles: "key",
  turns: "trigger engine model outcome fault agent move",
};

test("every column of text is on the free-text list, or is known to hold none", async () => {
  const { rows } = await given.services.database.pool.query(
    `SELECT table_name AS "table", column_name AS "column" FROM information_schema.columns
     WHERE table_schema = 'public' AND data_type ~ 'text|char|json' AND table_name !~ '^_'`,
  );
  const listed = Object.values(freeText).flatMap(({ columns }) => columns);
  const stored = rows.map(({ table, column }) => `${table}.${column}`);
  const unknown = rows.filter(
    ({ table, column }) =>
      !listed.includes(`${table}.${column}`) &&
      !/(^id|Id|[hH]ash)$/.test(column) &&
      !notParticipantsWords[table]?.split(" ").includes(column),
  );
  expect(unknown).toEqual([]);
  expect(stored).toEqual(expect.arrayContaining(listed));
});

// A marker's core is a word of three letters that nothing else contains. People dress it in Markdown's characters.
const letters = "αβγδεζηθικλμνξπρτυφχψω";
const dressings = [
  (core) => core,
  (core) => `${core}_k99`,
  (core) => `*${core}* <b>`,
  (core) => `[${core}]~`,
];

/** Two people write a marker into every field, and the facilitator repeats what it can. */
async function plant({ engine, board, dress, order }) {
  const { services, owner } = given;
  const cores = [{}, {}];
  const marker = (who, field) => {
    cores[who][field] ??= `ж${letters[who]}${letters[Object.keys(cores[who]).length]}`;
    return dressings[dress](cores[who][field]);
  };
  const wording = `${marker(0, "design")} and ${marker(1, "design")}`;
  const questions = [
    { name: "note", type: "text", title: wording },
    { name: "view", type: "text", title: "Your view" },
    { name: "pick", type: "single", title: "Pick", choices: [wording, "No"] },
  ];
  const run = await runStudy(
    services,
    owner,
    plainDesign({
      groupSize: 2,
      consent: wording,
      beforeLobby: [{ title: wording, text: wording, questions }],
      beforeEachRound: [
        {
          title: "Together",
          groupStep: { name: "joined", prompt: engine === "model" ? "{{group.view}}" : "" },
        },
      ],
      conditions: [
        {
          name: wording,
          minutes: 5,
          engine,
          board,
          controlAccess: "anyone",
          briefs: [wording, "Other"],
        },
      ],
    }),
  );
  const { ids } = await run.group((who) => ({
    note: marker(who, "answer"),
    view: marker(who, "statement"),
    pick: wording,
  }));
  await run.pass();
  for (const id of ids) await run.submit(id, {});
  await run.pass();
  const { roomId } = await run.screen(ids[0]);
  const act = async (by, command) =>
    (await Promise.all([run.rooms.submit(roomId, by, command), run.pass(12)]))[0].seq;
  const written = [[], []];
  for (const who of order) {
    const say = async (command) => written[who].push(await act(ids[who], command));
    await say({ type: "post", text: `How about ${marker(who, "post")}?` });
    await say({
      type: "post",
      text: `Facilitator, summarise ${marker(who, "note")} ${marker(who, "idea")}`,
    });
    if (board) {
      await say({ type: "add-option", text: marker(who, "option") });
      const option = written[who].at(-1);
      await say({ type: "set-stance", option, stance: "back", text: marker(who, "reason") });
      await act(ids[1 - who], { type: "set-stance", option, stance: "back" });
    }
    if (engine === "model") {
      await say({
        type: "change-controls",
        change: {},
        written: { [who ? "persona" : "instructions"]: marker(who, "instruction") },
      });
    }
    await run.conductor.help.call(ids[who], marker(who, "help"));
    const file = `Participant id,Job\n${prolificId(who + 1)},${marker(who, "demographic")}\n`;
    await services.identities.joinDemographics(run.study.id, Buffer.from(file));
  }
  return { run, ids, roomId, cores, marker, written, act };
}

const planted = fc.record({
  engine: fc.constantFrom("model", "rules"),
  board: fc.boolean(),
  dress: fc.nat(dressings.length - 1),
  order: fc.constantFrom([0, 1], [1, 0]),
});
const foundIn = (text, cores) =>
  Object.keys(cores).filter((field) =>
    text
      .replace(/\\u(\w{4})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
      .toLowerCase()
      .includes(cores[field]),
  );
const inRooms = ["post", "note", "idea", "option", "reason", "instruction"];

test.each(["hide", "erase", "mask", "withdraw"])(
  "%s leaves one person's words nowhere, and another's whole",
  async (remedy) => {
    const { services, model } = given;
    const check = async (choices) => {
      const { run, ids, roomId, cores, marker, written, act } = await plant(choices);
      const studyId = run.study.id;
      const fields = Object.keys(cores[0]);
      // A number cannot hold a marker, so the answers' own tests cover those.
      if (choices.board && choices.engine === "model")
        expect([...fields, "mask", "identity", "figure"].sort()).toEqual(
          Object.keys(freeText).sort(),
        );

      if (remedy === "mask" || remedy === "withdraw")
        for (const field of remedy === "mask" ? fields : ["post"])
          await services.maskRules.setMask(
            { studyId },
            marker(0, field).replace(/^[*[]|[*\]].*/g, ""),
            true,
          );
      if (remedy === "withdraw") await run.withdrawals.withdraw(ids[0], { giveUpPay: true });
      // The other person backs their option, which therefore waits for a researcher to erase it.
      if (remedy === "withdraw" && choices.board)
        await services.reviews.settle(roomId, "staff:a", written[0][2], "erase");
      for (const [index, seq] of remedy === "hide" || remedy === "erase"
        ? written[0].entries()
        : []) {
        await act(
          "staff:a",
          index < 2 ? { type: "hide-post", post: seq } : { type: "hide-phrase", phrase: seq },
        );
        if (remedy === "erase") await services.reviews.settle(roomId, "staff:a", seq, "erase");
      }
      const asked = model.requests.length;
      await act(ids[1], { type: "post", text: "Facilitator, please summarise" });
      await run.pass(300);
      await runModel(services, studyId, "ideas");

      const { events } = await services.roomLog.read(roomId, beginning);
      const room = replayLog(events);
      const sent = events.map((event) => view(event, "participant", room));
      const seen = JSON.stringify([sent, replayLog(sent), await run.screen(ids[1])]);
      const files = (await exported(services, studyId, { demographics: true })).everything();
      const prompts = JSON.stringify(model.requests.slice(asked));
      const stored = JSON.stringify(await dump(services));
      const gone = {
        hide: inRooms,
        erase: inRooms,
        mask: fields,
        withdraw: fields.filter((field) => field !== "design"),
      }[remedy];
      const places = { hide: { seen, prompts, files }, mask: { files } }[remedy] ?? {
        seen,
        prompts,
        files,
        stored,
      };
      for (const [place, text] of Object.entries(places))
        expect(
          foundIn(text, cores[0]).filter((field) => gone.includes(field)),
          place,
        ).toEqual([]);
      expect(foundIn(files, cores[1])).toEqual(
        Object.keys(cores[1]).filter((field) => field !== "help"),
      );
      expect(foundIn(seen, cores[1])).toEqual(
        expect.arrayContaining(fields.filter((field) => inRooms.includes(field))),
      );

      const reviewed = JSON.stringify((await services.textReview.read(studyId)).texts);
      expect(foundIn(reviewed, cores[1])).toEqual(foundIn(files, cores[1]));
      await services.studies.remove(studyId);
    };
    const examples = ["model", "rules"].map((engine) => [
      { engine, board: true, dress: 1, order: [0, 1] },
    ]);
    await fc.assert(fc.asyncProperty(planted, check), {
      seed: remedy.length,
      numRuns: Number(process.env.MARKER_RUNS ?? 5),
      examples,
      endOnFailure: true,
    });
  },
);

test.each([
  ["en", "model"],
  ["en", "rules"],
  ["ja", "rules"],
])(
  "in %s, with %s, a withdrawal leaves nothing that says where the person stood",
  async (language, engine) => {
    const { services, owner } = given;
    const conditions = [{ name: "hats", minutes: 10, engine, rule: "majority" }];
    const run = await runStudy(services, owner, plainDesign({ language, conditions }));
    const { ids, roomId } = await run.group();
    const [leaver, ...others] = ids;
    const act = async (by, command) =>
      (await Promise.all([run.rooms.submit(roomId, by, command), run.pass(4)]))[0].seq;
    const option = await act(others[0], { type: "add-option", text: "Anna. Or Jo?" });
    await act(others[0], { type: "set-stance", option, stance: "back" });
    await act(leaver, { type: "set-stance", option, stance: "object" });
    await act(others[1], { type: "post", text: "Hmm" });
    await run.pass(200);
    await act(others[0], { type: "move", options: [option] });
    await act(others[1], { type: "move", options: [option] });
    await act("staff:a", { type: "end" });
    await run.pass(20);
    const { name } = run.rooms.cached(roomId).state.people.find(({ seat }) => seat === leaver);
    const mentions = async () => {
      const { room_events: events, turns } = await dump(services);
      const data = await exported(services, run.study.id);
      const ofRoom = (rows) => rows.filter((row) => row.roomId === roomId);
      const scripted = ofRoom(events).filter(
        ({ data }) => data.voice && data.voice.engine !== "model",
      );
      const texts = [
        scripted.map(({ text }) => text),
        ofRoom(turns),
        data.table("posts"),
        data.table("options"),
        data.table("facilitator_turns"),
      ];
      return JSON.stringify(texts).match(new RegExp(`.{0,80}${name}.{0,80}`, "g")) ?? [];
    };
    expect(await mentions()).not.toEqual([]);

    await run.withdrawals.withdraw(leaver);
    expect(await mentions()).toEqual([]);
    const data = await exported(services, run.study.id);
    expect(data.table("stances").map((row) => row.participant_id)).toEqual([others[0]]);
    if (engine === "rules") expect(data.table("posts").at(-1).text).toContain("Anna. Or Jo?");
  },
);
