import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { lightPages, mended, siteAddress, test } from "./visitor";

test("the first page takes under 1.5 MB, compressed", async ({ visitor, page }) => {
  const fetched = new Set<string>();
  page.on("request", (request) => fetched.add(request.url()));
  await page.route("**", (route) => route.continue()); // which turns the cache off
  await page.goto(siteAddress);
  await expect(visitor.status).toContainText("600 points");
  let bytes = 0;
  for (const address of fetched)
    bytes += gzipSync(await (await page.request.get(address)).body()).length;
  console.log(`The first page: ${bytes} bytes under gzip.`);
  expect([...fetched].join()).toContain("core.wasm");
  expect(bytes).toBeLessThan(1_500_000);
});

test("long work shows progress, and can be cancelled or replaced", async ({ visitor, page }) => {
  await page.goto(`${siteAddress}?page=plant#steps=8&light=1&draw=cube`);
  await expect(page.getByRole("progressbar", { name: "seeking light" })).toHaveAttribute(
    "value",
    /0\.\d/,
  );
  await visitor.press("Cancel");
  await expect(visitor.status).toContainText("Cancelled");
  await expect(page.getByRole("progressbar")).toBeHidden();

  await visitor.press("Go on");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await visitor.type("Rewrites", "1");
  await expect(visitor.status).toContainText("Most light");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("a bad address gets a message, and stays text", async ({ visitor, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await visitor.open("dungeon", `rooms=${markup}&__proto__=1&camera=1`);
  await expect(visitor.messageBeside("How many")).toHaveText(`'${markup}' is not a number`);
  await expect(page.locator("#trouble")).toContainText("no setting '__proto__'");
  await expect(page.locator("#trouble")).toContainText("camera: it takes five numbers");
  await visitor.type("How many", "12");
  await expect(visitor.command).toContainText("--rooms 12");
  await expect(visitor.messageBeside("How many")).toBeEmpty();

  for (const [name, settings, message] of [
    [markup, "", `There is no page '${markup}'`],
    ["race", "view=%", "'%' is not one of compare"],
    ["race", "count=1e9", "from 16 to 20000"],
    ["race", "version=3&count=16", "comes from a later playground"],
    ["race", "view=timing&curves=plain-x", "there is no curve 'plain-x'"],
    ["maze", "at=-50,0,0", "not a place in this maze"],
    ["scatter", "recipe=[[", "recipe.toml:1"],
    ["scatter", `${lightPages.scatter}&paint=[1]`, "strokes in the address are damaged"],
    ["scatter", `${lightPages.scatter}&files={"../a":"1"}`, "names in the address are damaged"],
    // toml++ 3.3 has undefined behaviour on this range of letters.
    [
      "scatter",
      "recipe=slope° = 1",
      "recipe.toml:1: Error while parsing key-value pair: expected '='",
    ],
    ["scatter", "recipe=°", "recipe.toml:1: Error while parsing root table: expected keys"],
  ]) {
    const isOpen = page.url().includes(`=${name}&`);
    await (isOpen
      ? page.goto(`${page.url().split("#")[0]}#${new URLSearchParams(`version=2&${settings}`)}`)
      : visitor.open(name, settings));
    await expect(page.getByRole("alert").filter({ hasText: message })).toBeVisible();
  }
});

test("without WebGL a page says so, and the race still runs", async ({ visitor, page }) => {
  await visitor.prepare(
    "main.js",
    `const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "2d" ? getContext.call(this, kind) : null;
    };`,
  );
  for (const name of Object.keys(lightPages).slice(1)) {
    await visitor.open(name);
    await expect(page.locator("#stage")).toContainText("needs WebGL");
  }
  await page.getByRole("link", { name: "Race" }).click();
  await expect(visitor.status).toContainText("600 points");
});

test("keys alone reach a page, turn its picture and set a control", async ({ visitor, page }) => {
  await visitor.open("dungeon", lightPages.dungeon);
  const before = await visitor.pixels();
  const tabTo = async (selector: string) => {
    while (!(await page.locator(`${selector}:focus`).count())) await page.keyboard.press("Tab");
  };
  await tabTo("canvas");
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => visitor.setting("camera")).toBe("10,0,1,0,0");
  await tabTo("[type=range]");
  await visitor.expectPicture(before, false);
  await page.keyboard.press("ArrowLeft");
  await expect(visitor.status).toContainText("Loops");
  await page.goBack();
  await page.goBack();
  await visitor.expectPicture(before);
});

/** Runs in the page. What is cut off, covered or unlabelled. */
function misfits(): string[] {
  const stage = (document.querySelector("#stage") as Element).getBoundingClientRect();
  const parts = [...document.querySelectorAll("#stage :is(canvas, h2, button, .caption)")];
  const cut = parts.filter((part) => {
    const { left, top, right, bottom, width } = part.getBoundingClientRect();
    const outside = Math.max(
      stage.left - left,
      stage.top - top,
      right - stage.right,
      bottom - stage.bottom,
    );
    return width > 0 && (outside > 1 || part.scrollWidth > width + 1);
  });
  const wide = [
    ...document.querySelectorAll("nav a, #side :is(input, select, textarea, button)"),
  ].filter((part) => part.getBoundingClientRect().right > innerWidth + 1);
  const unlabelled = [
    ...document.querySelectorAll<HTMLInputElement>("input, select, textarea"),
  ].filter((field) => !field.labels?.length && !field.ariaLabel);
  const small = stage.height < 180 || stage.bottom > innerHeight ? ["the stage"] : [];
  return [...small, ...[...cut, ...wide, ...unlabelled].map((part) => part.outerHTML)];
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 } });

  test(
    "every page fits either way up, and labels each control",
    mended,
    async ({ visitor, page }) => {
      const pages = [...Object.entries(lightPages), ["race", "view=steps"]];
      for (const [name, settings] of pages) {
        await visitor.open(
          name,
          `${settings}${name === "terrain" ? `&title=${"W".repeat(40)}` : ""}`,
        );
        await expect(visitor.canvas).toBeVisible();
        for (const [width, height] of [
          [320, 568],
          [568, 320],
        ]) {
          await page.setViewportSize({ width, height });
          await expect.poll(() => page.evaluate(misfits), `${name} at ${width}`).toEqual([]);
        }
      }
    },
  );

  test("fingers pan, pinch and walk", async ({ visitor, page }) => {
    const device = await page.context().newCDPSession(page);
    await device.send("Emulation.setTouchEmulationEnabled", { enabled: true });
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...places: number[][]) =>
      device.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: places.map(([x, y], id) => ({ x, y, id })),
      });
    await visitor.open("terrain", lightPages.terrain);
    await touch("touchStart", [250, 200]);
    await touch("touchMove", [100, 200]);
    await touch("touchEnd");
    await expect(visitor.status).toHaveText(/At [1-9]/);
    await touch("touchStart", [150, 200], [200, 200]);
    await touch("touchMove", [125, 200], [225, 200]);
    await touch("touchEnd");
    await expect.poll(() => Number(visitor.setting("camera")?.split(",")[2])).toBeCloseTo(2, 1);

    await visitor.open("scatter", `${lightPages.scatter}&tool=road`);
    await touch("touchStart", [150, 200]);
    await touch("touchStart", [150, 200], [200, 200]);
    await touch("touchMove", [125, 200], [225, 200]);
    await touch("touchEnd");
    await expect.poll(() => visitor.setting("camera")).not.toBeNull();
    expect(visitor.setting("recipe")).not.toContain("road");
    await touch("touchStart", [150, 200]);
    await touch("touchMove", [220, 200]);
    await touch("touchEnd");
    await expect.poll(() => visitor.setting("recipe")).toContain("road");

    await visitor.open("maze", "dimensions=2&size=3,1");
    const pad = await visitor.field("Forward").boundingBox();
    await touch("touchStart", [(pad?.x ?? 0) + 20, (pad?.y ?? 0) + 20]);
    await expect(visitor.status).toHaveText("You found the way out!");
    await touch("touchEnd");
    await device.detach();
  });
});
