// The folder in which a recipe runs. The setting `files` gives each of a person's own files a path
// there, so the address says what every name means, and Back restores it.

import type { Files, Request } from "../runner";
import type { Settings } from "../settings";
import { type Painting, paintingsIn } from "./painting";
import { contentsOf } from "./store";
import { type Table, tableOf, tablesIn } from "./toml";

/** The hash at each path. It is empty for a file that a recipe came without. */
export type Hashes = Map<string, string>;

export interface ScatterRequest extends Request {
  recipe: string;
  own: [path: string, hash: string][];
  paintings: Painting[];
}

export const recipeName = "recipe.toml";
const exampleNames = ["valley.png", "woods.png", "pine.gltf", "spire.gltf", "stack.obj"];
const examples = new Map<string, Blob>();

export async function fetchExample(name: string): Promise<Blob> {
  const response = examples.has(name) ? undefined : await fetch(`examples/${name}`);
  if (response?.ok === false) throw new Error(`examples/${name} could not be loaded.`);
  if (response) examples.set(name, await response.blob());
  return examples.get(name) as Blob;
}

/** With forward slashes, and no step that leads out of the folder. */
export function tidy(path: string): string {
  const steps: string[] = [];
  for (const step of path.split(/[/\\]/)) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps.join("/");
}

export function lastName(path: string): string {
  return path.replace(/.*[/\\]/, "");
}

/** Undefined if the text is not what `textOf` makes. */
export function hashesIn(text: string): Hashes | undefined {
  try {
    const entries = Object.entries<string>(JSON.parse(text));
    const isSound = entries.every(([path, hash]) => path === tidy(path) && /^\w*$/.test(hash));
    return isSound ? new Map(entries) : undefined;
  } catch {
    return undefined;
  }
}

export function textOf(hashes: Hashes): string {
  return JSON.stringify(Object.fromEntries(hashes));
}

/** Each place where a recipe names a file, or a list of them. */
export function fileKeysOf(recipe: Table = {}): [Table, string][] {
  return [...tablesIn(recipe.ground), ...tablesIn(recipe.class)].flatMap((table) =>
    ["heightmap", "mesh", "density", "model", "models"]
      .filter((key) => key in table)
      .map((key): [Table, string] => [table, key]),
  );
}

export function pathsAt(keys: [Table, string][]): string[] {
  return keys.flatMap(([table, key]) => table[key]).map(String);
}

/** Those of the address, except any that a file of one's own hides by having its name. */
export function paintingsOf(settings: Settings): Painting[] {
  const own = hashesIn(settings.get("files"));
  return (paintingsIn(settings.get("paint")) ?? []).filter(({ name }) => !own?.get(name));
}

export function requestOf(settings: Settings, output: string): ScatterRequest {
  const recipe = settings.get("recipe");
  const isSpaced = ({ name }: Painting): boolean =>
    tablesIn(tableOf(recipe)?.class).every((kind) => kind.density !== name || "spacing" in kind);
  return {
    job: "scatter",
    output,
    recipe,
    own: [...(hashesIn(settings.get("files")) ?? [])],
    paintings: paintingsOf(settings)
      .filter(({ name }) => recipe.includes(name))
      .map((painting) => ({ ...painting, isFull: isSpaced(painting) })),
  };
}

/** A file of one's own that the browser lacks is left out: no example stands in for it. */
export async function folderOf({ recipe, own, paintings }: ScatterRequest): Promise<Files> {
  const folder: Files = new Map();
  for (const name of exampleNames) {
    const isNamed = recipe.includes(name) || paintings.some(({ base }) => base === name);
    const isWanted = isNamed && !own.some(([path]) => path === name);
    const file = isWanted && (await fetchExample(name).catch(() => undefined));
    if (file) folder.set(name, file);
  }
  for (const [path, hash] of own) {
    const file = await contentsOf(hash);
    if (file) folder.set(path, file);
  }
  return folder.set(recipeName, new Blob([recipe]));
}
