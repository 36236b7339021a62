// Addresses as release 1.1 made them, and what they showed there.

import { expect } from "@playwright/test";
import { siteAddress, test } from "./visitor";

const links = [
  [
    "race#view=steps&index=kdtree",
    "Point 41 is the best of 200 candidates, at (0.282, 0.807).",
    "--index kdtree",
  ],
  [
    "boids#count=100&paused=1&steps=72&field=cpu",
    "drawn by the CPU",
    "boids -n 100 --steps 72 -o boids.png",
  ],
  [
    "terrain#size=8&colours=112233,ffe8a3&title=A+%26+B&at=2,2&camera=10,0,1,0,0",
    "At 2 east, 2 north.",
    "--at 2,2 --colours 112233,ffe8a3 --size 8 --title 'A & B'",
  ],
  [
    "plant#steps=2&angle=30&axiom=A&rule=A%3DFF%5B%26A%5D%2F%2F%2F%2F%5B%26A%5D%2F%2F%2F%2F%5B%26A%5D",
    "12 shapes.",
    "--angle 30 --axiom A --rule 'A=FF[&A]////[&A]////[&A]' --steps 2",
  ],
  [
    "maze#size=2,2&destructible=1&dimensions=3&heading=60&at=0.438,0.758,0&broken=1",
    "Lower floor.",
    "--destructible 1 --dimensions 3 --size 2,2",
  ],
  ["dungeon#rooms=10&stage=delaunay", "Delaunay edges", "--rooms 10 --stage delaunay"],
  [
    "scatter#recipe=version+%3D+1%0Acount+%3D+200%0A%0A%5Bground%5D%0Asize+%3D+%5B+100,+100+%5D%0A%0A%5B%5Bclass%5D%5D%0Aname+%3D+%22oak%22%0Adensity+%3D+%22painted-1.png%22%0Amodel+%3D+%22pine.gltf%22%0A&tool=less&brush=60&paint=%5B%7B%22name%22%3A%22painted-1.png%22,%22base%22%3A%22woods.png%22,%22strokes%22%3A%5B%5B0,0.3,0.3,0.4659,0.6161,0.4659,0.6161%5D%5D%7D%5D",
    "200 oak.",
    "bluebench scatter recipe.toml",
  ],
];

test("links from release 1.1 open as they did", async ({ visitor, page }) => {
  for (const [link, status, command] of links) {
    await visitor.follow(`?page=${link}`);
    await expect(visitor.status).toContainText(status);
    await expect(visitor.command).toContainText(command);
    await expect(page.getByRole("alert").filter({ hasText: /./ })).toHaveCount(0);
  }
  const fromStroke = (await visitor.savedRows()).map(([x, y]) =>
    Math.hypot(+x - 46.59, +y - 61.61),
  );
  expect(Math.min(...fromStroke)).toBeGreaterThan(29.5);

  await visitor.stall("timeSample");
  await page.goto(`${siteAddress}?page=race#view=timing&index=kdtree&race=methods`);
  await expect(page.locator(".plot .key")).toHaveText([
    ...["plain", "bounded", "sieve", "leap"].map((method) => `${method} on kdtree`),
    "delaunay",
  ]);
  await visitor.press("Remove delaunay");
  expect([visitor.setting("version"), visitor.setting("race")]).toEqual(["2", null]);
});
