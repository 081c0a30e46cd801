import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { bestDatabase, emptyDatabase } from "../support/databases";
import { hasFrictionless, validatePackage } from "../support/frictionless";
import { scratchFolder } from "../support/image";
import { milliner } from "../support/server";

const cwd = scratchFolder();
beforeAll(async () => {
  const settings = await emptyDatabase(bestDatabase);
  const { stdout } = await milliner(
    ["rehearse", "ptfa-pilot", "--dropout", "0.2", "--json"],
    settings,
  );
  await milliner(
    [
      "export",
      JSON.parse(stdout).study,
      "--out",
      cwd,
      "--license",
      "cc0-1.0",
      "--author",
      "One lab",
      "--author",
      "Another",
    ],
    settings,
  );
});

test.runIf(hasFrictionless)("a rehearsed study's export is a valid data package", () =>
  validatePackage(cwd),
);

// What the Data Package 2.0 profile asks of the properties that an export uses. frictionless checks by version 1.
const path = z.string().regex(/^(?:[^./~][^\\:]*|https?:\/\/.*)$/);
const names = z.array(z.string()).min(1);
const profile = z.object({
  created: z.iso.datetime(),
  licenses: z
    .array(z.object({ name: z.string().regex(/^[\w.-]+$/), path, title: z.string() }))
    .min(1),
  contributors: z.array(z.object({ title: z.string(), roles: names })).min(1),
  resources: z.array(
    z.object({
      name: z.string(),
      path,
      type: z.literal("table").optional(),
      bytes: z.int(),
      hash: z.string().regex(/^[^:]+:[\da-f]+$/),
      dialect: z.strictObject({ delimiter: z.string(), lineTerminator: z.string() }).optional(),
      schema: z
        .object({
          fields: z
            .array(
              z.object({
                name: z.string(),
                type: z.enum(["string", "integer", "number", "boolean", "datetime"]),
              }),
            )
            .min(1),
          primaryKey: names.optional(),
          foreignKeys: z
            .array(
              z.object({
                fields: names,
                reference: z.object({ resource: z.string(), fields: names }),
              }),
            )
            .min(1)
            .optional(),
        })
        .optional(),
    }),
  ),
});

test("the package keeps to the profile that it declares, with the licence that is given", () => {
  const descriptor = JSON.parse(readFileSync(join(cwd, "datapackage.json")));
  expect(profile.parse(descriptor)).toMatchObject({
    licenses: [{ name: "CC0-1.0" }],
    contributors: [{ title: "One lab" }, { title: "Another" }],
  });
});
