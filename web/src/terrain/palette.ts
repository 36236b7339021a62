// The colours that an island was given, read from its bricks (scenes/terrain.cpp).

import { eachInstance, type Scene } from "../draw/instances";

/** Each is six hexadecimal digits. What is not in the picture has none. */
export type Palette = Partial<
  Record<"lowest" | "highest" | "tree" | "flower" | "background", string>
>;

const topLevel = 10;
const widths = { brick: 0.97, crown: 3.2, petals: 0.9 };

export function paletteOf(scene: Scene): Palette {
  const palette: Palette = { background: scene.background.slice(1) };
  const levels: string[] = [];
  eachInstance(scene.instances, ({ colour, position, size }) => {
    const is = (width: number): boolean => size.x === Math.fround(width);
    if (is(widths.brick)) levels[Math.floor(position.z / size.z)] ??= colour.getHexString();
    else if (is(widths.crown)) palette.tree ??= colour.getHexString();
    else if (is(widths.petals)) palette.flower ??= colour.getHexString();
  });
  // The window may not reach the top level, so the gradient is carried on to it.
  const highest = [0, 2, 4].map((at) => {
    const [low, high] = [levels[0], levels[levels.length - 1]].map((hex) =>
      Number.parseInt(hex.slice(at, at + 2), 16),
    );
    const level = low + ((high - low) * topLevel) / Math.max(levels.length - 1, 1);
    return Math.round(Math.min(Math.max(level, 0), 255))
      .toString(16)
      .padStart(2, "0");
  });
  return { ...palette, lowest: levels[0], highest: highest.join("") };
}
