// Time against N, with both axes logarithmic.

import { counted, svg } from "../dom";
import type { Times } from "./curves";

export interface Line {
  name: string;
  colour: string;
  times: Times;
  exponent?: number;
}

const margin = { left: 58, right: 26, top: 20, bottom: 42 };

function durationOf(seconds: number): string {
  if (seconds >= 1) return `${seconds} s`;
  return seconds >= 1e-3 ? `${Math.round(seconds * 1e3)} ms` : `${Math.round(seconds * 1e6)} µs`;
}

/** Maps the range of the values' logarithms from `first` to `last`. */
function axisOf(
  values: number[],
  first: number,
  last: number,
): { at(value: number): number; decades: number[]; low: number; high: number } {
  const low = Math.log10(Math.min(...values)) - 0.1;
  const high = Math.log10(Math.max(...values)) + 0.1;
  const decades: number[] = [];
  for (let power = Math.ceil(low); power <= high; power++) decades.push(10 ** power);
  return {
    at: (value) => first + ((last - first) * (Math.log10(value) - low)) / (high - low),
    decades,
    low: 10 ** low,
    high: 10 ** high,
  };
}

export function drawPlot(holder: HTMLElement, lines: Line[]): void {
  const { clientWidth: width, clientHeight: height } = holder;
  const [right, bottom] = [width - margin.right, height - margin.bottom];
  const times = lines.flatMap((line) => line.times);
  const x = axisOf([64, 10000, ...times.map(([count]) => count)], margin.left, right);
  const y = axisOf([1e-4, 1, ...times.map(([, seconds]) => seconds)], bottom, margin.top);

  const plot = svg("svg", {
    class: "plot",
    role: "img",
    "aria-label": "Time against the number of points",
  });
  const write = (text: string, atX: number, atY: number, anchor: string, fill = "#5c6370"): void =>
    plot.append(svg("text", { x: atX, y: atY, "text-anchor": anchor, fill }, text));
  const rule = (d: string): void => plot.append(svg("path", { d, stroke: "#d9d5cb" }));
  for (const count of x.decades) {
    rule(`M${x.at(count)} ${margin.top}V${bottom}`);
    const text = width < 500 && count >= 1000 ? `${counted(count / 1000)}k` : counted(count);
    write(text, x.at(count), bottom + 18, "middle");
  }
  for (const seconds of y.decades) {
    rule(`M${margin.left} ${y.at(seconds)}H${right}`);
    write(durationOf(seconds), margin.left - 6, y.at(seconds) + 4, "end");
  }
  write("points placed", (margin.left + right) / 2, height - 8, "middle");

  // The guides fan out from the corner.
  for (const [at, name] of ["N", "N²", "N³"].entries()) {
    const count = Math.min(x.high, x.low * (y.high / y.low) ** (1 / (at + 1)));
    const [endX, endY] = [x.at(count), y.at(y.low * (count / x.low) ** (at + 1))];
    const d = `M${margin.left} ${bottom}L${endX} ${endY}`;
    plot.append(svg("path", { d, class: "guide", stroke: "#8b909a", "stroke-dasharray": "4 4" }));
    write(name, endX + 2, endY - 4, "start");
  }

  for (const [number, line] of lines.entries()) {
    const { colour, exponent } = line;
    const places = line.times.map(([count, seconds]) => [x.at(count), y.at(seconds)]);
    plot.append(
      svg("polyline", {
        points: places.join(" "),
        fill: "none",
        stroke: colour,
        "stroke-width": 2,
      }),
    );
    for (const [at, [cx, cy]] of places.entries()) {
      const [count, seconds] = line.times[at];
      const title = svg(
        "title",
        {},
        `${line.name}: ${counted(count)} points in ${(seconds * 1e3).toPrecision(3)} ms`,
      );
      plot.append(svg("circle", { cx, cy, r: 3.5, fill: colour }, title));
    }
    const place = { x: right, y: bottom + 8 - 17 * (lines.length - number), "text-anchor": "end" };
    const key = svg("text", { ...place, class: "key", fill: colour }, line.name);
    if (exponent) key.append(": N", svg("tspan", { dy: -4, "font-size": 11 }, exponent.toFixed(1)));
    plot.append(key);
  }
  holder.replaceChildren(plot);
}
