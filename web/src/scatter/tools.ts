// What a line on the ground becomes: a road in the recipe, or a stroke of a class's density.

import type { Vector3 } from "three";
import { rounded } from "../dom";
import type { View } from "../draw/view";
import type { Page } from "../page";
import type { Ground } from "./ground";
import { freshName, headroomOf, type Painting } from "./painting";
import { Pen } from "./pen";
import { hasShare, type Recipe } from "./recipe";
import { type Table, tablesIn } from "./toml";

export const usualTools = { tool: "look", brush: "3", paint: "[]" };

/** How a class fared in the picture. */
export interface Tally {
  name: string;
  colour: string;
  placed: number;
  wanted: number;
  /** If it has a count, the density that gives the same instances; 0 if there is none. */
  perHectare: number;
}

/** A count would make up elsewhere for what a stroke takes or adds, so it becomes a density. */
function pinAmounts(recipe: Table, tallies: Tally[], paintings: Painting[]): void {
  for (const [number, kind] of tablesIn(recipe.class).entries()) {
    const { wanted, perHectare } = tallies[number];
    if (!hasShare(kind) && !("count" in kind)) continue;
    delete kind.share;
    if (perHectare > 0) {
      delete kind.count;
      // A hair more, since the last instance is due at exactly that.
      kind.per_hectare = Number(
        ((perHectare / headroomOf(kind, paintings)) * (1 + 2e-7)).toPrecision(8),
      );
    } else {
      kind.count = wanted;
    }
  }
}

export function addTools(
  page: Page,
  view: View,
  ground: Ground,
  recipe: Recipe,
  tallies: () => Tally[],
): void {
  const { panel, settings } = page;
  const brush = (): number => Number(settings.get("brush"));
  const radius = (): number => (ground.width * (brush() > 0 && brush() <= 100 ? brush() : 3)) / 200;

  const addRoad = (line: Vector3[]): void => {
    const decimals = Math.max(0, 3 - Math.floor(Math.log10(ground.width)));
    const [left, bottom] = ground.bounds?.low ?? [0, 0];
    const path = line.map(({ x, y }) => [left + x, bottom + y].map((at) => rounded(at, decimals)));
    const road = { name: "drawn road", path, width: rounded(2 * radius(), decimals) };
    settings.set({
      recipe: recipe.edited((table) => {
        pinAmounts(table, tallies(), recipe.paintings);
        table.exclude = [...tablesIn(table.exclude), road];
      }),
    });
  };

  const addStroke = (line: Vector3[], grey: number): void => {
    const shares = [
      ground.shareOf(radius(), radius()),
      ...line.map((at) => ground.shareOf(at.x, at.y)),
    ];
    const { paintings } = recipe;
    const text = recipe.edited((table, chosen) => {
      pinAmounts(table, tallies(), paintings);
      let painting = paintings.find(({ name }) => name === chosen.density);
      if (!painting) {
        const name = freshName(Object.values(settings.pick(["recipe", "paint", "files"])));
        painting = { name, base: String(chosen.density ?? ""), strokes: [] };
        paintings.push(painting);
      }
      painting.strokes.push([grey, ...shares.flat().map((share) => rounded(share, 5))]);
      chosen.density = painting.name;
    }, paintings);
    settings.set({ recipe: text, paint: JSON.stringify(paintings) });
  };

  const tools = new Map([
    ["road", addRoad],
    ["more", (line: Vector3[]) => addStroke(line, 1)],
    ["less", (line: Vector3[]) => addStroke(line, 0)],
  ]);
  // Each stroke waits for the picture of the one before, whose tallies it needs.
  let strokes = Promise.resolve();
  const pen = new Pen(view, ground, radius, (line) => {
    const use = tools.get(settings.get("tool"));
    strokes = strokes.then(() =>
      panel.attempt("tool", async () => {
        if (!(await page.settle()))
          throw new Error("the picture is out of date, so nothing is drawn");
        use?.(line);
      }),
    );
  });
  panel.tabs("Tool", settings.value("tool"), [
    ["look", "Look"],
    ["road", "Road"],
    ["more", "Paint"],
    ["less", "Erase"],
  ]);
  panel.showIf(
    () => tools.has(settings.get("tool")),
    panel.slider("Brush, %", settings.value("brush"), 1, 30),
    panel.help(
      "Drag on the ground, or move with W, A, S and D, and start and end with E. Paint and Erase change the class below. A stroke turns counts into densities, so that nothing changes elsewhere. Back undoes.",
    ),
  );
  settings.watch(["tool"], () => {
    pen.abandon();
    view.tool = tools.has(settings.get("tool")) ? pen : undefined;
    view.canvas.element.style.cursor = view.tool ? "crosshair" : "";
  });
  settings.watch(["brush"], () =>
    panel.setFault(
      "brush",
      brush() > 0 && brush() <= 100 ? "" : "it takes a number above 0, up to 100",
    ),
  );
}
