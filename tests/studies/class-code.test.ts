import { expect, test } from "vitest";
import { classCodeOf, mostWrongCodes } from "@/server/studies/class/class-codes";
import { sharedServices } from "../support/databases";
import { draft, launch, plainDesign, presetDesign } from "../support/study";

const given = sharedServices();

const type = async (code, ip = "a school") =>
  (await given.services.perform("findClass", { code }, { origin: "", ip })).value;

/** A class whose code is the one given, which follows from its link. */
async function classWithLink(code) {
  const { id } = await launch(given.services, given.owner, presetDesign("class"));
  await given.services.db.study.update({ where: { id }, data: { code } });
  return { id, code: (await given.act("readWall", { study: id })).value.link.code };
}

test("a code leads to its class however it is typed, until a day after the end", async () => {
  const { id, code } = await classWithLink("secret");
  expect(code).toMatch(/^[B-DF-HJ-NP-TV-Z]{6}$/);
  const misread = (text) => text.replace(/[BSZGD]/g, (letter) => "85260"["BSZGD".indexOf(letter)]);
  expect(misread(code)).not.toBe(code);
  for (const typed of [
    code,
    ` ${code.slice(0, 3).toLowerCase()} ${code.slice(3)}. `,
    [...code].join("-"),
    code.replace(/./g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0)),
    misread(code),
  ])
    expect(await type(typed), typed).toEqual({ path: "/s/secret" });
  for (const typed of ["", code.slice(1), `${code}B`, "AEIAEI"])
    expect(await type(typed), typed).toEqual({ why: "not-a-code" });

  const endedAgo = (hours) =>
    given.services.db.study.update({
      where: { id },
      data: { status: "closed", endedAt: new Date(Date.now() - hours * 3_600_000) },
    });
  await endedAgo(23);
  expect(await type(code)).toEqual({ path: "/s/secret" });
  await endedAgo(25);
  expect(await type(code)).toEqual({ why: "unknown" });
});

test("a study that is no class, and a class that is a draft, have no code", async () => {
  const { services, owner } = given;
  for (const study of [
    await launch(services, owner, plainDesign()),
    await draft(services, owner, presetDesign("class")),
  ])
    expect(await type(classCodeOf(study))).toEqual({ why: "unknown" });
});

test("only wrong codes count against an address, and then even the right one tells it nothing", async () => {
  const { code } = await classWithLink("another");
  const hall = "a hall";
  await given.services.db.throttle.deleteMany();
  expect(await type("BBBBBB", hall)).toEqual({ why: "unknown" });
  await given.services.db.throttle.updateMany({ data: { points: mostWrongCodes - 1 } });
  for (const typed of [code, "too short?", code]) await type(typed, hall);
  expect(await type("BBBBBC", hall)).toEqual({ why: "unknown" });
  expect(await type(code, hall)).toEqual({ why: "throttled" });
  expect(await type(code, "next door")).toEqual({ path: "/s/another" });
});

test("the page for codes speaks the first of the browser's languages that it can", async () => {
  const spoken = async (acceptLanguage) =>
    (await given.act("readCodePage", { acceptLanguage })).value.language;
  expect(await spoken("ko-KR,ja-JP;q=0.9,en;q=0.8")).toBe("ja");
  expect(await spoken("../package,*")).toBe("en");
});
