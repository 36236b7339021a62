// Steps through best-candidate, and shows the work of each index.

import { button, counted, html } from "../dom";
import { flagsOf, type Page } from "../page";
import { Player } from "../player";
import type { Catalog } from "./curves";
import { blue, ink, orange, square } from "./dots";
import type { RaceView } from "./page";
import { cellPixels, drawStep, purple, type Reach, reachesOf, type Step } from "./step-picture";

const lastPlayed = 500;

const marks = [
  ["●", ink, "A placed point."],
  [
    "●",
    "#b4b7bb",
    "Its copy. The square wraps: leave by one edge, and you enter by the opposite one. So the nearest point may lie across an edge.",
  ],
  ["•–", orange, "A candidate, with a line to its nearest point."],
  ["●━", orange, "The winner has the longest line. No point lies in its disc."],
  ["●━", purple, "The runner-up."],
  [
    "○",
    blue,
    "The index measured this point to score the winner. Grey lines divide its cells, and those that hold such points are pale blue.",
  ],
];

function keyOf([sign, colour, meaning]: string[]): HTMLElement {
  const mark = html("span", { "aria-hidden": "true" }, sign);
  mark.style.color = colour;
  return html("li", {}, mark, html("span", {}, meaning));
}

function storyOf({ points, winner }: Step, [best, second, ...rest]: Reach[]): string {
  const place = `(${winner.map((part) => part.toFixed(3)).join(", ")})`;
  if (!best) return `Point 1 goes anywhere at random: ${place}. Press Step for the next.`;
  const across = best.to.some((at) => at < 0 || at >= 1) ? ", across the edge" : "";
  return `Point ${points.length / 2 + 1} is the best of ${counted(rest.length + 2)} candidates, at ${place}. Its nearest point is ${best.distance.toFixed(4)} away${across}; the runner-up's is ${second.distance.toFixed(4)}.`;
}

export function openSteps(page: Page, catalog: Catalog): RaceView {
  const { settings, panel } = page;
  const canvas = square(900, "One step of best-candidate");
  const bars = html("div", { class: "bars" });
  const placed = (): number => Number.parseInt(settings.get("placed"), 10) || 0;
  const player = new Player(page, {
    setting: "placed",
    next: () => String(placed() + 1),
    isAtEnd: () => placed() === lastPlayed,
    ms: () => Math.min(1000, 12000 / placed()),
  });
  settings.watch(["view"], () => player.pause());
  const stepBy = (steps: number) => () =>
    settings.set({ placed: String(Math.max(placed() + steps, 0)) });

  const controls = panel.group("One step at a time");
  panel.buttons(button("Step", stepBy(1)), button("Back a step", stepBy(-1)), player.button);
  panel.slider("Points placed", settings.value("placed"), 0, lastPlayed);
  panel.append(html("ul", { class: "marks" }, ...marks.map(keyOf)));
  panel.choice("Index", settings.value("index"), catalog.indexes);
  panel.append(html("p", {}, "Distances measured to score every candidate"), bars);
  const counting = panel.help("");

  return {
    picture: html("div", { class: "centred stepped" }, html("figure", {}, canvas)),
    controls,
    request: () => ({
      job: "step",
      settings: settings.pick(["placed", "seed", "index"]),
      pixels: cellPixels,
    }),
    command() {
      const { seed, index } = settings.pick(["seed", "index"]);
      const count = String(Number(settings.get("placed")) + 1);
      return `bluebench sample${flagsOf({ count, seed, method: "sieve", index })}`;
    },
    show(step: Step) {
      const reaches = reachesOf(step);
      drawStep(canvas, step, reaches);
      page.tell(storyOf(step, reaches));
      const max = Math.max(1, ...Object.values(step.distances));
      bars.replaceChildren(
        ...catalog.indexes.map((name) => {
          const value = step.distances[name];
          const bar = html("progress", { max, value, "aria-label": `Distances by ${name}` });
          return html("div", {}, html("span", {}, name), bar, html("span", {}, counted(value)));
        }),
      );
      const points = step.points.length / 2;
      counting.textContent = `With no index (linear), each candidate measures every point: ${counted(reaches.length)} × ${counted(points)} = ${counted(points * reaches.length)}. The count is higher, because a candidate that is nearer to an edge than to any point searches again among the copies beyond it. An index measures only the points of nearby cells, which pays once there are many.`;
    },
  };
}
