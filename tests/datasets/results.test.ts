import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { wordCount, words } from "@/core/basics/text";
import { codebookCoding, readCodebook, storeCodebook } from "@/server/analysis/codebook";
import { resultsOf } from "@/server/analysis/results";
import { findCodebook } from "@/server/analysis/scope";
import {
  gini,
  meanInterval,
  newcombeInterval,
  welchInterval,
  wilsonInterval,
} from "@/server/analysis/statistics";
import { readDesignFile } from "@/server/studies/design";
import { bestDatabase, emptyDatabase, openServices } from "../support/databases";
import { exported } from "../support/datasets";
import { serveReplies } from "../support/model-server";
import { eager, hatReply } from "../support/replies";
import { presetDesign } from "../support/study";
import { recompute } from "./recompute";

test("intervals agree with R's t.test", () => {
  const a = [5.3, 4.7, 6, 3.3, 5.7, 4, 6.3];
  const b = [4, 4.3, 5, 3.7, 4.3, 2.7, 6];
  const close = (mean, low, high) => ({
    mean: expect.closeTo(mean, 6),
    low: expect.closeTo(low, 6),
    high: expect.closeTo(high, 6),
  });
  // t.test(a, b, paired = TRUE)
  expect(meanInterval(a.map((value, index) => value - b[index]))).toEqual(
    close(0.757142857, 0.132484706, 1.381801008),
  );
  // t.test(a, b[1:5])
  expect(welchInterval(a, b.slice(0, 5))).toEqual(close(0.782857143, -0.280638109, 1.846352395));
  const rate = (yes, n) => Array.from({ length: n }, (_, index) => 100 * (index < yes));
  // prop.test(0, 10, correct = FALSE)
  expect(wilsonInterval(rate(0, 10))).toEqual(close(0, 0, 27.75327999));
  const { low, high } = newcombeInterval(rate(56, 70), rate(48, 80));
  expect([low, high]).toEqual([expect.closeTo(5.24, 2), expect.closeTo(33.39, 2)]);
  expect([gini([4, 4, 4]), gini([9, 0, 0]), gini([0, 0])]).toEqual([0, 2 / 3, undefined]);
});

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
  onTestFinished(model.close);
  const services = await openServices({
    ...(await emptyDatabase(bestDatabase)),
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
  while ((await services.coding.next(id)).value.left > 0);
  const { value: codes } = readCodebook({ codes: "Doubt: asks why", facts: "Rain\nNo money" });
  await storeCodebook(services.db, id, codes);
  // One step, so that only some of the discussions are coded.
  await services.coding.next(id, codebookCoding(await findCodebook(services.db, id)));
  const data = await exported(services, id);
  const expected = recompute(data);
  const charts = await chartsOf(id);
  const rounded = (value) =>
    JSON.parse(JSON.stringify(value), (_, each) =>
      typeof each === "number" ? Math.round(each * 1e5) / 1e5 + 0 : each,
    );
  const shown = charts.map(({ title, rows }) => [
    title,
    rows.map(({ values, groups, mean = null, interval = [], n }) =>
      groups ? [Number.parseInt(groups, 10), mean, ...interval] : (values ?? n),
    ),
  ]);
  expect(rounded(Object.fromEntries(shown))).toEqual(rounded(expected));
  expect(charts.filter(({ rows }) => rows[0].interval).length).toBeGreaterThan(5);
  for (const name of ["posts", "events", "participants", "survey_responses"]) {
    expect(new Set(data.table(name).map(({ simulated }) => simulated))).toEqual(new Set(["true"]));
  }

  const few = (await chartsOf(await rehearse(6))).find(({ kind }) => kind === "intervals");
  expect(few.rows).toMatchObject(
    ["timed", "six-hats"].map((label) => ({ label, missing: "An interval needs 5 groups" })),
  );
});
