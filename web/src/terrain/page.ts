import { Vector2, Vector3 } from "three";
import { button, html, penOf } from "../dom";
import type { Scene } from "../draw/instances";
import { usualCamera, View } from "../draw/view";
import { onWasd } from "../input";
import type { Runner } from "../runner";
import { ScenePage, type SceneRequest } from "../scene-page";
import { numbersIn, partsOf, type Value } from "../settings";
import { type Palette, paletteOf } from "./palette";

const studsPerKey = 3;

function inkOn(background: string): string {
  const [red, green, blue] = [1, 3, 5].map((at) =>
    Number.parseInt(background.slice(at, at + 2), 16),
  );
  return 0.3 * red + 0.6 * green + 0.1 * blue > 120 ? "#20242c" : "#f6f4ef";
}

function pictureOf(view: View, scene: Scene): Promise<Blob> {
  const { width, height } = view.canvas.element;
  const picture = html("canvas", { width, height });
  const pen = penOf(picture);
  view.canvas.draw(); // a WebGL canvas is blank again after each frame
  pen.drawImage(view.canvas.element, 0, 0);
  const size = Math.max(width / 36, 16);
  pen.fillStyle = inkOn(scene.background);
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.fillText(scene.title, size * 0.7, size * 1.5, width - 2 * size);
  pen.font = `${size * 0.6}px system-ui, sans-serif`;
  pen.fillText(scene.byline, size * 0.7, size * 2.4);
  return new Promise((resolve) => picture.toBlob((blob) => resolve(blob as Blob)));
}

/** By its size alone, so that the island holds still while the world passes through it. */
function frameIsland(view: View, scene: Scene, size: number): void {
  const radius = size / 2 + 2;
  const rim = Array.from({ length: 16 }, (_, at) => (at * Math.PI) / 8).flatMap((angle) =>
    [0, 13].flatMap((z) => [radius * Math.cos(angle), radius * Math.sin(angle), z]),
  );
  view.frame([{ ...scene, instances: new Float32Array() }], [...rim, 0, 0, -1.15 * radius]);
}

/** Moves the window over the world, by keys and by dragging. */
function addPanning(page: ScenePage, view: View): void {
  const pan = (way: Vector2): void => {
    const [x, y] = numbersIn(page.settings.get("at"), 2) ?? [0, 0];
    page.settings.set({ at: `${x + way.x},${y + way.y}` }, "panning");
  };
  const whole = (way: Vector2): Vector2 =>
    new Vector2(...way.toArray().map((part) => Math.sign(part) * Math.round(Math.abs(part))));
  onWasd((right, up) => pan(whole(view.groundStep(right, up).setLength(studsPerKey))));
  const dragged = new Vector2();
  view.tool = {
    drag(dx, dy) {
      const way = whole(dragged.add(view.groundStep(-dx, dy)));
      dragged.sub(way);
      pan(way);
    },
    release: () => dragged.set(0, 0),
  };
}

function addControls(page: ScenePage, drawn: () => Palette): void {
  const { panel, settings } = page;
  panel.seed();
  panel.group("Place");
  panel.slider("East", partsOf(page.value("at"), 2)[0], -300, 300);
  panel.slider("North", partsOf(page.value("at"), 2)[1], -300, 300);
  panel.slider("Size", page.value("size"), 12, 100);
  panel.group("Objects");
  panel.slider("How many", page.value("objects"), 0, 300, 5);
  panel.slider("Flowers : tree", page.value("flowers"), 0, 20);
  panel.group("Colours");
  const hasOwnEnds = (): boolean => settings.get("colours").includes(",");
  const drawnEnds = (): string => `${drawn().lowest ?? "000000"},${drawn().highest ?? "ffffff"}`;
  const ends: Value = {
    ...page.value("colours"),
    get: () => (hasOwnEnds() ? settings.get("colours") : drawnEnds()),
  };
  // One's own two colours wait in the address while other levels are tried.
  const levels: Value = {
    name: "colours",
    get: () => (hasOwnEnds() ? "own" : settings.get("colours")),
    set(text) {
      const spare = hasOwnEnds() ? settings.get("colours") : settings.get("spare-colours");
      if (text === "own") settings.set({ colours: spare || drawnEnds(), "spare-colours": "" });
      else settings.set({ colours: text, "spare-colours": spare });
    },
  };
  panel.choice("Levels", levels, [
    ["gradient", "seeded gradient"],
    ["random", "each at random"],
    ["own", "lowest to highest"],
  ]);
  panel.showIf(
    () => settings.get("colours") !== "random",
    panel.colour("Lowest", partsOf(ends, 2)[0], () => drawn().lowest),
    panel.colour("Highest", partsOf(ends, 2)[1], () => drawn().highest),
  );
  panel.colour("Trees", page.value("tree-colour"), () => drawn().tree);
  panel.colour("Flowers", page.value("flower-colour"), () => drawn().flower);
  panel.colour("Background", page.value("background"), () => drawn().background);
  const pastel = (): string => Math.floor(170 + 86 * Math.random()).toString(16);
  panel.buttons(
    button("Random background", () => settings.set({ background: pastel() + pastel() + pastel() })),
  );
  panel.group("Caption");
  panel.text("Own title", page.value("title"));
}

export async function open(runner: Runner): Promise<void> {
  const page = await ScenePage.open(
    runner,
    "terrain",
    "A window on an endless brick world. Drag it, or press W, A, S and D: every tree is still there on the way back. Two fingers, or the right button, turn it.",
    { camera: usualCamera, title: "", "spare-colours": "" },
  );
  page.names.push("title");
  const view = new View(page, "A floating island of bricks. W, A, S and D move over the world.", {
    roundness: 10,
  });
  const caption = html("div", { class: "caption" });
  page.stage.append(caption);
  let shown: Scene;
  let palette: Palette = {};
  let framedSize = "";
  page.panel.buttons(
    page.saveButton("Save a picture", "terrain.png", async () => {
      if (!(await page.settle())) throw new Error("the picture is out of date");
      return pictureOf(view, shown);
    }),
  );
  addControls(page, () => palette);
  addPanning(page, view);

  page.present({
    request: () => page.request("scene"),
    command: () => page.command(),
    show(result: { frames: Scene[] }, request: SceneRequest) {
      const { at, size } = { ...page.settings.usual, ...request.settings };
      const [x, y] = numbersIn(at, 2) ?? [0, 0];
      [shown] = result.frames;
      palette = paletteOf(shown);
      view.show(shown, new Vector3(x, y, 0));
      if (size !== framedSize) frameIsland(view, shown, Number(size));
      framedSize = size;
      caption.textContent = `${shown.title}\n${shown.byline}`;
      caption.style.color = inkOn(shown.background);
      page.tell(`At ${x} east, ${y} north.`);
    },
  });
}
