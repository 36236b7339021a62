import { Page, type Work } from "../page";
import type { Runner } from "../runner";
import { openComparison } from "./comparison";
import { type Catalog, curveOf } from "./curves";
import { openSteps } from "./steps";
import { openTiming } from "./timing";

/** One of the page's three views. */
export interface RaceView extends Work<object> {
  picture: HTMLElement;
  controls: HTMLElement;
  enter?(): void;
}

/** Release 1.1 stepped from 40 points, and timed either all indexes or all methods. */
function upgrade(given: Map<string, string>, catalog: Catalog): void {
  if (!given.has("placed")) given.set("placed", "40");
  const [method = "bounded", index = catalog.winner] = [given.get("method"), given.get("index")];
  const curves =
    given.get("race") === "methods"
      ? catalog.methods.map(({ name }) => curveOf(catalog, name, index))
      : catalog.indexes.map((name) => curveOf(catalog, method, name));
  if (given.get("view") === "timing") given.set("curves", [...new Set(curves)].join());
  given.delete("race");
}

export async function open(runner: Runner): Promise<void> {
  const catalog = await runner.run<Catalog>({ job: "catalog" });
  const { winner, fastest } = catalog;
  const page = new Page(
    runner,
    "Blue noise is random, but even. To make it, try 5N candidates whenever N points stand, and keep the one farthest from them all. A spatial index finds each candidate's nearest point quickly.",
    {
      view: "compare",
      seed: "0",
      count: "600",
      placed: "0",
      index: winner,
      method: "sieve",
      curves: `plain-linear,plain-${winner},${curveOf(catalog, fastest, winner)}`,
    },
    (given) => upgrade(given, catalog),
  );
  const { settings, panel } = page;
  panel.tabs("View", settings.value("view"), [
    ["compare", "Compare"],
    ["steps", "Step through"],
    ["timing", "Time it"],
  ]);
  panel.seed();
  const views = new Map([
    ["compare", openComparison(page)],
    ["steps", openSteps(page, catalog)],
    ["timing", openTiming(page, catalog)],
  ]);
  settings.watch(["view"], () => {
    const current = views.get(settings.get("view")) ?? (views.get("compare") as RaceView);
    for (const view of views.values()) view.controls.hidden = view !== current;
    page.stage.replaceChildren(current.picture);
    page.present(current);
    current.enter?.();
  });
}
