import { expect } from "@playwright/test";
import { mended, shareOf, test } from "./visitor";

test("boids fly, pause, respawn, and come back from a link", async ({ visitor, page }) => {
  await visitor.open("boids", "count=200&steps=61&flow=2");
  await visitor.expectPicture(await visitor.pixels(), false);
  await visitor.press("Pause");
  await expect.poll(() => Number(visitor.setting("steps"))).toBeGreaterThan(61);
  await expect(visitor.command).toContainText(`--steps ${visitor.setting("steps")} `);
  await visitor.settled();
  const flown = await visitor.pixels();
  await page.reload();
  await visitor.expectPicture(flown);

  await visitor.field("Boids").press("ArrowRight");
  await expect(visitor.status).toHaveText("300 boids, at step 0.");
  await expect(visitor.command).toContainText("--steps 0");
  await page.getByRole("radio", { name: "3D" }).check();
  await expect(visitor.command).toContainText("--dimensions 3");
  expect((await visitor.tableOfCommand()).filter((row) => row.includes(",Cone,"))).toHaveLength(
    300,
  );
});

test("Back from Play returns to the step of the pause", mended, async ({ visitor, page }) => {
  await visitor.open("boids", "count=100&steps=5&paused=1");
  const paused = await visitor.pixels();
  await visitor.press("Play");
  await visitor.expectPicture(paused, false);
  await page.goBack();
  await visitor.expectPicture(paused);
  await expect(visitor.command).toContainText("--steps 5 -o boids.png");
});

const apart = (a: Buffer, b: Buffer, by = 1) =>
  a.filter((level, at) => Math.abs(level - b[at]) > by).length / a.length;

test("the GPU and the CPU draw the same field for each noise", async ({ visitor, page }) => {
  await visitor.open("boids", "count=1&steps=0&paused=1&octaves=3&seed=-4");
  let earlier = await visitor.pixels();
  for (const kind of ["worley", "simplex", "swirl", "perlin", "3D"]) {
    if (kind === "3D") await page.getByRole("radio", { name: kind }).check();
    else await visitor.field("Kind").selectOption(kind);
    const pictures: Buffer[] = [];
    for (const source of ["CPU", "GPU"]) {
      await visitor.field("Show it").selectOption(source.toLowerCase());
      await visitor.settled();
      await expect(visitor.status).toContainText(`drawn by the ${source}`);
      pictures.push(await visitor.pixels());
    }
    expect(apart(pictures[0], pictures[1], kind === "3D" ? 2 : 1), kind).toBeLessThan(0.001);
    expect(apart(pictures[0], earlier), kind).toBeGreaterThan(0.1);
    earlier = pictures[0];
  }
});

test("in 3D the field fills the world, and is explained", mended, async ({ visitor }) => {
  await visitor.open("boids", "count=1&steps=0&paused=1&dimensions=3");
  const upperHalf = async () => {
    const pixels = await visitor.pixels();
    return pixels.subarray(0, pixels.length / 2);
  };
  const bare = await upperHalf();
  await visitor.field("Show it").selectOption("gpu");
  await expect.poll(async () => apart(bare, await upperHalf(), 8)).toBeGreaterThan(0.05);
  await expect(visitor.status).toContainText("The haze is their noise");
});

test("the field hides no boids at low crowding", mended, async ({ visitor }) => {
  await visitor.open("boids", "count=6000&crowding=0.1&steps=0&paused=1&camera=0,0,8,0,0");
  const boids = async () =>
    shareOf(await visitor.pixels(), (...levels) => Math.max(...levels) - Math.min(...levels) > 70);
  const bare = await boids();
  await visitor.field("Show it").selectOption("gpu");
  await expect(visitor.status).toContainText("drawn by the GPU");
  expect(bare).toBeGreaterThan(0);
  expect(await boids()).toBeGreaterThan(0.95 * bare);
});

test("the field returns with a lost WebGL context", mended, async ({ visitor }) => {
  await visitor.open("boids", "count=1&steps=0&paused=1&field=gpu");
  const before = await visitor.pixels();
  await visitor.canvas.evaluate(async (canvas: HTMLCanvasElement) => {
    const extension = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    for (const [act, event] of [
      ["loseContext", "lost"],
      ["restoreContext", "restored"],
    ] as const) {
      const done = new Promise((resolve) =>
        canvas.addEventListener(`webglcontext${event}`, resolve),
      );
      extension?.[act]();
      await done;
      await new Promise((resolve) => setTimeout(resolve));
    }
  });
  await visitor.expectPicture(before);
});

test("the CPU takes over from a GPU that refuses the shader", async ({ visitor }) => {
  await visitor.prepare(
    "main.js",
    `const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      shaderSource.call(this, shader, source.includes("nearestFeature") ? "refused" : source);
    };`,
  );
  await visitor.open("boids", "count=1&paused=1&field=gpu");
  await expect(visitor.status).toContainText("drawn by the CPU");
});

test("the island pans, and every tree is there on the way back", async ({ visitor, page }) => {
  await visitor.open("terrain", "size=14&objects=300&flowers=1");
  await expect(page.locator(".caption")).toHaveText(/^The \w+ \w+ of \w+\sby \w+ \w+$/);
  const home = await visitor.pixels();
  for (const key of "ddddddw") await page.keyboard.press(key);
  await expect(visitor.status).toHaveText("At 10 east, 14 north.");
  await visitor.expectPicture(home, false);
  for (const key of "aaaaaas") await page.keyboard.press(key);
  await expect(visitor.status).toHaveText("At 0 east, 0 north.");
  await visitor.expectPicture(home);

  await visitor.drag([0.6, 0.5], [0.4, 0.5]);
  await expect(visitor.status).toHaveText(/At [1-9]\d* east, [1-9]\d* north/);
  await visitor.type("Trees", "ff0000");
  await expect
    .poll(async () =>
      shareOf(await visitor.pixels(), (red, green, blue) => red > 150 && green + blue < 20),
    )
    .toBeGreaterThan(0.02);
  await visitor.press("Random background");
  await expect(visitor.command).toContainText("--background");
  const title = "<img src=x onerror=alert(1)> it's $(exit 1) `false`";
  await visitor.type("Own title", title);
  await expect(page.locator(".caption")).toContainText(title);
  expect(
    visitor.shell(`bluebench() { printf '%s\\n' "$@"; }\n${await visitor.command.innerText()}`),
  ).toContain(`\n${title}\n`);
  expect((await visitor.tableOfCommand()).join()).toContain("(R=1.000000,G=0.000000,B=0.000000");
});

test("a picture is saved with what was typed just before", mended, async ({ visitor, page }) => {
  await visitor.open("terrain", "size=6&background=ffffff");
  await visitor.field("Own title").fill("Mine");
  await visitor.field("Background, typed").fill("102030");
  // As a tap does on a phone, this leaves the focus in the box.
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save a picture" }).dispatchEvent("click");
  await (await saving).saveAs(`${visitor.folder}/tapped.png`);
  const corner = "import PIL.Image as I; print(I.open('tapped.png').getpixel((1, 1))[:3])";
  expect(visitor.shell(`/usr/bin/python3 -c "${corner}"`)).toBe("(16, 32, 48)\n");
  await expect(page.locator(".caption")).toContainText("Mine");
  expect((await visitor.save("Save a picture")).equals(visitor.read("tapped.png"))).toBe(true);
  expect(visitor.read("tapped.png").length).toBeGreaterThan(10000);
});

test("one's own two colours outlast a try of other levels", mended, async ({ visitor }) => {
  await visitor.open("terrain", "size=4");
  await visitor.type("Lowest", "112233");
  await visitor.type("Highest", "ddeeff");
  for (const levels of ["random", "gradient", "own"])
    await visitor.field("Levels").selectOption(levels);
  await expect(visitor.command).toContainText("--colours 112233,ddeeff");
});

test("the swatches are the picture's colours", mended, async ({ visitor }) => {
  await visitor.open("terrain", "size=14&objects=300&flowers=1");
  const seeded = await visitor.pixels();
  const labels = ["Lowest", "Highest", "Trees", "Flowers", "Background"];
  const swatches = await Promise.all(labels.map((label) => visitor.field(label).inputValue()));
  const [lowest, highest, tree, flower, background] = swatches.map((swatch) => swatch.slice(1));
  const given = `colours=${lowest},${highest}&tree-colour=${tree}&flower-colour=${flower}&background=${background}`;
  await visitor.open("terrain", `size=14&objects=300&flowers=1&${given}`);
  expect(apart(seeded, await visitor.pixels(), 2)).toBe(0);
});

test("a comma in the rules leaves the caret where it is", mended, async ({ visitor, page }) => {
  await visitor.open("plant", "steps=2&rule=X=FXF");
  const rules = visitor.field("Rules, one a line");
  await rules.press("End");
  await rules.press("ArrowLeft");
  await page.keyboard.type(",F=F");
  await expect(visitor.command).toContainText("X=FX,F=FF");
});

test("a plant follows its grammar, and a bad one loses nothing", async ({ visitor, page }) => {
  await page.setViewportSize({ width: 900, height: 360 }); // a notice fits on the status line
  await visitor.open("plant", "steps=3");
  await visitor.type("Rules, one a line", "X → F[+X][-X]\nF → FF");
  await visitor.field("F draws a").selectOption("cube");
  await expect(visitor.status).toHaveText("13 shapes.");
  expect(await visitor.tableOfCommand()).toHaveLength(13);
  for (const label of ["Angle", "Twist", "Force east"]) {
    const before = await visitor.pixels();
    await visitor.field(label).press("PageUp");
    await visitor.expectPicture(before, false);
  }

  await visitor.settled();
  const good = await visitor.pixels();
  await visitor.type("Rules, one a line", "X=F[<b>X");
  await expect(visitor.messageBeside("Rules, one a line")).toContainText(
    "'F[<b>X' leaves 1 '[' open",
  );
  await expect(visitor.field("Rules, one a line")).toHaveValue("X=F[<b>X");
  await visitor.expectPicture(good);
});

test("the dungeon plays and scrubs through its stages", async ({ visitor }) => {
  await visitor.open("dungeon", "rooms=40");
  const level = await visitor.pixels();
  await visitor.field("Stage").press("Home");
  await expect(visitor.status).toContainText("Scattered");
  expect(await visitor.tableOfCommand()).toHaveLength(40);
  await visitor.expectPicture(level, false);
  await visitor.field("Stage").fill("3");
  await expect(visitor.status).toContainText("Delaunay edges");
  await visitor.field("Stage").fill("4");
  await visitor.press("Play");
  await expect(visitor.status).toContainText("Hallways");
  await visitor.expectPicture(level);
});
