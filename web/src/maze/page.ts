import { button } from "../dom";
import type { Runner } from "../runner";
import { ScenePage } from "../scene-page";
import { partsOf, type Value } from "../settings";
import { start, Walker } from "./walker";

function addControls(page: ScenePage): void {
  const { panel, settings } = page;
  const restarting = (name: string): Value => ({
    ...page.value(name),
    set: (text, gesture) => settings.set({ [name]: text, ...start }, gesture),
  });
  panel.tabs("Dimensions", restarting("dimensions"), [
    ["2", "2D"],
    ["3", "3D"],
    ["4", "4D"],
  ]);
  panel.toggle("Map", page.value("map"));
  panel.toggle("Hint", page.value("hint"));
  panel.buttons(button("Back to the start", () => settings.set(start)));
  panel.group("Maze");
  panel.seed(restarting("seed"));
  panel.slider("Width", partsOf(restarting("size"), 2)[0], 2, 20);
  panel.slider("Depth", partsOf(restarting("size"), 2)[1], 2, 20);
  panel.slider("Wood share", restarting("destructible"), 0, 1, 0.05);
}

export async function open(runner: Runner): Promise<void> {
  const page = await ScenePage.open(
    runner,
    "maze",
    "Walk with W, A, S and D, and turn with the arrows or by dragging. Click a wooden wall, or press Space, to break it. E climbs a ladder. A purple portal shows the other layer, and lets you in from one side only.",
    { ...start, map: "1", hint: "0" },
  );
  addControls(page);
  new Walker(page);
}
