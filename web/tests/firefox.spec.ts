// One change on each page, in Debian's Firefox.

import { expect } from "@playwright/test";
import { lightPages, shareOf, test } from "./visitor";

test("every page draws, and follows a change", async ({ visitor, page }) => {
  const changes = {
    race: ["Points", "200"],
    scatter: ["All shares", "50"],
    boids: ["Frequency", "5"],
    terrain: ["Size", "5"],
    plant: ["Rewrites", "3"],
    maze: ["Seed", "31"],
    dungeon: ["How many", "14"],
  };
  for (const [name, [label, text]] of Object.entries(changes)) {
    const field = name === "boids" ? "&field=gpu" : "";
    await visitor.open(name, lightPages[name as keyof typeof changes] + field);
    const before = await visitor.pixels();
    expect(
      shareOf(before, (red) => red !== before[0]),
      name,
    ).toBeGreaterThan(0.003);
    await visitor.type(label, text);
    await visitor.expectPicture(before, false);
    await expect(page.getByRole("alert").filter({ hasText: /./ })).toHaveCount(0);
    if (field) await expect(visitor.status).toContainText("drawn by the GPU");
    if (name === "race") {
      await page.getByRole("radio", { name: "Step through" }).check();
      await visitor.press("Step");
      await expect(visitor.status).toContainText("best of 5 candidates");
      await page.getByRole("radio", { name: "Time it" }).check();
      await expect(page.locator(".plot circle").nth(2)).toBeAttached();
    } else if (name === "scatter") {
      await visitor.drop({ "white.pgm": "P5 1 1 127\n~" });
      await visitor.press("The density of oak");
      await expect(visitor.field("Density file")).toHaveValue("white.pgm");
      await page.reload();
      await expect(visitor.status).toContainText("50 oak");
    }
  }
});
