// Painted density. The address keeps the strokes, and native/painting.cpp makes the pictures.

import type { Table } from "./toml";

/** Its grey, its radii along x and y, and then x and y of each point, all from 0 to 1. */
export type Stroke = number[];

export interface Painting {
  name: string;
  /** The name of the picture underneath. Without one it is a third of white. */
  base: string;
  /** In a request: white instead, for a class whose spacing no paint may undercut. */
  isFull?: boolean;
  strokes: Stroke[];
}

/** Three times the density under a third of white is the same, and leaves room to paint more. */
export function headroomOf(kind: Table, paintings: Painting[]): number {
  const isThird = paintings.some(({ name, base }) => name === kind.density && !base);
  return isThird && !("spacing" in kind) ? 3 : 1;
}

/** A name that none of these texts holds. */
export function freshName(taken: string[]): string {
  let number = 1;
  while (taken.some((text) => text.includes(`painted-${number}.png`))) number++;
  return `painted-${number}.png`;
}

/** Undefined if the text is not what `JSON.stringify` makes of paintings. */
export function paintingsIn(text: string): Painting[] | undefined {
  try {
    const paintings: Painting[] = JSON.parse(text);
    const isStroke = (stroke: Stroke): boolean =>
      stroke.length >= 5 && stroke.every(Number.isFinite) && stroke[1] > 0 && stroke[2] > 0;
    const isSound = paintings.every(
      ({ name, base, strokes }) =>
        /^painted-\d+\.png$/.test(name) && typeof base === "string" && strokes.every(isStroke),
    );
    return isSound ? paintings : undefined;
  } catch {
    return undefined;
  }
}
