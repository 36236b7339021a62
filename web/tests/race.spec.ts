import { expect, type Locator } from "@playwright/test";
import { mended, pointsIn, siteAddress, test } from "./visitor";

/** The colour of a canvas at each place, with y up. */
function coloursAt(canvas: Locator, places: number[][]): Promise<number[][]> {
  return canvas.evaluate((element: HTMLCanvasElement, all) => {
    const side = element.width;
    const { data } = (element.getContext("2d") as CanvasRenderingContext2D).getImageData(
      0,
      0,
      side,
      side,
    );
    return all.map(([x, y]) => {
      const at = 4 * (Math.floor((1 - y) * side) * side + Math.floor(x * side));
      return [...data.slice(at, at + 4)];
    });
  }, places);
}

test("the dots are the command's, and only blue noise has a dark middle", async ({
  visitor,
  page,
}) => {
  await visitor.open("race");
  await visitor.type("Seed", "12");
  await visitor.type("Points", "400");
  await expect(visitor.status).toHaveText("400 points on each side.");
  visitor.shell(await visitor.command.innerText());
  const middle = [0.42, 0.46, 0.54, 0.58].flatMap((x) =>
    [0.44, 0.48, 0.52, 0.56].map((y) => [x, y]),
  );
  const brightness: number[] = [];
  for (const [title, file] of [
    ["Random", "random.csv"],
    ["Blue noise", "blue.csv"],
  ]) {
    const colours = await coloursAt(
      visitor.field(`${title} points`),
      pointsIn(visitor.read(file).toString()),
    );
    expect(colours.map((colour) => colour[3])).toEqual(Array(400).fill(255));
    const power = await coloursAt(visitor.field(`${title} spectrum`), middle);
    brightness.push(power.reduce((sum, [red]) => sum + red, 0));
  }
  expect(brightness[1]).toBeLessThan(brightness[0] / 2);

  await page.goBack();
  await expect(visitor.status).toHaveText("600 points on each side.");
  await expect(visitor.field("Seed")).toHaveValue("12");
});

test(
  "stepping starts at the first point, and measures around the edges",
  mended,
  async ({ visitor, page }) => {
    await visitor.open("race", "count=16");
    await page.getByRole("radio", { name: "Step through" }).check();
    await expect(visitor.status).toContainText("Point 1 goes anywhere");
    await expect(page.locator(".marks")).toContainText("The square wraps");
    const points = pointsIn(visitor.shell("bluebench sample -n 8 --method sieve"));
    await expect(visitor.status).toContainText(points[0][0].toFixed(3));
    let crossings = 0;
    for (let placed = 1; placed < points.length; placed++) {
      await visitor.press("Step");
      await visitor.settled();
      const [x, y] = points[placed];
      const copies = points
        .slice(0, placed)
        .flatMap(([atX, atY]) =>
          [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((up) => [atX + right, atY + up])),
        );
      const apart = ([atX, atY]: number[]) => Math.hypot(atX - x, atY - y);
      const [nearest] = copies.sort((a, b) => apart(a) - apart(b));
      const isAcross = nearest.some((at) => at < 0 || at > 1);
      const story = await visitor.status.innerText();
      expect(story).toContain(
        `best of ${5 * placed} candidates, at (${x.toFixed(3)}, ${y.toFixed(3)})`,
      );
      expect(story).toContain(
        `${apart(nearest).toFixed(4)} away${isAcross ? ", across the edge" : ";"}`,
      );
      expect(Number(/runner-up's is (.*)\./.exec(story)?.[1])).toBeLessThan(apart(nearest) + 1e-4);
      crossings += Number(isAcross);
      if (placed > 2) continue;
      // With so few points the margin is at its widest. The winner, its line and the copy are drawn.
      const places = [[x, y], [(x + nearest[0]) / 2, (y + nearest[1]) / 2], nearest];
      const drawn = places.map((place) => place.map((at) => (at + 0.52) / 2.04));
      const [dot, line, [red]] = await coloursAt(visitor.canvas, drawn);
      expect([dot, line]).toEqual(Array(2).fill([217, 98, 15, 255]));
      expect(red).toBeLessThan(225);
    }
    expect(crossings).toBeGreaterThan(0);
    expect(pointsIn(visitor.shell(await visitor.command.innerText()))).toEqual(points);
  },
);

test("stepping shows each index's work", async ({ visitor, page }) => {
  await visitor.open("race", "view=steps&placed=300");
  const work = async (index: string) =>
    Number(await visitor.field(`Distances by ${index}`).getAttribute("value"));
  await expect(page.locator("#panel")).toContainText("1,500 × 300 = 450,000");
  expect(await work("linear")).toBeGreaterThan(300 * 1500);
  expect(await work("grid")).toBeLessThan(30 * 1500);
  const onGrid = await visitor.pixels();
  await visitor.field("Index").selectOption("quadtree");
  await visitor.expectPicture(onGrid, false);

  await visitor.press("Play");
  await expect.poll(() => Number(visitor.setting("placed"))).toBeGreaterThan(302);
  await visitor.press("Pause");
});

/** Runs take exactly N, N² or N³, but every seventh is disturbed. A sieve's never ends. */
const madeUpTimes = `let runs = 0;
addEventListener("message", (event) => {
  const { job, settings } = event.data.request;
  if (job !== "timeSample") return;
  event.stopImmediatePropagation();
  const power = settings.method === "delaunay" ? 1 : settings.index === "linear" ? 3 : 2;
  const seconds = (power > 1 ? 0.002 : 0.06) * (settings.count / 64) ** power;
  if (settings.method !== "sieve") postMessage({ result: { seconds: seconds * (++runs % 7 ? 1 : 3) } });
});`;

test(
  "the three curves get their exponents, and the command gives that plot",
  mended,
  async ({ visitor, page }) => {
    await visitor.prepare("worker.js", madeUpTimes);
    await visitor.open("race", "view=timing");
    const three = ["plain, no index: N3.0", "plain on grid: N2.0", "delaunay: N1.0"];
    const keys = page.locator(".plot .key");
    await expect(keys).toHaveText(three);
    await expect(page.locator(".plot .guide")).toHaveCount(3);
    await expect(page.locator(".curves")).toContainText("a full nearest query for each candidate");

    const command = await visitor.command.innerText();
    expect(command).toContain('index = "linear"\nn = [64, 128, 256, 512]');
    const quick = command
      .replace(/256, .*]/g, "256]")
      .replace("repetitions = 3", "repetitions = 1\nmin_time = 0.001");
    visitor.shell(quick.replace("race.png", "race.svg"));
    for (const label of ["plain, no index", "plain on grid", "delaunay"]) {
      expect(visitor.read("race.svg").toString()).toContain(label);
    }

    await visitor.field("Method").selectOption("delaunay");
    await expect(visitor.field("On the index")).toBeHidden();
    await visitor.field("Method").selectOption("sieve");
    await visitor.press("Add this curve");
    await visitor.press("Stop");
    await expect(visitor.status).toHaveText("Stopped.");
    await expect(keys).toHaveText([...three, "sieve on grid"]);
    await visitor.press("Remove sieve on grid");
    await visitor.press("Remove plain on grid");
    await expect(keys).toHaveText([three[0], three[2]]);

    // No run could end now, so the plot must be the one that was kept.
    await visitor.stall("timeSample");
    await page.goto(`${siteAddress}?page=race&again`);
    await page.getByRole("radio", { name: "Time it" }).check();
    await expect(keys).toHaveText(three);
    await expect(visitor.status).toContainText("Done.");
  },
);
