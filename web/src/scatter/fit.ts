import type { Bounds } from "./ground";
import { type Table, tablesIn } from "./toml";

/** Carries the classes' sizes and heights over to other ground. What was mapped stays behind. */
export function fitToGround(recipe: Table, before: Bounds, after: Bounds): void {
  const side = ({ low, high }: Bounds, axis: number): number => high[axis] - low[axis];
  const width = (bounds: Bounds): number => Math.max(side(bounds, 0), side(bounds, 1));
  const short = (value: number): number => Number(value.toPrecision(4));
  const scaled = (value: unknown): number => short((Number(value) * width(after)) / width(before));
  const lifted = (value: unknown): number =>
    short(after.low[2] + ((Number(value) - before.low[2]) * side(after, 2)) / side(before, 2));
  for (const kind of tablesIn(recipe.class)) {
    if (kind.footprint || kind.model || kind.models) {
      kind.scale = [kind.scale ?? 1].flat().map(scaled);
    }
    if (kind.sink && !kind.scale) kind.sink = scaled(kind.sink);
    if (kind.spacing) kind.spacing = scaled(kind.spacing);
    if (kind.per_hectare) kind.per_hectare = short(Number(kind.per_hectare) / scaled(1) ** 2);
    for (const clumps of tablesIn(kind.clumps)) clumps.size = scaled(clumps.size);
    for (const fade of tablesIn(kind.fade)) {
      const rise = (Number(fade.height) * side(after, 2)) / side(before, 2);
      fade.height = Number.isFinite(rise) ? short(rise) : 0;
    }
    for (const distances of tablesIn([kind.away, kind.near])) {
      for (const name of Object.keys(distances)) distances[name] = scaled(distances[name]);
    }
    const heights = [kind.height ?? []].flat().map(lifted);
    if (heights[0] < heights[1]) kind.height = heights;
    else delete kind.height;
    delete kind.density;
  }
  delete recipe.exclude;
  delete recipe.title;
}
