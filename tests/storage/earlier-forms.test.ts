import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replayLog } from "@/core/room/reduce";
import { view } from "@/core/room/view";
import { presets } from "@/server/facilitation/kinds/presets";
import { storedTreatment, writtenSettings } from "@/server/facilitation/stored-settings";
import { settingsFor } from "@/server/facilitation/treatment";
import { fromRows, toRow } from "@/server/rooms/stored-events";
import { designSchema, readDesignFile } from "@/server/studies/read-design";
import { fromStored, hashOf, toStored } from "@/server/studies/stored-design";
import { sharedServices } from "../support/databases";
import { tablesIn } from "../support/datasets";
import { plainDesign, runStudy } from "../support/study";

const given = sharedServices();
const file = (name) => join(import.meta.dirname, name);

// Each release's own `decide` wrote the rows, and its reducer gave the options.
test.each(["0.1.0", "0.2.0"])(
  "merges that %s logged leave the stances that they did",
  (release) => {
    const { rows, options } = JSON.parse(readFileSync(file(`${release}/merges.json`), "utf8"));
    const events = fromRows(rows);
    const room = replayLog(events);
    const inBrowser = replayLog(events.map((event) => view(event, "participant", room)));
    const writtenAgain = replayLog(fromRows(events.map(toRow)));
    // The notice of a merge says that nobody's stance has moved.
    expect(room.notices).toHaveLength(release === "0.1.0" ? 0 : 2);
    const seats = (all) => all.map(({ stances }) => Object.keys(stances).sort());
    for (const copy of [room, inBrowser, writtenAgain]) {
      expect(copy.options).toMatchObject(options);
      expect(seats(copy.options)).toEqual(seats(options));
    }
  },
);

test.each(["0.1.0/backup", "0.2.0/backup", "backups/0.1.0", "backups/0.2.0"])(
  "the designs and treatments in %s are read in today's form, and keep their hashes",
  async (name) => {
    const { studies, treatments } = await tablesIn(file(`${name}.jsonl.gz`));
    for (const study of studies) {
      const design = fromStored(study.design);
      // A rehearsal's design also stores what it replaced, which the schema does not have.
      const { replaced: _, ...own } = design;
      expect(own).toEqual(designSchema.parse(own));
      expect(toStored(design)).toEqual(study.design);
      if (study.designHash)
        expect(hashOf(toStored(design), study.treatments)).toBe(study.designHash);
    }
    const { body } = treatments.find((each) => each.body.preset === "six-hats");
    expect(storedTreatment(body).settings).toMatchObject({
      ...body.settings,
      goRounds: false,
      flagsAbuse: false,
    });
  },
);

test.each([
  ["0.1.0", false],
  ["0.2.0", false],
  ["0.3.0", true],
])(
  "Six Hats as %s froze it runs under its own hash (go-rounds: %s)",
  async (release, holdsThem) => {
    const { services, owner } = given;
    const { treatments: frozen } = await tablesIn(file(`backups/${release}.jsonl.gz`));
    const { hash, body } = frozen.find((each) => each.body.preset === "six-hats");
    expect(await services.library.freeze(body)).toBe(hash);
    const run = await runStudy(services, owner, plainDesign());
    const treatments = Object.assign(run.study.treatments, { "arm-marker": hash });
    await services.db.study.update({ where: { id: run.study.id }, data: { treatments } });
    const { roomId } = await run.group();
    await run.pass(240);
    expect(run.rooms.cached(roomId).state.goRounds.length > 0).toBe(holdsThem);
    expect(await services.db.turn.findFirst({ where: { roomId } })).toMatchObject({
      settingsHash: hash,
    });
  },
);

test("a design file gets the hash that 0.2.0 gave it, and a save or a clone changes no hash", async () => {
  const { studies } = given.services;
  const launched = async ({ value: id }) => {
    expect(await studies.launch(await studies.find(id))).toEqual({ ok: true });
    return studies.find(id);
  };
  const text = readFileSync(file("0.2.0/designs/spelt-out.yaml"), "utf8");
  const old = await launched(await studies.create(undefined, { text }));
  expect(old.designHash).toBe("21a1e9758056cd5f91584b3e2d7841f0169663f32362785714a8fbd409611ee6");

  const first = await launched(
    await studies.create(undefined, { text: await studies.file(old, "yaml") }),
  );
  expect(first.storedDesign).toMatchObject({ skipBallot: false, lobby: { hosted: false } });
  const clone = await studies.clone(undefined, first);
  expect(await studies.update(clone.value, first.design)).toEqual({ ok: true });
  expect((await launched(clone)).designHash).toBe(first.designHash);
});

test("the timed reminders that 0.1.0 froze are those that 0.2.0 froze", async () => {
  const timedIn = async (release) => {
    const { treatments } = await tablesIn(file(`backups/${release}.jsonl.gz`));
    return treatments.find(({ body }) => body.preset === "timed").body;
  };
  expect(storedTreatment(await timedIn("0.1.0"))).toEqual(await timedIn("0.2.0"));
});

test("timed's five earlier settings are read from a design file, and from nothing new", () => {
  const settings = { opening: "Hello", finalCallPercent: 70 };
  const conditions = [{ name: "arm", facilitator: "timed", settings }];
  const design = readDesignFile(JSON.stringify(plainDesign({ conditions }))).value;
  expect(design.conditions[0].settings).toEqual({
    posts: [
      { atPercent: 0, marks: "nothing", text: "Hello" },
      expect.objectContaining({ atPercent: 50, marks: "phase" }),
      expect.objectContaining({ atPercent: 70, marks: "final-call" }),
    ],
  });
  expect(settingsFor(presets.get("timed"), settings).error).toMatch(/opening/);
});

test.each([
  [{ posts: [null], opening: "Hello" }, /^posts › item 1/],
  [{ posts: "Hello", opening: "Hello" }, /^posts: /],
  [{ halfwayPercent: 100 }, /item 2 › atPercent/],
])("%j in a file is refused", (settings, error) => {
  const read = writtenSettings("timed", settings);
  expect(settingsFor(presets.get("timed"), read).error).toMatch(error);
});
