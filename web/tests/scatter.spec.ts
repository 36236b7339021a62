import { expect } from "@playwright/test";
import { flatRecipe, mended, test } from "./visitor";

/** The rows that are in only one of two tables. */
function changed(before: string[][], after: string[][]): string[][] {
  const [old, now] = [before, after].map((rows) => new Set(rows.map(String)));
  return [...before, ...after].filter((row) => old.has(String(row)) !== now.has(String(row)));
}

test("the saved valley is the command's, with a class edited and painted", async ({
  visitor,
  page,
}) => {
  await visitor.open("scatter", "tool=less");
  await expect(visitor.status).toHaveText(/^[\d,]+ pine, 1,800 rock, 1,200 shrub\./);
  await visitor.type("Per hectare", "20");
  await visitor.type("All shares", "500");
  await visitor.type("Name", '<b>fir</b>, "tall"');
  await expect(visitor.status).toContainText(/^\d{3} <b>fir<\/b>, "tall", 300 rock/);
  await visitor.drag([0.3, 0.5], [0.7, 0.55]);
  await expect(visitor.field("Density file")).toHaveValue("painted-1.png");
  await expect(visitor.status).toContainText("stayed put");

  const ours = await visitor.savedRows();
  const glb = await visitor.save("glb");
  await visitor.save("Recipe");
  visitor.shell(await visitor.command.innerText());
  const theirs = visitor.read("scatter.csv").toString().trim().split("\n").slice(1);
  // The rotation, before the last three columns, goes through each platform's own sine.
  const unturned = (row: string[]) => [...row.slice(0, -7), ...row.slice(-3)].join();
  expect(ours.map(unturned)).toEqual(theirs.map((row) => unturned(row.split(","))));
  expect(glb.subarray(0, 4).toString()).toBe("glTF");
  expect(glb.length).toBe(visitor.read("scatter.glb").length);

  await visitor.pick("Open a recipe", "recipe.zip", visitor.read("recipe.zip"));
  await expect.poll(() => visitor.setting("files")).toContain("painted-1.png");
  expect(changed(ours, await visitor.savedRows())).toEqual([]);
  await visitor.field("Class").selectOption("rock");
  await page.getByRole("radio", { name: "Paint" }).check();
  await visitor.drag([0.5, 0.5], [0.5, 0.5]);
  await expect(visitor.field("Density file")).toHaveValue("painted-2.png");
  await visitor.type("Name", "shrub");
  await expect(visitor.messageBeside("Name")).toHaveText("there is a class 'shrub' already");
});

test("a road takes away only what it covers, and Back undoes it", async ({ visitor, page }) => {
  await visitor.open("scatter", `${flatRecipe()}&tool=road&brush=10`);
  await visitor.type("Origin, m: east", "4,500,000");
  const before = await visitor.savedRows();
  for (const key of "aaaeddddde") await page.keyboard.press(key);
  await expect(visitor.status).toContainText("stayed put");
  const path: number[][] = JSON.parse(
    /path = (.*)/.exec(visitor.setting("recipe") ?? "")?.[1] ?? "",
  );
  const [[ax, ay], [bx, by]] = [path[0], path[path.length - 1]];
  const fromRoad = ([x, y]: string[]) => {
    const along =
      ((+x - ax) * (bx - ax) + (+y - ay) * (by - ay)) / Math.hypot(bx - ax, by - ay) ** 2;
    const share = Math.min(Math.max(along, 0), 1);
    return Math.hypot(+x - ax - share * (bx - ax), +y - ay - share * (by - ay));
  };
  const after = await visitor.savedRows();
  expect(before.filter((row) => fromRoad(row) < 4.9).length).toBeGreaterThan(5);
  expect(after.filter((row) => fromRoad(row) < 4.9)).toEqual([]);
  expect(changed(before, after).filter((row) => fromRoad(row) > 5.1)).toEqual([]);

  const withRoad = await visitor.pixels();
  await page.goBack();
  await visitor.expectPicture(withRoad, false);
  expect(changed(before, await visitor.savedRows())).toEqual([]);
});

test("a stroke changes only what it touches", mended, async ({ visitor, page }) => {
  const ferns = 'footprint = 1\n[[class]]\nname = "fern"\nshare = 2\naway = { oak = 2 }';
  await visitor.open("scatter", `${flatRecipe(ferns)}&tool=more&brush=30`);
  const fromMiddle = ([x, y]: string[]) => Math.hypot(+x - 50, +y - 50);
  const oaksWithin = (rows: string[][]) =>
    rows.filter((row) => row[4] === "oak" && fromMiddle(row) < 13).length;
  const before = await visitor.savedRows();
  for (const tool of ["Paint", "Erase"]) {
    await page.getByRole("radio", { name: tool }).check();
    const paint = visitor.setting("paint");
    await visitor.drag([0.5, 0.5], [0.5, 0.5]);
    await expect.poll(() => visitor.setting("paint")).not.toBe(paint);
    await visitor.settled();
    const after = await visitor.savedRows();
    // The brush's radius, the ferns' distance from an oak, and a little for the aim.
    expect(changed(before, after).filter((row) => fromMiddle(row) > 15 + 2 + 2)).toEqual([]);
    if (tool === "Paint") expect(oaksWithin(after)).toBeGreaterThan(2 * oaksWithin(before));
    else expect(oaksWithin(after)).toBe(0);
  }
});

test("paint leaves each amount its meaning, and takes its headroom with it", async ({
  visitor,
}) => {
  await visitor.open("scatter", `${flatRecipe()}&tool=less`);
  const amounts = { "Or spacing": "4", "Per hectare": "400" };
  const unpainted: string[][][] = [];
  for (const [label, text] of Object.entries(amounts)) {
    await visitor.type(label, text);
    unpainted.push(await visitor.savedRows());
  }
  await visitor.drag([0.5, 0.5], [0.5, 0.5]);
  await expect(visitor.field("Density file")).toHaveValue("painted-1.png");
  await expect(visitor.field("Per hectare")).toHaveValue("400");
  for (const [number, [label, text]] of Object.entries(amounts).entries()) {
    await visitor.type(label, text);
    expect(changed(unpainted[number], await visitor.savedRows()).length).toBeLessThan(4);
  }
  await visitor.type("Density file", "");
  expect(changed(unpainted[1], await visitor.savedRows())).toEqual([]);
});

test("the controls write the keys of version 2", async ({ visitor }) => {
  await visitor.open("scatter", flatRecipe());
  const typed = {
    "Or a count": "70",
    "Heights, m: to": "9",
    "Fade over: metres": "2,5",
    "Clumps: size": "20",
    "Clumps: cover": "0.4",
    "Sink, m": "0.5",
    "Model files": "pine.gltf, spire.gltf",
  };
  for (const [label, text] of Object.entries(typed)) await visitor.type(label, text);
  await expect(visitor.status).toContainText("70 oak.");
  expect(visitor.setting("recipe")).toContain(`count = 70
height = [-inf, 9]
fade = { height = 2.5 }
clumps = { size = 20, cover = 0.4 }
sink = 0.5
models = ["pine.gltf", "spire.gltf"]`);
  await visitor.type("Or spacing", "10");
  await expect(visitor.field("Or a count")).toHaveValue("");
  await visitor.type("Or a share", "2");
  await expect(visitor.status).toContainText("1,000 oak.");
  await visitor.type("Footprint, m", "20");
  await expect(visitor.status).toContainText("of 1,000 oak.");
  await expect(visitor.page.locator("#panel")).toContainText("no room is left by the rule");
});

test("a bad value is shown on its own class, and loses nothing", mended, async ({ visitor }) => {
  await visitor.open("scatter", flatRecipe('[[class]]\nname = "fern"'));
  await visitor.type("Lean", "steep");
  await expect(visitor.messageBeside("Lean")).toContainText("'steep' is not a number");
  await visitor.field("Class").selectOption("fern");
  await visitor.type("Footprint, m", "1");
  await visitor.settled();
  await expect(visitor.messageBeside("Lean")).toBeEmpty();
  await expect(visitor.messageBeside("Class")).toContainText("in the class 'oak', lean: 'steep'");

  await visitor.press("CSV");
  await expect(visitor.page.locator("#trouble")).toContainText("scatter.csv was not saved");
  await visitor.save("Recipe");
  expect(visitor.shell("unzip -p recipe.zip")).toContain('lean = "steep"');
  await visitor.field("Class").selectOption("oak");
  await expect(visitor.field("Lean, typed")).toHaveValue("steep");
  await expect(visitor.messageBeside("Lean")).toContainText("'steep' is not a number");
});

test("two saves in quick succession give two files", mended, async ({ visitor, page }) => {
  // The first takes long enough for a newer request to have replaced it.
  await visitor.prepare(
    "worker.js",
    `const post = postMessage;
    self.postMessage = (data, options) => setTimeout(() => post(data, options), data.result?.file ? 600 : 0);`,
  );
  await visitor.open("scatter", flatRecipe());
  const names: string[] = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  await page.evaluate(() => {
    for (const button of document.querySelectorAll("button")) {
      if (["CSV", "glb"].includes(button.textContent)) button.click();
    }
  });
  await expect.poll(() => names).toEqual(["scatter.csv", "scatter.glb"]);
});

test("a control keeps the recipe's comments", mended, async ({ visitor }) => {
  await visitor.open("scatter", flatRecipe("# by the river\nlean = 0.2   # a little"));
  await visitor.type("Lean", "0.7");
  await expect
    .poll(() => visitor.setting("recipe"))
    .toContain("# by the river\nlean = 0.7   # a little");
});
