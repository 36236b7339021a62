// The controls of the chosen class, and of the ground.

import { button } from "../dom";
import { usualCamera } from "../draw/view";
import type { Page } from "../page";
import { kinds, type Opener, type Role } from "./opening";
import { hasShare, type Recipe } from "./recipe";

function pickerOf({ panel }: Page, opener: Opener, role: Role, name: string): HTMLElement {
  return panel.picker("Choose", `Choose the ${role}`, name, (files) => opener.open(files, role));
}

export function addClassControls(
  page: Page,
  recipe: Recipe,
  opener: Opener,
  drawnColour: () => string | undefined,
): void {
  const { panel, settings } = page;
  panel.group("Classes");
  panel.choice("Class", { ...settings.value("class"), get: () => String(recipe.chosen) }, () =>
    recipe.classes.map(({ name }, number) => [String(number), String(name)]),
  );
  panel.buttons(
    button("Add a class", () => panel.attempt("class", () => recipe.addClass())),
    button("Remove this class", () => panel.attempt("class", () => recipe.removeClass())),
  );
  panel.text("Name", recipe.name());
  panel.number("Per hectare", recipe.number("class.per_hectare"));
  panel.number("Or a count", recipe.number("class.count"));
  panel.number("Or spacing", recipe.number("class.spacing"));
  panel.number("Or a share", recipe.number("class.share"));
  panel.showIf(
    () => recipe.classes.some(hasShare),
    panel.slider("All shares", recipe.number("count"), 0, 20000, 100),
  );
  panel.slider("Footprint, m", recipe.number("class.footprint", "0"), 0, 10, 0.1);

  panel.group("Where it grows");
  panel.pair("Slopes, °", ["from", "to"], recipe.pair("class.slope", ["0", "180"]));
  panel.pair("Heights, m", ["from", "to"], recipe.pair("class.height", ["-inf", "inf"]));
  panel.pair("Fade over", ["degrees", "metres"], recipe.members("class.fade", ["slope", "height"]));
  panel.pair("Clumps", ["size", "cover"], recipe.members("class.clumps", ["size", "cover"]));
  const density = pickerOf(page, opener, "density", "class.density");
  panel.text("Density file", recipe.word("class.density"), density);
  panel.help(
    "A class fades out near the ends of its slopes and heights. Clumps have a size in metres, and cover from 0 to 1 of the ground. In a density picture, white is full.",
  );

  panel.group("How it looks");
  panel.pair("Scales", ["from", "to"], recipe.pair("class.scale", ["1", "1"]));
  panel.slider("Lean", recipe.number("class.lean", "0"), 0, 1, 0.1);
  panel.number("Sink, m", recipe.number("class.sink"));
  panel.text("Model files", recipe.models(), pickerOf(page, opener, "models", "class.models"));
  panel.choice("Shape", recipe.word("class.shape"), [
    ["", "by its footprint"],
    "cone",
    "sphere",
    "cylinder",
    "cube",
  ]);
  panel.colour("Colour", recipe.word("class.colour"), drawnColour);
  panel.help("Models are glTF. They go in the saved glb, and the shape stands in for them here.");
}

export function addGroundControls(page: Page, recipe: Recipe, opener: Opener, stack: string): void {
  const { panel, settings } = page;
  const example = (text: string) => () =>
    settings.set({ recipe: text, files: "{}", paint: "[]", class: "0", camera: usualCamera });
  const isMesh = (): boolean => recipe.at("ground.mesh") !== undefined;
  const file = () => recipe.word(isMesh() ? "ground.mesh" : "ground.heightmap");

  panel.group("Ground");
  panel.buttons(
    button("A valley", example(settings.usual.recipe)),
    button("A sea stack", example(stack)),
    panel.picker("Open a recipe", "Open a recipe", "", (files) => opener.open(files, "recipe")),
  );
  panel.text(
    "Heightmap or mesh",
    { name: "ground.file", get: () => file().get(), set: (text) => file().set(text) },
    pickerOf(page, opener, "ground", "ground.file"),
  );
  panel.showIf(
    isMesh,
    panel.choice("Up is", recipe.word("ground.up"), [
      ["", "as usual"],
      ["y", "y, as from Blender"],
      ["z", "z"],
    ]),
  );
  panel.showIf(
    () => !isMesh(),
    panel.pair("Size, m", ["east", "north"], recipe.pair("ground.size")),
  );
  panel.showIf(
    () => recipe.at("ground.heightmap") !== undefined,
    panel.pair("Black, white, m", ["black", "white"], recipe.pair("ground.height")),
  );
  // A survey may have an origin of its own, so there zeros must be written out.
  const origin = () => (kinds.survey.test(file().get()) ? ["", ""] : ["0", "0"]);
  panel.pair("Origin, m", ["east", "north"], recipe.pair("ground.origin", origin));
  panel.seed(recipe.number("seed", "0"));
}
