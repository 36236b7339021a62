import { button, counted } from "../dom";
import { rowLength, type Scene } from "../draw/instances";
import { usualCamera, View } from "../draw/view";
import { Page } from "../page";
import type { Refusal, Runner } from "../runner";
import { addClassControls, addGroundControls } from "./controls";
import {
  fetchExample,
  folderOf,
  hashesIn,
  recipeName,
  requestOf,
  type ScatterRequest,
  tidy,
} from "./folder";
import { Ground, type GroundData } from "./ground";
import { Opener } from "./opening";
import { paintingsIn } from "./painting";
import { Recipe } from "./recipe";
import { type Bytes, forgetAll } from "./store";
import { addTools, type Tally, usualTools } from "./tools";
import { zipOf } from "./zip";

interface Scattered {
  scene: Scene;
  ground: GroundData;
  classes: Tally[];
  notes: string[];
  /** The files that the recipe read. */
  inputs: string[];
}

function placesIn({ instances }: Scene): string[] {
  return Array.from({ length: instances.length / rowLength }, (_, row) =>
    instances.subarray(row * rowLength + 2, row * rowLength + 5).join(),
  );
}

function statusOf(now: Scattered, before?: Scattered): string {
  const tally = now.classes
    .map(({ name, placed, wanted }) => {
      const short = placed < wanted ? ` of ${counted(wanted)}` : "";
      return `${counted(placed)}${short} ${name}`;
    })
    .join(", ");
  const earlier = new Set(before && placesIn(before.scene));
  const places = placesIn(now.scene);
  const stayed = places.filter((place) => earlier.has(place)).length;
  const [gone, added] = [earlier.size - stayed, places.length - stayed];
  const change =
    stayed > 0 && (gone > 0 || added > 0)
      ? ` ${counted(stayed)} stayed put, ${counted(gone)} went, and ${counted(added)} are new.`
      : "";
  return `${tally}.${change}`;
}

/** The command would suggest a file of a like name, which here could only be an example. */
function withAdvice({ error }: Refusal): Refusal {
  const advice = "this browser does not hold the file $1; choose it, or drop it on the page";
  return { error: error.replace(/there is no file (.*?)(; did you mean .*)?$/, advice) };
}

function addSaving(page: Page, inputs: () => string[]): void {
  const { panel, settings, runner } = page;
  const output = (format: string) => async () =>
    (await runner.run<{ file: BlobPart }>(requestOf(settings, format))).file;
  // Even a recipe that is refused is saved, with every file that it might want.
  const zip = async (): Promise<BlobPart> => {
    const request = requestOf(settings, "view");
    const files = await folderOf(request);
    const painted = await runner.run<{ files: Record<string, Bytes> }>({
      ...request,
      job: "paintings",
    });
    for (const [name, bytes] of Object.entries(painted.files)) files.set(name, new Blob([bytes]));
    const isSame = JSON.stringify(request) === JSON.stringify(requestOf(settings, "view"));
    const read = isSame && page.isCurrent ? inputs().map(tidy) : [...files.keys()];
    return zipOf(new Map([...files].filter(([path]) => read.includes(path))));
  };
  panel.group("Save");
  panel.buttons(
    page.saveButton("Recipe", "recipe.zip", zip),
    page.saveButton("CSV", "scatter.csv", output("csv")),
    page.saveButton("glb", "scatter.glb", output("glb")),
  );
}

function addForgetting({ panel }: Page): void {
  const kept = panel.help(
    "This browser keeps the files that you open, so that a reload or Back finds them. A link does not carry them: send the recipe.",
  );
  const forget = async (): Promise<void> => {
    await forgetAll();
    kept.textContent = "Forgotten. This page holds those in use until you leave it.";
  };
  panel.buttons(button("Forget my files", () => panel.attempt("", forget)));
}

export async function open(runner: Runner): Promise<void> {
  const [valley, stack] = await Promise.all(
    ["valley.toml", "stack.toml"].map(async (name) => (await fetchExample(name)).text()),
  );
  runner.filesOf = (request) => folderOf(request as ScatterRequest);
  const page = new Page(
    runner,
    "Dress a heightmap or a mesh with blue noise. Draw a road, and see everything else stay put. Drop your own files anywhere: they never leave this browser.",
    { recipe: valley, files: "{}", class: "0", camera: usualCamera, ...usualTools },
  );
  const { panel, settings } = page;
  const view = new View(page, "A landscape with its instances.", { roundness: 7 });
  const ground = new Ground();
  view.world.add(ground);
  const recipe = new Recipe(settings);
  const opener = new Opener(page, recipe);
  let shown: Scattered | undefined;

  addSaving(page, () => shown?.inputs ?? []);
  panel.group("Draw");
  addTools(page, view, ground, recipe, () => shown?.classes ?? []);
  const notes = panel.help("");
  addClassControls(page, recipe, opener, () => shown?.classes[recipe.chosen]?.colour.slice(1));
  addGroundControls(page, recipe, opener, stack);
  addForgetting(page);
  panel.group("The whole recipe", "folded");
  panel.lines("Recipe, in TOML", settings.value("recipe"), 16);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    panel.attempt("", () => opener.open(files));
  });
  settings.watch(["paint", "files"], () => {
    const damaged = "in the address are damaged";
    panel.setFault("paint", paintingsIn(settings.get("paint")) ? "" : `the strokes ${damaged}`);
    panel.setFault("files", hashesIn(settings.get("files")) ? "" : `the names ${damaged}`);
  });

  page.present({
    request: () => requestOf(settings, "view"),
    command: () =>
      `unzip recipe.zip\nbluebench scatter ${recipeName} -o scatter.csv -o scatter.glb`,
    locate: (refusal) => recipe.locate(withAdvice(refusal), (name) => panel.has(name)),
    show(result: Scattered) {
      const { low, high } = result.ground;
      const isNewGround = JSON.stringify(ground.bounds) !== JSON.stringify({ low, high });
      ground.show(result.ground);
      view.show(result.scene);
      if (isNewGround) view.frame([result.scene], result.ground.positions);
      page.tell(statusOf(result, shown));
      notes.textContent = result.notes.join("\n");
      shown = result;
    },
  });
}
