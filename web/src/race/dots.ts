// Points of the unit square on a canvas, with y up.

import { html, penOf } from "../dom";

export const blue = "#1f5fbf";
export const ink = "#20242c";
export const orange = "#d9620f";

export function square(pixels: number, label: string): HTMLCanvasElement {
  return html("canvas", { width: pixels, height: pixels, role: "img", "aria-label": label });
}

/** Clears a canvas, and gives a pen in the square's own units, with a margin around the square. */
export function unitPen(canvas: HTMLCanvasElement, margin = 0): CanvasRenderingContext2D {
  const pen = penOf(canvas);
  const scale = canvas.width / (1 + 2 * margin);
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(scale, 0, 0, -scale, margin * scale, (1 + margin) * scale);
  return pen;
}

/** `points` holds x and y by turns. */
export function drawDots(
  pen: CanvasRenderingContext2D,
  points: ArrayLike<number>,
  radius: number,
  colour: string,
): void {
  pen.fillStyle = colour;
  for (let at = 0; at < points.length; at += 2) {
    pen.beginPath();
    pen.arc(points[at], points[at + 1], radius, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** Fills a square canvas. `colourAt` takes a pixel's number, in rows from the lowest y. */
export function drawPixels(canvas: HTMLCanvasElement, colourAt: (pixel: number) => number[]): void {
  const side = canvas.width;
  const image = new ImageData(side, side);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const at = 4 * ((side - 1 - Math.floor(pixel / side)) * side + (pixel % side));
    const colour = colourAt(pixel);
    for (let channel = 0; channel < 4; channel++) image.data[at + channel] = colour[channel] ?? 255;
  }
  penOf(canvas).putImageData(image, 0, 0);
}
