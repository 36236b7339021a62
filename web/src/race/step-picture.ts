// One step of best-candidate, on a square that wraps, among faded copies of itself.

import { blue, drawDots, drawPixels, ink, orange, square, unitPen } from "./dots";

export interface Step {
  points: Float64Array;
  candidates: Float64Array;
  /** The id of the point nearest to each candidate. */
  nearest: Uint32Array;
  winner: [number, number];
  /** The cell at each pixel. */
  cells: Uint32Array;
  visited: number[];
  measured: number[];
  distances: Record<string, number>;
}

/** From a candidate to its nearest point, or to the copy of it that is nearer. */
export interface Reach {
  from: number[];
  to: number[];
  distance: number;
}

export const cellPixels = 400;
export const purple = "#a0408f";
const shifts = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));

/** The longest first. */
export function reachesOf({ points, candidates, nearest }: Step): Reach[] {
  const reaches = Array.from(nearest, (id, number) => {
    const from = [...candidates.subarray(2 * number, 2 * number + 2)];
    const to = from.map(
      (at, axis) => points[2 * id + axis] - Math.round(points[2 * id + axis] - at),
    );
    return { from, to, distance: Math.hypot(to[0] - from[0], to[1] - from[1]) };
  });
  return reaches.sort((a, b) => b.distance - a.distance);
}

function cellsOf({ cells, visited }: Step): HTMLCanvasElement {
  const canvas = square(cellPixels, "");
  const searched = new Set(visited);
  const [border, lit, plain] = [
    [200, 205, 214],
    [226, 236, 252],
    [255, 255, 255],
  ];
  drawPixels(canvas, (pixel) => {
    const cell = cells[pixel];
    const left = pixel % cellPixels > 0 ? cells[pixel - 1] : cell;
    if (cell !== left || cell !== (cells[pixel - cellPixels] ?? cell)) return border;
    return searched.has(cell) ? lit : plain;
  });
  return canvas;
}

export function drawStep(canvas: HTMLCanvasElement, step: Step, reaches: Reach[]): void {
  const { points, winner } = step;
  const [best, second] = reaches;
  const placed = points.length / 2;
  const margin = Math.min(0.52, Math.max(0.8 / Math.sqrt(placed), 1.1 * (best?.distance ?? 0)));
  const pen = unitPen(canvas, margin);
  const radius = ((1 + 2 * margin) * 0.1) / Math.sqrt(Math.max(placed, 80));
  const drawLines = (lines: Reach[], width: number, colour: string): void => {
    pen.beginPath();
    for (const { from, to } of lines) {
      pen.moveTo(from[0], from[1]);
      pen.lineTo(to[0], to[1]);
    }
    Object.assign(pen, { lineWidth: width, strokeStyle: colour }).stroke();
  };

  pen.fillStyle = "#ebe9e3";
  pen.fillRect(-1, -1, 3, 3);
  pen.save();
  pen.scale(1, -1);
  pen.drawImage(cellsOf(step), 0, -1, 1, 1);
  pen.restore();
  Object.assign(pen, { lineWidth: 0.003, strokeStyle: ink }).strokeRect(0, 0, 1, 1);

  pen.globalAlpha = 0.14;
  if (best) drawDots(pen, winner, best.distance, orange);
  pen.globalAlpha = 0.45;
  drawLines(reaches, radius * 0.16, orange);
  for (const shift of shifts) {
    const copies = points.map((at, number) => at + shift[number % 2]);
    drawDots(pen, copies, radius, "#7b808a");
  }
  pen.globalAlpha = 1;
  drawDots(pen, step.candidates, radius * 0.45, orange);
  if (best) {
    drawLines([second], radius * 0.4, purple);
    drawLines([best], radius * 0.4, orange);
    drawDots(pen, second.from, radius, purple);
  }
  const measured = step.measured.flatMap((id) => [points[2 * id], points[2 * id + 1]]);
  drawDots(pen, measured, radius * 1.45, blue);
  drawDots(pen, measured, radius * 1.15, "#fff");
  drawDots(pen, points, radius, ink);
  drawDots(pen, winner, radius * 1.4, orange);
}
