import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { actingAs, sharedServices } from "../support/databases";
import { exported } from "../support/datasets";
import { picture, plainPicture } from "../support/pictures";
import { draft, launch, plainDesign } from "../support/study";

const given = sharedServices(undefined, "embedded");
const idOf = (address) => address.split("/").at(-1);

test("a photograph is turned upright, made smaller, and loses where it was taken", async () => {
  const { pictures } = given.services;
  const photo = await plainPicture(4_000)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Artist: "Someone" } })
    .jpeg()
    .toBuffer();
  const { bytes } = await pictures.find(idOf((await pictures.upload(photo)).value));
  const { width, height, exif } = await sharp(bytes).metadata();
  expect({ width, height, exif }).toEqual({ width: 15, height: 2_000, exif: undefined });
});

test("what is not a whole picture is refused", async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  const heic = Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic");
  const { pictures } = given.services;
  expect((await pictures.upload(Buffer.from(svg))).error).toMatch(/^This is an SVG/);
  expect((await pictures.upload(heic)).error).toMatch(/^This is a HEIC/);
  for (const bytes of [Buffer.from("text"), Buffer.alloc(0), (await picture()).subarray(0, 70)])
    expect((await given.services.pictures.upload(bytes)).error).toMatch(/not a whole PNG/);
});

test("a picture that was taken out of a draft goes with the study, and one that was never saved goes in time", async () => {
  const { services, owner } = given;
  const upload = async (colour) =>
    (await services.pictures.upload(await picture(60, colour))).value;
  const [removed, unsaved] = [await upload("blue"), await upload("green")];
  const topics = [{ question: "Which?", material: `![Blue](${removed})` }];
  const study = await draft(services, owner, plainDesign({ topics }));
  const act = await actingAs(services, owner);
  expect(await act("saveDesign", { study: study.id, design: plainDesign() })).toMatchObject({
    ok: true,
  });
  await services.studies.remove(study.id);
  expect(await services.pictures.find(idOf(removed))).toBeNull();

  await services.pictures.removeUnused(Date.now());
  expect(await services.pictures.find(idOf(unsaved))).not.toBeNull();
  await services.pictures.removeUnused(Date.now() + 8 * 86_400_000);
  expect(await services.pictures.find(idOf(unsaved))).toBeNull();
});

test("a small file that would fill the memory is refused unread", async () => {
  const create = { width: 7_680, height: 7_680, channels: 4, background: "red" };
  const bytes = await sharp({ create }).png({ compressionLevel: 1 }).toBuffer();
  const refusals = await Promise.all([1, 2, 3, 4].map(() => given.services.pictures.upload(bytes)));
  for (const { error } of refusals)
    expect(error).toMatch(/7680 by 7680 pixels, which is too large/);
});

test("a picture travels in a design file and the dataset, and goes with the last study that shows it", async () => {
  const { services, owner } = given;
  const bytes = await picture(50, "red");
  const { value: address } = await services.pictures.upload(bytes);
  const design = plainDesign({ topics: [{ question: "Which?", material: `![Red](${address})` }] });
  const study = await launch(services, owner, design);
  const copy = await draft(services, owner, design);
  const data = await exported(services, study.id);
  expect(readFileSync(join(data.folder, `${address}.png`))).toEqual(bytes);
  const files = [await services.studies.file(study, "yaml"), data.text("design.json")];

  await services.studies.remove(copy.id);
  expect(await services.pictures.find(idOf(address))).not.toBeNull();
  await services.studies.remove(study.id);
  for (const text of files) {
    expect(await services.pictures.find(idOf(address))).toBeNull();
    const { value: id } = await services.studies.create(owner.id, { text });
    expect((await services.studies.find(id)).design.topics).toEqual(study.design.topics);
    expect(Buffer.from((await services.pictures.find(idOf(address))).bytes)).toEqual(bytes);
    await services.studies.remove(id);
  }
  expect((await services.studies.launch(await draft(services, owner, design))).error).toMatch(
    /not on this server/,
  );
});
