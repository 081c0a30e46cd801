import { beforeAll, expect, test } from "vitest";
import { callAction } from "../support/actions";
import { freshServices } from "../support/databases";
import { startServer } from "../support/server";
import { launch, plainDesign, prolificId } from "../support/study";
import { begin, cookiesOf, signIn, ticketAt } from "../support/visits";

const given = {};
beforeAll(async () => {
  const { settings, services, owner } = await freshServices();
  const study = (changes) => launch(services, owner, plainDesign(changes));
  given.small = await study({ groupSize: 2, recruit: { places: 2 } });
  given.changing = await study({ title: "<b>First</b> $& title" });
  given.marked = await study({ consent: "</script><!-- $& Do you agree?" });
  await services.close();
  given.server = await startServer(settings);
  given.url = given.server.url;
  given.cookie = (await signIn(given.url, owner.email)).cookie;
});

const linkTo = ({ code }, n) =>
  `${given.url}/s/${code}${n ? `?PROLIFIC_PID=${prolificId(n)}&SESSION_ID=visit${n}` : ""}`;
const shown = async (link) => /<main.*<\/main>/s.exec(await (await fetch(link)).text())?.[0];
const goesTo = (response) => response.headers.get("location");

test("opening the link takes no place, Begin takes one, and its holder gets back into a full study", async () => {
  const { small, url } = given;
  for (const n of [1, 7, 8, 9])
    for (const method of ["GET", "HEAD"]) {
      const preview = await fetch(linkTo(small, n), { method, redirect: "manual" });
      expect([preview.status, cookiesOf(preview)]).toEqual([200, ""]);
    }
  const ticket = await ticketAt(linkTo(small, 1));
  const clicks = await Promise.all([1, 2].map(() => begin(linkTo(small, 1), ticket)));
  const [page, cookie] = [goesTo(clicks[0]), cookiesOf(clicks[0])];
  expect(page).toMatch(/^\/p\//);
  expect([goesTo(clicks[1]), cookiesOf(clicks[1])], "a double click").toEqual([page, cookie]);
  const typed = await begin(linkTo(small), ticket, { id: prolificId(2) });
  expect(goesTo(typed)).toMatch(/^\/p\//);
  expect(goesTo(typed)).not.toBe(page);
  const links = await fetch(`${url}/console/studies/${small.id}/files/links.csv`, {
    headers: { cookie: given.cookie },
  });
  expect(await links.text()).toContain(`${prolificId(1)},visit1,`);

  expect(goesTo(await begin(linkTo(small, 3)))).toContain("why=full");
  await expect.poll(() => shown(linkTo(small))).toMatch(/is full.*name="id"/);
  expect(goesTo(await begin(linkTo(small), "", { id: prolificId(2) }))).toContain("why=elsewhere");
  const reopen = (link) => fetch(link, { headers: { cookie }, redirect: "manual" });
  for (const link of [linkTo(small), linkTo(small, 1), `${linkTo(small)}/begin`])
    expect(goesTo(await reopen(link)), link).toBe(page);
  expect((await reopen(linkTo(small, 2))).status, "somebody else's link").toBe(200);
});

test("a link whose placeholder was not filled in asks for the id, and an overlong form is refused", async () => {
  const link = linkTo(given.changing);
  expect(await shown(`${link}?PROLIFIC_PID={{%PROLIFIC_PID%}}`)).toContain('name="id"');
  expect(await shown(linkTo(given.changing, 1))).not.toContain('name="id"');
  expect((await begin(link, "", { id: "x".repeat(30_000) })).status).toBe(413);
});

test("newcomers share a frame, each with their own nonce and nobody else's data", async () => {
  const people = await Promise.all([1, 2].map((n) => begin(linkTo(given.marked, n))));
  const open = (who, path) => fetch(given.url + path, { headers: { cookie: cookiesOf(who) } });
  const visits = await Promise.all(people.map((who) => open(who, goesTo(who))));
  for (const [n, visit] of visits.entries()) {
    const [who, other, html] = [people[n], people[1 - n], await visit.text()];
    const [, nonce] = /'nonce-([^']+)'/.exec(visit.headers.get("content-security-policy"));
    expect(new Set(html.match(/(?<=nonce=")[^"]+/g))).toEqual(new Set([nonce]));
    expect(visit.headers.get("cache-control")).toContain("no-store");
    const page = JSON.parse(/id="own-page">(.*?)<\/script>/s.exec(html)[1]);
    expect(page.currentStep.screen.text).toBe("</script><!-- $& Do you agree?");
    expect(page.link).toBe(`${given.url}/resume/${cookiesOf(who).split("=")[1]}`);
    for (const secret of [goesTo(other).slice(3), cookiesOf(other).split("=")[1]])
      expect(html).not.toContain(secret);
    expect(await (await open(who, `${goesTo(who)}/data`)).json()).toMatchObject({ id: page.id });
    expect((await open(other, `${goesTo(who)}/data`)).status).toBe(404);
    expect(await (await open(other, goesTo(who))).text()).not.toContain("Do you agree");
  }
});

test("visitors share a first screen, but not its secrets, and it soon follows its study", async () => {
  const { changing, url } = given;
  const [other, ...visits] = await Promise.all(
    [`${url}/signin`, linkTo(changing, 1), linkTo(changing, 2)].map((link) => fetch(link)),
  );
  const secrets = [];
  for (const visit of visits) {
    const html = await visit.text();
    const guards = ({ headers }) =>
      ["content-security-policy", "x-content-type-options", "referrer-policy"].map((name) =>
        headers.get(name).replace(/nonce-[^']+/, ""),
      );
    expect(guards(visit)).toEqual(guards(other));
    expect(visit.headers.get("cache-control")).toContain("no-store");
    const [, nonce] = /'nonce-([^']+)'/.exec(visit.headers.get("content-security-policy"));
    expect(new Set(html.match(/(?<=nonce=")[^"]+/g))).toEqual(new Set([nonce]));
    expect(html).toContain("&lt;b&gt;First&lt;/b&gt; $&amp; title");
    expect(html).not.toContain("5f0000");
    secrets.push(nonce, /name="ticket" value="(\w+)"/.exec(html)[1]);
  }
  expect(new Set(secrets).size).toBe(4);

  const link = linkTo(changing, 1);
  const act = (name, input) =>
    callAction(given, given.cookie, name, { study: changing.id, ...input });
  const soon = { timeout: 4_000 };
  await act("amendStudy", { field: "title", value: "Second title", reason: "A typo" });
  await act("setStudyOpen", { open: false });
  expect(goesTo(await begin(link)), "whatever the screen says").toContain("why=closed");
  await expect.poll(() => shown(link), soon).toMatch(/Second title.*has closed/);
  await act("deleteStudy");
  await expect.poll(async () => (await fetch(link)).status, soon).toBe(404);
});
