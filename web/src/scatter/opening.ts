// What a person's files do to the recipe. Each has a role, which is asked for if it is not plain.

import { stringify } from "smol-toml";
import { button, html } from "../dom";
import { usualCamera } from "../draw/view";
import type { Page } from "../page";
import { fitToGround } from "./fit";
import {
  fileKeysOf,
  folderOf,
  type Hashes,
  hashesIn,
  lastName,
  pathsAt,
  requestOf,
  textOf,
  tidy,
} from "./folder";
import type { Bounds } from "./ground";
import type { Recipe } from "./recipe";
import { hashOf, keep } from "./store";
import { editToml, type Table, tableOf, tablesIn } from "./toml";
import { type Bundle, decoded, unpacked } from "./zip";

export const kinds = {
  recipe: /\.toml$/i,
  model: /\.(gltf|glb)$/i,
  mesh: /\.(obj|ply|stl|off)$/i,
  /** These may bring their own size and heights. */
  survey: /\.(tiff?|asc|hgt|r32)$/i,
  heights: /\.(r16|raw)$/i,
  picture: /\.(png|jpe?g|bmp|tga|gif|pgm)$/i,
};

export type Role = "recipe" | "ground" | "density" | "models";
type Option = [label: string, act: () => Promise<void>];

function named(files: Map<string, unknown>, ...patterns: RegExp[]): string[] {
  return patterns.flatMap((pattern) => [...files.keys()].filter((path) => pattern.test(path)));
}

function extensionOf(path: string): string {
  return path.replace(/.*\./, "").toLowerCase();
}

/** Does what is chosen, and nothing if the dialog is closed. */
function ask(question: string, options: Option[]): Promise<void> {
  return new Promise((resolve) => {
    const dialog = html("dialog", { "aria-label": question }, html("h2", {}, question));
    for (const [label, act] of [...options, ["Cancel", async () => {}] as Option]) {
      dialog.append(
        button(label, () => {
          dialog.close();
          resolve(act());
        }),
      );
    }
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve();
    });
    document.body.appendChild(dialog).showModal();
  });
}

export class Opener {
  constructor(
    private readonly page: Page,
    private readonly recipe: Recipe,
  ) {}

  /** Without a role, the files were dropped. Throws an Error that names the cause. */
  async open(files: File[], role?: Role): Promise<void> {
    const bundle = await unpacked(files);
    const given: Hashes = new Map([...bundle].map(([path, bytes]) => [path, hashOf(bytes)]));
    const absent = await this.absent();
    const keeping = (act: () => unknown) => async (): Promise<void> => {
      const kept = await Promise.all(
        [...given].map(([path, hash]) => keep(hash, bundle.get(path) ?? new Uint8Array())),
      );
      const warning = "this browser will not keep them, so save the recipe before you leave";
      this.page.panel.setFault("your files", kept.includes(false) ? warning : "");
      await act();
    };
    const isRecipe = named(given, kinds.recipe).length > 0;
    if (role === "recipe" || (isRecipe && !role))
      return keeping(() => this.asRecipe(bundle, given))();
    const hashes = [...given.values()];
    if ([...absent.values()].some((hash) => hashes.includes(hash))) {
      return keeping(() => this.page.settings.set({}))();
    }
    const awaited = this.namesakes(
      given,
      [...absent.keys()].filter((path) => !absent.get(path)),
    );
    if (awaited.size > 0 && !role) return keeping(() => this.replace(awaited, given))();

    const options = this.optionsFor(given, role).map(
      ([label, act]): Option => [label, keeping(act)],
    );
    if (options.length === 1) return options[0][1]();
    const [main] = [...named(given, ...Object.values(kinds)), ...given.keys()];
    return ask(`What is ${main} for?`, options);
  }

  private optionsFor(given: Hashes, role?: Role): Option[] {
    const className = this.recipe.at("class.name");
    const [first] = given.keys();
    const [main = first] = named(given, ...Object.values(kinds));
    const pictures = [...named(given, kinds.picture), first];
    const models = named(given, kinds.model);
    const density: Option = [
      `The density of ${className}`,
      async () => this.asClassFiles(given, "density", [pictures[0]]),
    ];
    const model: Option = [
      `A model for ${className}`,
      async () => this.asClassFiles(given, "models", models.length > 0 ? models : [first]),
    ];
    const ground = (label: string, up?: string): Option => [
      label,
      () => this.asGround(given, main, up ? { up } : {}),
    ];
    // These formats do not say which way is up.
    const grounds = kinds.mesh.test(main)
      ? [
          ground("New ground, with y up, as from Blender", "y"),
          ground("New ground, with z up", "z"),
        ]
      : [ground("New ground")];
    if (role) return role === "ground" ? grounds : [role === "density" ? density : model];

    const earlier = this.namesakes(given, this.pathsInUse);
    const update: Option = [
      "In place of the file of that name",
      async () => this.replace(earlier, given),
    ];
    return [
      ...(earlier.size > 0 ? [update] : []),
      ...(kinds.model.test(main) ? [model] : kinds.picture.test(main) ? [density] : []),
      ...grounds,
    ];
  }

  private get own(): Hashes {
    return hashesIn(this.page.settings.get("files")) ?? new Map();
  }

  /** Those that the recipe names, and the pictures under its paint. */
  private get pathsInUse(): string[] {
    const bases = requestOf(this.page.settings, "view").paintings.map(({ base }) => base);
    return [...pathsAt(fileKeysOf(this.recipe.table)), ...bases].filter(Boolean).map(tidy);
  }

  /** The paths that lead to a file or a painting now. */
  private async held(): Promise<string[]> {
    const request = requestOf(this.page.settings, "view");
    return [...(await folderOf(request)).keys(), ...request.paintings.map(({ name }) => name)];
  }

  /** Files that the recipe needs and this browser lacks, with their hashes if those are known. */
  private async absent(): Promise<Hashes> {
    const held = await this.held();
    const absent = [...this.pathsInUse, ...this.own.keys()].filter((path) => !held.includes(path));
    return new Map(absent.map((path) => [path, this.own.get(path) ?? ""]));
  }

  /** The given file for each of `paths` that shares its name with one, and with no other path. */
  private namesakes(given: Hashes, paths: string[]): Hashes {
    const pairs = paths.flatMap((path) => {
      const hash = given.get(soleNamesake(path, paths, [...given.keys()]) ?? "");
      return hash ? [[path, hash] as const] : [];
    });
    return new Map(pairs);
  }

  /** The rest of what was given may be what those files read, such as textures. */
  private replace(replaced: Hashes, given: Hashes): void {
    const inUse = this.pathsInUse;
    const rest = [...given].filter(([path]) => !inUse.includes(path));
    this.page.settings.set({ files: textOf(new Map([...this.own, ...rest, ...replaced])) });
  }

  /**
   * Finds the files a place, where they hide none that is still in use once these keys let theirs
   * go. Gives the folder that they went in, and the new value of the setting `files`.
   */
  private housed(given: Hashes, released: [Table, string][]): [folder: string, files: string] {
    const isReleased = ([table, key]: [Table, string]): boolean =>
      released.some((other) => other[0] === table && other[1] === key);
    const others = fileKeysOf(this.recipe.table).filter((place) => !isReleased(place));
    const bases = requestOf(this.page.settings, "view").paintings.map(({ base }) => base);
    const used = [...pathsAt(others), ...bases].map(tidy);
    const { own } = this;
    for (const path of pathsAt(released).map(tidy)) if (!used.includes(path)) own.delete(path);
    const clashes = (folder: string): boolean =>
      [...given].some(
        ([path, hash]) =>
          (own.has(folder + path) || used.includes(folder + path)) &&
          own.get(folder + path) !== hash,
      );
    let folder = "";
    for (let number = 2; clashes(folder); number++) folder = `${number}/`;
    for (const [path, hash] of given) own.set(folder + path, hash);
    return [folder, textOf(own)];
  }

  private asClassFiles(given: Hashes, key: "density" | "models", paths: string[]): void {
    const chosen = this.recipe.classes[this.recipe.chosen];
    const released = fileKeysOf(this.recipe.table).filter(
      ([table, other]) => table === chosen && key.startsWith(other),
    );
    const [folder, files] = this.housed(given, released);
    const recipe = this.recipe.edited((_table, kind) => {
      if (key === "models") delete kind.model;
      kind[key] = key === "models" ? paths.map((path) => folder + path) : folder + paths[0];
    });
    this.page.settings.set({ recipe, files });
  }

  /** Of that ground alone, among those files. */
  private boundsOf(ground: Table, files: Hashes): Promise<Bounds | Error> {
    const recipe = stringify({ version: 2, count: 0, ground, class: [{ name: "any" }] });
    const request = {
      ...requestOf(this.page.settings, "view"),
      recipe,
      own: [...files],
      paintings: [],
    };
    return this.page.runner.run<{ ground: Bounds }>(request).then(
      (result) => result.ground,
      (error: Error) => error,
    );
  }

  /** It is tried first, so that a bad file changes nothing. `keys` are what it does not say. */
  private async asGround(given: Hashes, main: string, keys: Table): Promise<void> {
    const { settings } = this.page;
    const [present = {}] = tablesIn(this.recipe.table?.ground);
    const released = fileKeysOf({ ground: present });
    const [folder, files] = this.housed(given, released);
    const isMesh = kinds.mesh.test(main) || kinds.model.test(main);
    const file = { [isMesh ? "mesh" : "heightmap"]: folder + main, ...keys };
    const [presentPath = ""] = pathsAt(released).map(tidy);
    const wasMissing = (await this.absent()).has(presentPath);
    const isUpdate = wasMissing
      ? extensionOf(presentPath) === extensionOf(main)
      : lastName(presentPath) === lastName(main);
    const scale: Table = { size: present.size ?? [1000, 1000], height: present.height ?? [0, 200] };
    const hasOwnScale = isMesh || kinds.survey.test(main);
    const kept: Table = isUpdate ? { ...present } : hasOwnScale ? {} : { ...scale };
    if (wasMissing && !hasOwnScale && present.origin) kept.origin = present.origin;
    const ground: Table = { ...kept, ...file };
    // The same file is chosen again to answer its questions again.
    const { unit: _unit, height_unit: _heightUnit, ...unanswered } = kept;
    const isSame = this.own.get(presentPath) === given.get(main);
    const asked = isSame ? { ...unanswered, ...file } : ground;
    const tried = await this.boundsOf(asked, hashesIn(files) ?? new Map());
    if (tried instanceof Error) {
      // The refusal of a survey names any key that it lacks, and the choices for a unit.
      const [, key, choices] = /; add (\w+) = (.*)/.exec(tried.message) ?? [];
      if (!key || key in asked) throw new Error(tried.message.replace(/^\S+:\d+: \w+: /, ""));
      const retry = (value: unknown) => () => this.asGround(given, main, { ...keys, [key]: value });
      if (key in scale) return retry(scale[key])();
      const units = [...choices.matchAll(/"(.*?)"/g)].map(
        ([, unit]): Option => [unit, retry(unit)],
      );
      return ask(`What is the ${key.replace("_", " ")} of ${main}?`, units);
    }
    // Rules that were made for this ground, or an earlier version of it, are left alone.
    const isNew = !wasMissing && !(isUpdate && ground.unit === present.unit);
    const before = isNew ? await this.boundsOf(present, this.own) : tried;
    const recipe = this.recipe.edited((table) => {
      table.ground = ground;
      if (isNew) fitToGround(table, before instanceof Error ? tried : before, tried);
    });
    settings.set({ recipe, files, ...(isNew && { paint: "[]", camera: usualCamera }) });
  }

  private async asRecipe(bundle: Bundle, given: Hashes): Promise<void> {
    const [path] = named(bundle, kinds.recipe).sort((a, b) => a.length - b.length);
    if (!path) throw new Error("there is no recipe among these: its name must end in .toml");
    const text = decoded(bundle.get(path) as Uint8Array);
    if (text === undefined)
      throw new Error(`${path} is not UTF-8; choose that in your editor's Save As`);
    const home = path.slice(0, -lastName(path).length);
    const fromHome = (other: string): string =>
      other.slice(other.startsWith(home) ? home.length : 0);
    const others = [...given.keys()].filter((other) => !kinds.recipe.test(other));
    // A recipe that comes alone may be a new version of this one, and goes on with its files.
    const isAlone = others.length === 0;
    const files: Hashes = isAlone ? this.own : new Map();
    // Every recipe's paintings have the same names, so strokes stay only on the same ground.
    const grounds = [tableOf(text), this.recipe.table].map((each) => JSON.stringify(each?.ground));
    const goesOn = isAlone && grounds[0] === grounds[1];
    const held = goesOn ? await this.held() : [];
    for (const other of others) files.set(fromHome(other), given.get(other) ?? "");

    // Loose files have lost their folders, and a path may lead out of the recipe's.
    const paths = pathsAt(fileKeysOf(tableOf(text)));
    const placeOf = (wanted: string): string => {
      const exact = tidy(home + wanted).normalize();
      const found = given.has(exact) ? exact : soleNamesake(wanted, paths, others);
      const place = found ? fromHome(found) : tidy(wanted);
      if (!files.has(place) && !held.includes(place)) files.set(place, "");
      return place;
    };
    const recipe = editToml(text, (table) => {
      for (const [holder, key] of fileKeysOf(table)) {
        const places = pathsAt([[holder, key]]).map(placeOf);
        holder[key] = Array.isArray(holder[key]) ? places : places[0];
      }
    });
    const rest = { ...(!goesOn && { paint: "[]" }), class: "0", camera: usualCamera };
    this.page.settings.set({ recipe: recipe ?? text, files: textOf(files), ...rest });
  }
}

/** The one of `offered` that has the name of `path`, if no other of `paths` could mean it. */
function soleNamesake(path: string, paths: string[], offered: string[]): string | undefined {
  const name = lastName(path).normalize();
  const [rivals, found] = [paths, offered].map((list) => [
    ...new Set(list.filter((other) => lastName(other).normalize() === name)),
  ]);
  return rivals.length === 1 && found.length === 1 ? found[0] : undefined;
}
