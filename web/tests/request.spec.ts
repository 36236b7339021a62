// The picture, the address, the command and what is saved all describe one request.

import { expect, type Page } from "@playwright/test";
import { mended, siteAddress, test } from "./visitor";

const stepsOf = (page: Page) => page.evaluate(() => history.length);

/** A tab holds only 50 steps, which earlier tests may have filled. */
async function forgetSteps(page: Page): Promise<void> {
  await (await page.context().newCDPSession(page)).send("Page.resetNavigationHistory");
  await expect.poll(() => stepsOf(page)).toBe(1);
}

test(
  "the command is the view's own after Cancel, Stop or a refusal",
  mended,
  async ({ visitor, page }) => {
    await visitor.stall('"job":"step"');
    await visitor.open("race", "count=16");
    await page.getByRole("radio", { name: "Step through" }).check();
    await visitor.press("Cancel");
    await expect(visitor.command).toContainText("--method sieve");
    await page.getByRole("radio", { name: "Time it" }).check();
    await visitor.press("Stop");
    await expect(visitor.command).toContainText("bluebench figure");
    await page.getByRole("radio", { name: "Compare" }).check();
    await visitor.type("Points", "3");
    await expect(visitor.messageBeside("Points")).toContainText("from 16");
    await expect(visitor.command).toContainText("-n 3 ");
    await expect(visitor.status).toContainText("the picture is out of date");
  },
);

test("a cancelled dungeon does not pass for the new one", mended, async ({ visitor }) => {
  await visitor.stall('"rooms":"12"');
  await visitor.open("dungeon", "rooms=10");
  await visitor.type("How many", "12");
  await visitor.press("Cancel");
  await visitor.field("Stage").press("Home");
  await expect(visitor.status).toContainText("the picture is out of date");
  await expect(visitor.canvas).toHaveCSS("opacity", "0.25");
  await expect(visitor.command).toContainText("--rooms 12");
  await visitor.press("Go on");
  await expect(visitor.status).toContainText("Scattered");
  await expect(visitor.canvas).toHaveCSS("opacity", "1");
});

test("the same value can be entered again after Cancel", mended, async ({ visitor }) => {
  await visitor.stall('"count":"20"');
  await visitor.open("race", "count=16");
  await visitor.type("Points", "20");
  await visitor.press("Cancel");
  await visitor.field("Points, typed").press("Enter");
  await expect(visitor.status).toHaveText("20 points on each side.");
});

test("the plant's search can start again after Cancel", mended, async ({ visitor }) => {
  await visitor.stall('"light":"1"');
  await visitor.open("plant", "steps=2");
  await visitor.press("Find the best-lit angle");
  await visitor.press("Cancel");
  await visitor.press("Find the best-lit angle");
  await expect(visitor.status).toContainText("Most light");
  const angle = await visitor.field("Angle, typed").inputValue();
  expect(visitor.shell(await visitor.command.innerText())).toContain(
    `most light at ${angle} degrees`,
  );
});

test(
  "a drag is one step for Back, even after another control",
  mended,
  async ({ visitor, page }) => {
    await visitor.open("race", "count=16");
    await visitor.press("Shuffle");
    await forgetSteps(page);
    await visitor.field("Points").scrollIntoViewIfNeeded();
    const { x = 0, y = 0 } = (await visitor.field("Points").boundingBox()) ?? {};
    await page.mouse.move(x + 20, y + 9);
    await page.mouse.down();
    await page.mouse.move(x + 30, y + 9, { steps: 3 });
    await page.mouse.up();
    expect(await stepsOf(page)).toBe(2);
  },
);

test(
  "keys make a step for Back after each rest, and one while held",
  mended,
  async ({ visitor, page }) => {
    await visitor.open("terrain", "size=4");
    await forgetSteps(page);
    await page.keyboard.press("d");
    await page.waitForTimeout(900);
    for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("d");
    await page.keyboard.up("d");
    expect(await stepsOf(page)).toBe(3);
  },
);

test("a box takes 1,000 and 0,05", mended, async ({ visitor }) => {
  await visitor.open("boids", "count=10&paused=1");
  await visitor.type("Boids", "1,000");
  await visitor.type("Wind", "0,05");
  await expect(visitor.command).toContainText("-n 1000 --flow 0.05");
  await expect(visitor.status).toContainText("1,000 boids");
});

test("a preset clears refused text with its message", mended, async ({ visitor }) => {
  await visitor.open("plant", "steps=2");
  await visitor.type("Force up", "0,0,5");
  await expect(visitor.messageBeside("Force up")).toContainText("has a comma");
  await visitor.press("Bush");
  await expect(visitor.field("Force up, typed")).toHaveValue("0");
  await expect(visitor.messageBeside("Force up")).toBeEmpty();
});

test("an address may have two slashes", mended, async ({ visitor }) => {
  await visitor.follow("?page=race#count=16", siteAddress.replace("/some", "//some"));
  await visitor.type("Points", "20");
  await expect(visitor.status).toHaveText("20 points on each side.");
  expect(visitor.setting("count")).toBe("20");
});

for (const [name, settings, setting, control, value] of [
  ["dungeon", "rooms=10", "stage", "Stage", "3"],
  ["race", "view=steps&placed=30", "placed", "Points placed", "90"],
]) {
  test(
    `a change of the ${name}'s ${setting} ends its playing`,
    mended,
    async ({ visitor, page }) => {
      const play = page.getByRole("button", { name: "Play" });
      await visitor.open(name, settings);
      await play.click();
      await visitor.field(control).fill(value);
      expect(await play.isVisible()).toBe(true);
      await play.click();
      await (name === "race" ? visitor.press("Step") : page.goBack());
      await expect(play).toBeVisible();
    },
  );
}
