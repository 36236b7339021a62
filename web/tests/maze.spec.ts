import { expect } from "@playwright/test";
import { mended, shareOf, test, type Visitor } from "./visitor";

const placeOf = (visitor: Visitor) => (visitor.setting("at") ?? "0,0,0").split(",").map(Number);

/** A busy machine holds the key for longer, so no test may count on stopping short of a wall. */
async function walk(visitor: Visitor, key: string, until: () => boolean | Promise<boolean>) {
  await visitor.page.keyboard.down(key);
  await expect.poll(until, { intervals: [50] }).toBe(true);
  await visitor.page.keyboard.up(key);
}

// With this seed the way runs east, north and west, so a wall stands north of the start.
const small = "dimensions=2&size=2,2&seed=0";

test("stone stops the walker, and the trail leads to the end", async ({ visitor, page }) => {
  await visitor.open("maze", `${small}&destructible=0&heading=90`);
  await page.keyboard.press("Space");
  await expect(visitor.status).toHaveText("Stone does not give.");
  await walk(visitor, "w", () => placeOf(visitor)[1] > 0.9);
  // Sliding along the wall takes long enough to have passed through it.
  await page.keyboard.down("w");
  await walk(visitor, "a", () => placeOf(visitor)[0] < -0.9);
  await page.keyboard.up("w");
  expect(placeOf(visitor)[1]).toBeLessThan(1.35);

  const green = async () =>
    shareOf(
      await visitor.pixels(page.locator(".map")),
      (red, level, blue) => level > 1.5 * red && level > 1.3 * blue,
    );
  const before = await green();
  await visitor.field("Hint").check();
  await expect(visitor.status).toContainText("trail to the end");
  await expect.poll(green).toBeGreaterThan(before);
  await walk(visitor, "d", () => placeOf(visitor)[0] > 3);
  await walk(
    visitor,
    "w",
    async () => (await visitor.status.innerText()) === "You found the way out!",
  );
  await expect(page.getByRole("img", { name: "Map" })).toBeVisible();
  await page.getByRole("checkbox", { name: "Map" }).uncheck();
  await expect(page.getByRole("img", { name: "Map" })).toBeHidden();
});

test("wood shatters at a click", async ({ visitor }) => {
  await visitor.open("maze", `${small}&destructible=1&heading=90`);
  await visitor.canvas.click();
  await expect(visitor.status).toHaveText("The wood shatters.");
  await walk(visitor, "ArrowUp", () => placeOf(visitor)[1] > 2);
});

test(
  "a ladder leads to the other floor, and the end cannot be missed",
  mended,
  async ({ visitor, page }) => {
    await visitor.open("maze", "dimensions=3&size=1,1");
    await visitor.press("Climb");
    const ending = page.getByRole("heading", { name: "You found the way out!" });
    await expect(ending).toBeInViewport({ ratio: 1 });
    await page.keyboard.press("e");
    await expect(visitor.status).toContainText("Lower floor");
    await expect(ending).toBeHidden();
    await page.keyboard.press("e");
    await visitor.press("Another maze");
    await expect(visitor.command).toContainText("--seed");
    await expect(ending).toBeHidden();
  },
);

test("walking takes the keys back from a control", mended, async ({ visitor, page }) => {
  await visitor.open("maze", "size=2,2&destructible=0");
  await page.getByRole("radio", { name: "2D" }).check();
  await walk(visitor, "w", () => placeOf(visitor)[0] > 0);
  await page.keyboard.press("Space");
  await page.keyboard.press("ArrowRight");
  await expect
    .poll(() => visitor.setting("heading") ?? visitor.setting("dimensions"))
    .not.toBe("2");
  expect(visitor.setting("dimensions")).toBe("2");
  expect(placeOf(visitor)[0]).toBeGreaterThan(0);
});

test("a tap that begins and ends during a step still counts", async ({ visitor, page }) => {
  await visitor.open("maze", `${small}&heading=90`);
  // All in one task, so that no frame comes between them.
  await page.evaluate(() => {
    for (const code of ["KeyW", "ArrowRight"]) {
      for (const type of ["keydown", "keyup"]) {
        document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
      }
    }
  });
  await expect.poll(() => Number(visitor.setting("heading"))).toBeLessThan(90);
  expect(placeOf(visitor)[1]).toBeGreaterThan(0);
});

test("a blow at the sky breaks nothing", mended, async ({ visitor }) => {
  await visitor.open("maze", `${small}&destructible=1&heading=90&at=0,-1,0&map=0`);
  await visitor.canvas.click({ position: { x: 190, y: 10 } });
  await expect(visitor.status).toHaveText("The blow meets no wall.");
  expect(visitor.setting("broken")).toBeNull();
});

test("a blow through a portal breaks nothing", mended, async ({ visitor, page }) => {
  // A wooden wall stands behind this portal.
  await visitor.open("maze", "size=3,3&destructible=1&at=2,0,0&heading=0");
  await page.keyboard.press("Space");
  await expect(visitor.status).toContainText("The blow meets no wall.");
  expect(visitor.setting("broken")).toBeNull();
});

test("a walk that begins at a portal begins on its doormat", mended, async ({ visitor }) => {
  await visitor.open("maze", "seed=31");
  await walk(visitor, "w", async () => (await visitor.status.innerText()).includes("red layer"));
});

test("a portal shows the other layer, and lets one in from the front only", async ({ visitor }) => {
  const reds = async () =>
    shareOf(await visitor.pixels(), (red, green, blue) => red > 1.5 * green && red > 1.5 * blue);
  await visitor.open("maze", "size=1,1&seed=2&map=0&at=0,1,0&heading=270");
  expect(await reds()).toBe(0);
  await walk(visitor, "w", () => placeOf(visitor)[1] < -0.9);
  await expect(visitor.status).toContainText("blue layer");

  await visitor.open("maze", "size=1,1&seed=2&map=0&at=0,-1,0&heading=90");
  expect(await reds()).toBeGreaterThan(0.1);
  await walk(visitor, "w", () => placeOf(visitor)[1] > 0.9);
  await expect(visitor.status).toContainText("red layer");
  await walk(visitor, "s", () => placeOf(visitor)[1] < -0.9);
  await expect(visitor.status).toContainText("red layer");
});

test("a step that ends within a millimetre of a portal does not miss it", async ({ visitor }) => {
  // A button that is pressed by key takes one step of 0.875 m, whatever the frame rate.
  await visitor.open("maze", "size=1,1&seed=2&at=0,-0.8753,0&heading=90");
  await visitor.field("Forward").press("Enter");
  await expect.poll(() => placeOf(visitor)[1]).toBeCloseTo(0);
  await visitor.field("Forward").press("Enter");
  await expect.poll(() => placeOf(visitor)[1]).toBeGreaterThan(0.8);
  await expect(visitor.status).toContainText("red layer");
});
