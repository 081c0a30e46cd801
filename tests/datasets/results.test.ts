import fc from "fast-check";
import { expect, test } from "vitest";
import { wordCount, words } from "@/core/basics/text";
import { readCodebook, storeCodebook } from "@/server/analysis/codebook";
import { resultsOf } from "@/server/analysis/results/results";
import { readDesignFile } from "@/server/studies/read-design";
import { freshServices } from "../support/databases";
import { exported, runModel } from "../support/datasets";
import { serveReplies } from "../support/model-server";
import { runAnalysisScript } from "../support/r";
import { eager, hatReply } from "../support/replies";
import { presetDesign } from "../support/study";
import { recompute } from "./recompute";

test("the quick word count is the segmenter's", () => {
  const text = fc.string({
    unit: fc.constantFrom(..."abZab37'’. ,-!@(\"é_:;/%$&*+=“\n"),
    maxLength: 12,
  });
  fc.assert(
    fc.property(text, (each) => wordCount(each) === words(each).length),
    { seed: 1, numRuns: 20_000 },
  );
});

test("every figure on the results page equals one worked out from the export", async () => {
  let calls = 0;
  const model = await serveReplies((request) => {
    const fields = request.schema.properties;
    if (fields.ideas)
      return {
        ideas: JSON.parse(request.user)
          .posts.slice(0, 5)
          .map(({ post }) => ({ post, label: `Idea ${post}`, top: post % 2 === 0 })),
      };
    if (fields.citations)
      return {
        citations: JSON.parse(request.user)
          .posts.filter(({ post }) => post % 4 === 0)
          .map(({ post, text }) => ({ post, code: 1 + (text.length % 3) })),
      };
    if (++calls % 7 === 0) return calls % 2 ? "Not JSON" : "Good";
    return fields.move?.enum.includes("offer-idea") && !fields.move.enum.includes("answer")
      ? hatReply({ move: "offer-idea", idea: `Plan ${calls}` })
      : eager(request);
  });
  const { services } = await freshServices({
    OPENAI_BASE_URL: model.url,
  });
  const rehearse = async (participants) => {
    const options = { participants, seed: 3, dropout: 0.1, scripted: true };
    const { value: study } = await services.rehearsals.prepare(
      readDesignFile(JSON.stringify(presetDesign("six-hats-trial"))).value,
      options,
    );
    await services.rehearsals.run(study, options);
    return study.id;
  };
  const chartsOf = async (id) => {
    const { lead, sections } = await resultsOf(services.database, id);
    return [lead, ...sections].flatMap(({ charts }) => charts);
  };

  const id = await rehearse(27);
  await runModel(services, id, "ideas");
  const { value: codes } = readCodebook({ codes: "Doubt: asks why", facts: "Rain\nNo money" });
  await storeCodebook(services.db, id, codes);
  await runModel(services, id, "codebook");
  const data = await exported(services, id);
  const expected = recompute(data);
  const charts = await chartsOf(id);
  // The small sum keeps a figure that ends in exactly 5 from being rounded both ways.
  const rounded = (value) =>
    JSON.parse(JSON.stringify(value), (_, each) =>
      typeof each === "number" ? Math.round(each * 1e5 + 1e-4) / 1e5 + 0 : each,
    );
  const shown = charts.map(({ title, rows }) => [
    title,
    rows.map(({ values, groups, mean = null, n }) =>
      groups ? [Number.parseInt(groups, 10), mean] : (values ?? n),
    ),
  ]);
  const byKind = (wanted) =>
    rounded(
      Object.fromEntries(shown.filter((_, at) => (charts[at].kind === "intervals") === wanted)),
    );
  expect({ lead: byKind(true), others: byKind(false) }).toEqual(rounded(expected));
  expect(charts.filter(({ rows }) => rows[0].interval).length).toBeGreaterThan(5);
  runAnalysisScript(data.folder);
  for (const name of ["posts", "events", "participants", "survey_responses"]) {
    expect(new Set(data.table(name).map(({ simulated }) => simulated))).toEqual(new Set(["true"]));
  }

  const few = (await chartsOf(await rehearse(6))).find(({ kind }) => kind === "intervals");
  expect(few.rows).toMatchObject(
    ["timed", "six-hats"].map((label) => ({ label, missing: "An interval needs 5 groups" })),
  );
});
