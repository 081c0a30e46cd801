import { readExport } from "../support/datasets";
import { dataFolder, scratchFolder } from "../support/image";
import { hatReply } from "../support/replies";
import { milliner } from "../support/server";
import {
  createDiscussion,
  enter,
  expect,
  heading,
  inspect,
  onPost,
  posts,
  press,
  say,
  test,
} from "./fixtures";

test("a researcher hides a post, reviews the free text, masks it and publishes", async ({
  launch,
  visitor,
}) => {
  const settings = { MILLINER_DATA: dataFolder() };
  const { host, server } = await launch(
    ({ schema }) =>
      schema.properties.ready
        ? { ready: true }
        : schema.properties.phrases
          ? { phrases: ["night shift"] }
          : hatReply({ move: "pass" }),
    settings,
  );
  const invite = await createDiscussion(host);
  const [one, two] = [await enter(await visitor(), invite), await enter(await visitor(), invite)];
  await host.getByRole("button", { name: /^Start/ }).click();
  await say(one, "Ask Priya Nair, I sit by her on the night shift at the bakery");
  await say(one, "Write to sam@example.org");
  await say(two, "How about firing Dave Miller?");
  await onPost(two, "firing", "Add as an option");
  await press(two, "Add");
  await onPost(one, "firing", "Reply");
  await expect(one.getByText("Dave Miller").nth(2)).toBeAttached();
  await press(one, "Support");
  await onPost(host, "firing", "Hide from participants");
  const option = host.getByRole("dialog").getByRole("checkbox", { name: /Dave Miller/ });
  await expect(option).toBeChecked();
  await inspect(host, "hiding");
  await host.getByRole("button", { name: "Hide", exact: true }).dblclick();
  // The option stays, since someone else supports it. Undoing the hide reaches a page that never had the post.
  await one.reload();
  await expect(one.getByRole("heading", { name: /Dave Miller/ })).toBeVisible();
  await expect(posts(one)).toHaveCount(2);
  await host.getByRole("list", { name: "Hidden" }).getByRole("button", { name: "Undo" }).click();
  await expect(posts(one).last()).toContainText("Dave Miller");
  await onPost(host, "firing", "Hide from participants");
  await option.uncheck();
  await press(host, "Hide");
  await expect(one.getByText("Dave Miller")).toHaveCount(0);
  await expect(posts(two).first()).toContainText("Priya");

  // A link to the review leads back to it after signing in.
  const id = new URL(host.url()).pathname.split("/").at(-1);
  const page = await visitor();
  await page.goto(`${server.url}/console/datasets/${id}/review`);
  await page.getByLabel("E-mail address").fill("host@example.org");
  await page.getByLabel("Password").fill("a long password");
  await press(page, "Sign in");
  await heading(page, "Review the free text");

  const [texts, masks] = ["Texts", "Masks"].map((name) => page.getByRole("list", { name }));
  await expect(page.getByRole("list", { name: "Held back" })).toContainText("Dave Miller");
  await expect(texts).not.toContainText("Dave Miller");
  await texts.getByRole("button", { name: "Priya Nair" }).dblclick();
  await expect(texts.locator("del")).toHaveText(["Priya Nair", "sam@example.org"]);
  // The bar waits for the end of a drag, which it would otherwise cut short.
  const bar = page.getByRole("button", { name: "Mask everywhere" });
  await texts.getByText("bakery").hover({ position: { x: 1, y: 8 } });
  await page.mouse.down();
  await texts.getByText("bakery").hover({ position: { x: 22, y: 8 } });
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toMatch(/^As/);
  await expect(bar).toBeHidden();
  await page.mouse.up();
  await expect(bar).toBeVisible();
  await texts.getByText("bakery").evaluate(({ lastChild: node }) => {
    getSelection().setBaseAndExtent(node, node.length - 10, node, node.length);
  });
  await bar.dblclick();
  await press(page, "Suggest masks");
  await expect(page.getByRole("button", { name: "Mask “night shift”" })).toBeVisible();
  await inspect(page, "review");
  await press(page, "Mask “night shift”");
  await expect(masks).toContainText("night shift");
  await page.getByLabel("Text to mask").pressSequentially("Nobody Here");
  await press(page, "Add a mask");
  await expect(masks.getByText("Matches nothing")).toHaveCount(1);
  await page.getByLabel("Search for").fill("PRIYA");
  await press(page, "Search");
  await expect(texts.getByRole("listitem")).toHaveCount(1);

  const folder = scratchFolder();
  await milliner(["export", id, "--out", folder], settings);
  const everything = readExport(folder).everything();
  expect(everything).toContain("Ask [masked], I sit by her on the [masked] at [masked]");
  expect(everything).not.toMatch(/Dave|Priya|sam@/);
});
