// A person's own files on the Scatter page.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { zipSync } from "fflate";
import { flatRecipe, mended, test, type Visitor } from "./visitor";

const pgm = (...levels: number[]) => Buffer.from([...Buffer.from("P5 2 2 255\n"), ...levels]);
const [left, right] = [pgm(255, 0, 255, 0), pgm(0, 255, 0, 255)];
const road = "[[exclude]]\npath = [[0, 50], [100, 50]]\nwidth = 4";

/** Waits until the saved instances all pass the test. */
async function expectAll(
  visitor: Visitor,
  holds: (x: number, y: number, z: number, name: string) => boolean,
) {
  const misfits = async () =>
    (await visitor.savedRows()).filter(([x, y, z, , name]) => !holds(+x, +y, +z, name)).length;
  await expect.poll(misfits).toBe(0);
}

const expectNamed = (visitor: Visitor, text: string) =>
  expect.poll(() => visitor.setting("recipe")).toContain(text);

test("a mesh asks which way is up, and a control turns it", mended, async ({ visitor }) => {
  await visitor.open("scatter", flatRecipe());
  await visitor.drop({ "table top.OBJ": "v 0 7 0\nv 2 7 0\nv 2 7 -2\nv 0 7 -2\nf 1 2 3 4\n" });
  await visitor.press("New ground, with y up, as from Blender");
  await expectNamed(visitor, "table top.OBJ");
  await expectAll(visitor, (x, _y, z) => z === 7 && x <= 2);
  await visitor.field("Up is").selectOption("z");
  await expectAll(visitor, (_x, y) => y === 7);
});

test(
  "a dropped picture or model asks for its role, and leaves the roads",
  mended,
  async ({ visitor }) => {
    await visitor.open("scatter", flatRecipe(road));
    await visitor.drop({ "left.pgm": left });
    await visitor.press("The density of oak");
    await expectNamed(visitor, 'density = "left.pgm"');
    await visitor.drop({ "mine.gltf": readFileSync("../examples/recipes/spire.gltf") });
    await visitor.press("A model for oak");
    await expectNamed(visitor, 'models = ["mine.gltf"]');
    await visitor.drop({ "right.pgm": right });
    await visitor.press("Cancel");
    await expectAll(visitor, (x, y, z) => x < 50 && Math.abs(y - 50) >= 2 && z === 0);
  },
);

test("files of one name stay apart, from a zip or from pickers", mended, async ({ visitor }) => {
  await visitor.open("scatter", flatRecipe());
  const classes = ["pine", "rock"].map(
    (name) => `[[class]]\nname = "${name}"\ndensity = "${name}/density.pgm"\n`,
  );
  const recipe = Buffer.from(`version = 1\ncount = 60\n[ground]\nsize = 100\n${classes.join("")}`);
  const site = { "site.toml": recipe, "pine/density.pgm": left, "rock/density.pgm": right };
  await visitor.drop({ "site.zip": zipSync({ site }) });
  await expect(visitor.status).toContainText("30 pine, 30 rock");
  await expectAll(visitor, (x, _y, _z, name) => x < 50 === (name === "pine"));

  await visitor.pick("Choose the density", "density.pgm", right);
  await expect(visitor.field("Density file")).toHaveValue("density.pgm");
  await visitor.field("Class").selectOption("rock");
  await visitor.pick("Choose the density", "density.pgm", left);
  await expect(visitor.field("Density file")).toHaveValue("2/density.pgm");
  await visitor.save("Recipe");
  visitor.shell(await visitor.command.innerText());
  const rows = visitor.read("scatter.csv").toString().trim().split("\n").slice(1);
  expect(rows.filter((row) => Number.parseFloat(row) < 50 === row.includes("rock"))).toHaveLength(
    60,
  );
});

/** A recipe whose density is one's own, under the name of an example's. */
function ownWoods(name = "woods.png"): Record<string, Buffer> {
  const recipe = `version = 1\ncount = 50\n[ground]\nsize = 100\n[[class]]\nname = "elm"\ndensity = "${name}"\n`;
  return { "mine.toml": Buffer.from(recipe), [name]: left };
}

test("Back undoes a file that took an earlier one's name", mended, async ({ visitor, page }) => {
  await visitor.open("scatter", flatRecipe());
  await visitor.drop(ownWoods());
  await expect(visitor.status).toContainText("50 elm");
  const address = page.url();
  await visitor.drop({ "woods.png": right });
  await visitor.press("In place of the file of that name");
  await expect(page).not.toHaveURL(address);
  await expectAll(visitor, (x) => x > 50);
  await page.goBack();
  await expectAll(visitor, (x, _y, _z, name) => x < 50 && name === "elm");
});

test(
  "own files outlast a reload, and no example stands in for a lost one",
  mended,
  async ({ visitor, page }) => {
    await visitor.open("scatter", flatRecipe());
    await visitor.drop(ownWoods());
    await expect(visitor.status).toContainText("50 elm");
    await page.reload();
    await visitor.settled();
    await expectAll(visitor, (x) => x < 50);

    await visitor.press("Forget my files");
    await expect(page.getByText("Forgotten.")).toBeVisible();
    await page.reload();
    await expect(visitor.messageBeside("Density file")).toHaveText(
      "this browser does not hold the file woods.png; choose it, or drop it on the page",
    );
    await visitor.drop({ "renamed.pgm": left });
    await expect(visitor.status).toContainText("50 elm");
  },
);

test("unzip reads a name that is not ASCII", mended, async ({ visitor }) => {
  await visitor.open("scatter", flatRecipe());
  await visitor.drop(ownWoods("Höhe 山.pgm"));
  await expect(visitor.status).toContainText("50 elm");
  await visitor.save("Recipe");
  const listed = visitor.shell(`export LC_ALL=C.UTF-8\n${await visitor.command.innerText()}\nls`);
  expect(listed).toContain("\nHöhe 山.pgm\n");
});

test("a recipe's files may come after it", async ({ visitor }) => {
  await visitor.open("scatter", flatRecipe());
  await visitor.drop({ "mine.toml": ownWoods("../maps/woods.png")["mine.toml"] });
  await expect(visitor.messageBeside("Density file")).toContainText("does not hold the file");
  await visitor.drop({ "woods.png": left });
  await expect(visitor.status).toContainText("50 elm");
});

test("own ground is used, a photo is turned, and a bad file changes nothing", async ({
  visitor,
  page,
}) => {
  await visitor.open("scatter", flatRecipe(road));
  await visitor.pick("Choose the ground", "ramp.pgm", right);
  await expect(visitor.field("Black, white, m: white")).toHaveValue("200");
  await expectAll(visitor, (x, _y, z) => Math.abs(z - 2 * x) < 1e-6);
  expect(visitor.setting("recipe")).not.toContain("exclude");

  const address = page.url();
  await visitor.pick("Choose the ground", "<img src=x>.png", "no picture");
  await expect(visitor.messageBeside("Heightmap or mesh")).toContainText(
    "<img src=x>.png: it is not a PNG",
  );
  expect(page.url()).toBe(address);

  visitor.shell(`/usr/bin/python3 -c 'from PIL import Image
tags = Image.Exif()
tags[274] = 6
Image.linear_gradient("L").save("photo.jpg", exif=tags)'`);
  await visitor.pick("Choose the ground", "photo.jpg", visitor.read("photo.jpg"));
  await expectNamed(visitor, "photo.jpg");
  // Stored, it brightens downwards. Shown, it brightens to the left.
  await expectAll(visitor, (x, _y, z) => Math.abs(z - 2 * (100 - x)) < 3);
});

test("a survey brings its own heights, and its unit is asked for", async ({ visitor }) => {
  await visitor.open("scatter", flatRecipe());
  // Numbers this small could be degrees too.
  const header = "ncols 2\nnrows 2\nxllcenter 10\nyllcenter 20\ncellsize 0.01\n";
  await visitor.drop({ "site.asc": `${header}7 7.01\n7 7.01\n` });
  await visitor.press("metre");
  await expectNamed(visitor, "site.asc");
  await expectAll(visitor, (x, _y, z) => Math.abs(z - 7 - (x - 10)) < 1e-5);

  await visitor.drop({ "levels.r32": new Uint8Array(new Float32Array([0, 1, 0, 1]).buffer) });
  await expectNamed(visitor, "levels.r32");
  await expectAll(visitor, (x, _y, z) => Math.abs(z - x / 5) < 1e-3);
});

test("a survey's unit can be answered again, and its origin set to zero", async ({ visitor }) => {
  await visitor.open("scatter", flatRecipe());
  const grid = "ncols 2\nnrows 2\nxllcenter 10\nyllcenter 20\ncellsize 0.01\n7 7\n7 7\n";
  for (const unit of ["degree", "metre"]) {
    await visitor.pick("Choose the ground", "site.asc", grid);
    await visitor.press(unit);
    await expectNamed(visitor, `unit = "${unit}"`);
  }
  await expectAll(visitor, (x, y) => x >= 10 && y >= 20);
  await visitor.type("Origin, m: east", "0");
  await visitor.type("Origin, m: north", "0");
  await expectAll(visitor, (x, y) => x <= 0.01 && y <= 0.01);
});

test("new ground is fitted though the recipe is refused, and the same keeps its units", async ({
  visitor,
}) => {
  await visitor.open("scatter", flatRecipe("footprint = 1\nlean = 7"));
  const grid = "ncols 2\nnrows 2\nxllcenter 5000\nyllcenter 5000\ncellsize 50\n7 7\n7 7\n";
  await visitor.pick("Choose the ground", "site.asc", grid);
  await expectNamed(visitor, "scale = [0.5]");
  await visitor.type("Lean", "0");
  const inFeet = 'heightmap = "site.asc"\nheight_unit = "foot"';
  await expectNamed(visitor, "lean = 0");
  await visitor.drop({
    "r.toml": `${visitor.setting("recipe")}`.replace('heightmap = "site.asc"', inFeet),
  });
  await expectNamed(visitor, inFeet);
  await visitor.pick("Choose the ground", "site.asc", grid);
  await expectAll(visitor, (_x, _y, z) => Math.abs(z - 7 * 0.3048) < 1e-6);
});

test("ground that stands in for a missing one leaves the rules alone", async ({ visitor }) => {
  await visitor.open("scatter", flatRecipe());
  const rules = `[[class]]\nname = "elm"\nper_hectare = 900\nheight = [2, 18]\n${road}`;
  const ground = 'heightmap = "a.tif"\nsize = 70\nheight = [0, 20]';
  await visitor.drop({ "mine.toml": `version = 2\n[ground]\n${ground}\n${rules}` });
  await expect(visitor.messageBeside("Heightmap or mesh")).toContainText("does not hold");
  await visitor.pick("Choose the ground", "ramp.pgm", right);
  await expectNamed(visitor, "ramp.pgm");
  expect(visitor.setting("recipe")).toContain(rules);
});

test("paint outlasts its recipe coming alone, and a new picture under it", async ({ visitor }) => {
  await visitor.open("scatter", `${flatRecipe()}&tool=less&brush=30`);
  await visitor.pick("Choose the density", "mask.pgm", left);
  await expectNamed(visitor, "mask.pgm");
  await visitor.settled();
  await visitor.drag([0.5, 0.5], [0.5, 0.5]);
  await expectNamed(visitor, "painted-1.png");
  await visitor.drop({ "recipe.toml": `${visitor.setting("recipe")}`.replace("oak", "elm") });
  await expect(visitor.status).toContainText("elm");
  await visitor.drop({ "mask.pgm": right });
  await visitor.press("In place of the file of that name");
  const [east, north] = JSON.parse(`${visitor.setting("paint")}`)[0].strokes[0].slice(3);
  await expectAll(visitor, (x, y) => x > 50 && Math.hypot(x - 100 * east, y - 100 * north) > 14);
});
