// The site's own WebAssembly against the command.

import { expect } from "@playwright/test";
import { askWorker } from "./browser";
import { pointsIn, test } from "./visitor";

test("every method on every index gives the command's points", async ({ visitor, page }) => {
  await visitor.open("race", "count=16");
  const [catalog] = await page.evaluate(askWorker, [{ job: "catalog" }]);
  const methods = (catalog.methods as { name: string }[]).map(({ name }) => name);
  const indexes = catalog.indexes as string[];
  expect(methods).toEqual(
    expect.arrayContaining(["plain", "bounded", "sieve", "leap", "delaunay"]),
  );
  const timing = { job: "timeSample", settings: { count: "64", seed: "0" } };
  expect((await page.evaluate(askWorker, [timing]))[0].seconds).toBeGreaterThan(0);
  expect(indexes.length).toBeGreaterThanOrEqual(5);
  for (const method of methods) {
    const wanted = pointsIn(visitor.shell(`bluebench sample -n 300 --seed=-7 --method ${method}`));
    const requests = indexes.map((index) => ({
      job: "compare",
      settings: { count: "300", seed: "-7", method, index },
    }));
    for (const { blue } of await page.evaluate(askWorker, requests)) {
      expect([...(blue as { points: Float64Array }).points], method).toEqual(wanted.flat());
    }
  }
});

const scenes = {
  terrain: { size: "14", at: "40,-7", objects: "200", flowers: "2" },
  plant: { steps: "3", twist: "10", force: "0,0,-0.05" },
  dungeon: { rooms: "40" },
  boids: { count: "200", steps: "5", noise: "worley", dimensions: "3" },
  maze: { size: "4,3" },
};

test("each scene has the command's shapes, in its places", async ({ visitor, page }) => {
  await visitor.open("race", "count=16");
  for (const [scene, settings] of Object.entries(scenes)) {
    const request = { job: "scene", scene, settings: { ...settings, seed: "5" } };
    const [{ frames }] = await page.evaluate(askWorker, [request]);
    const [{ instances }] = frames as { instances: Float32Array }[];
    const flags = Object.entries(request.settings).map(([name, text]) => `--${name}=${text}`);
    const table = visitor.shell(`bluebench scene ${scene} ${flags.join(" ")} -o t.csv; cat t.csv`);
    // A table is in centimetres, with y mirrored.
    const places = [...table.matchAll(/^\w+,\w+,"\(X=(.+?),Y=(.+?),Z=(.+?)\)/gm)];
    expect(places.length).toBe(instances.length / 12);
    const errors = places.flatMap((place, row) =>
      [100, -100, 100].map((unit, axis) =>
        Math.abs(Number(place[axis + 1]) / unit - instances[12 * row + 2 + axis]),
      ),
    );
    expect(Math.max(...errors), scene).toBeLessThan(1e-4);
  }
});

test("two windows on the terrain hold the same trees where they overlap", async ({
  visitor,
  page,
}) => {
  await visitor.open("race", "count=16");
  const windows = ["0,0", "9,-4"].map((at) => ({
    job: "scene",
    scene: "terrain",
    settings: { seed: "0", size: "40", at, "tree-colour": "000001" },
  }));
  const [first, second] = (await page.evaluate(askWorker, windows)).map(({ frames }) => {
    const [{ instances }] = frames as { instances: Float32Array }[];
    const rows = Array.from({ length: instances.length / 12 }, (_, row) => [
      ...instances.slice(12 * row, 12 * row + 5),
    ]);
    return rows.filter(([, colour, x, y]) => colour === 1 && Math.hypot(x - 4, y + 2) < 14);
  });
  expect(first.length).toBeGreaterThan(20);
  expect(second).toEqual(first);
});
