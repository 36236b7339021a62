// Random points beside blue noise, each with its spectrum.

import { counted, html } from "../dom";
import { flagsOf, type Page } from "../page";
import type { Texts } from "../settings";
import { blue, drawDots, drawPixels, ink, square, unitPen } from "./dots";
import type { RaceView } from "./page";

interface Sampled {
  points: Float64Array;
  /** A square periodogram, in which 1 is the power of random points. */
  power: Float32Array;
}

function figureOf(
  title: string,
  caption: string,
  colour: string,
): [HTMLElement, (sampled: Sampled) => void] {
  const dots = square(1000, `${title} points`);
  const spectrum = square(1, `${title} spectrum`);
  const show = ({ points, power }: Sampled): void => {
    drawDots(unitPen(dots), points, 0.19 / Math.sqrt(Math.max(points.length / 2, 100)), colour);
    spectrum.width = spectrum.height = Math.sqrt(power.length);
    drawPixels(spectrum, (pixel) => {
      const level = Math.sqrt(Math.min(power[pixel] / 2, 1));
      return [12 + 225 * level, 18 + 225 * level, 36 + 215 * level];
    });
  };
  const legend = html("figcaption", {}, spectrum, html("span", {}, caption));
  return [html("figure", {}, html("h2", {}, title), dots, legend), show];
}

export function openComparison(page: Page): RaceView {
  const [random, showRandom] = figureOf(
    "Random",
    "Clumps and holes. Its spectrum has waves of every length.",
    ink,
  );
  const [even, showBlue] = figureOf(
    "Blue noise",
    "Even, with no pattern. The dark middle is the long waves, gone.",
    blue,
  );
  const controls = page.panel.group("Random beside blue noise");
  page.panel.slider("Points", page.settings.value("count"), 50, 3000, 10);
  page.panel.help(
    "The small squares are spectra, with the longest waves in the middle. Clumps and holes are long waves, so the middle of blue noise is dark.",
  );

  const settings = (): Texts => page.settings.pick(["count", "seed"]);
  return {
    picture: html("div", { class: "centred compared" }, random, even),
    controls,
    request: () => ({ job: "compare", settings: settings() }),
    command() {
      const sample = `bluebench sample${flagsOf(settings())}`;
      return `${sample} --sampler random -o random.csv\n${sample} -o blue.csv\nbluebench analyze blue.csv --plots figures`;
    },
    show(result: { random: Sampled; blue: Sampled }) {
      showRandom(result.random);
      showBlue(result.blue);
      page.tell(`${counted(result.blue.points.length / 2)} points on each side.`);
    },
  };
}
