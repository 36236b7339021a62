import { button, counted } from "../dom";
import type { Scene } from "../draw/instances";
import { usualCamera, View } from "../draw/view";
import { likesMotion, nextFrame } from "../player";
import type { Runner } from "../runner";
import { ScenePage, type SceneRequest } from "../scene-page";
import type { Texts, Value } from "../settings";
import { Field, type FieldRecipe, type Layout, layouts } from "./field";

const mostSteps = 100000;

/** The first request of a flight asks for its field too. */
type FlockRequest = SceneRequest & { field?: Layout & { source: string; pixels: number } };

function addControls(page: ScenePage, field: Value): void {
  const { panel, settings } = page;
  const respawning = (name: string): Value => ({
    ...page.value(name),
    set: (text, gesture) => settings.set({ [name]: text, steps: "0" }, gesture),
  });
  panel.tabs("Dimensions", respawning("dimensions"), [
    ["2", "2D"],
    ["3", "3D"],
  ]);
  panel.group("Flock");
  panel.slider("Boids", respawning("count"), 100, 10000, 100);
  panel.slider("Crowding", respawning("crowding"), 1, 30, 0.5);
  panel.slider("Separation", respawning("separation"), 0, 4, 0.1);
  panel.slider("Alignment", respawning("alignment"), 0, 4, 0.1);
  panel.slider("Cohesion", respawning("cohesion"), 0, 4, 0.1);
  panel.group("Noise");
  panel.choice("Kind", respawning("noise"), page.choicesOf("noise"));
  panel.choice("Show it", field, [
    ["off", "no"],
    ["gpu", "from the GPU"],
    ["cpu", "from the CPU"],
  ]);
  panel.slider("Frequency", respawning("frequency"), 0.5, 12, 0.5);
  panel.slider("Octaves", respawning("octaves"), 1, 6);
  panel.slider("Wind", respawning("flow"), 0, 8, 0.1);
  panel.seed(respawning("seed"));
}

export async function open(runner: Runner): Promise<void> {
  const page = await ScenePage.open(
    runner,
    "boids",
    "Each boid steers by the neighbours that an index finds for it. The noise says where they spawn, which way they first head, and how the wind blows.",
    { camera: usualCamera, field: "off", paused: likesMotion() ? "0" : "1" },
  );
  const { panel, settings } = page;
  const view = new View(page, "A flock of boids, coloured by heading.", {
    shadows: false,
    roundness: 5,
  });
  const field = new Field(view.canvas.renderer);
  view.world.add(field);

  // A flight goes on from the step in the address, which would otherwise grow slow to open.
  let flown = 0;
  const isFlying = (): boolean => settings.get("paused") === "0";
  const here = (): Texts => ({
    steps: flown > 0 ? String(Number(settings.get("steps")) + flown) : settings.get("steps"),
  });
  const flyOn = async (): Promise<void> => {
    await nextFrame();
    if (!isFlying() || !page.isCurrent) return;
    if (Number(here().steps) >= mostSteps) return settings.set({ ...here(), paused: "1" });
    flown++;
    page.update();
  };
  const play = button("", () => settings.set({ ...here(), paused: isFlying() ? "1" : "0" }));
  const respawn = button("Respawn", () => {
    flown = 0;
    settings.set({ steps: "0" });
  });
  panel.buttons(play, respawn);
  addControls(page, {
    ...page.value("field"),
    set: (text) => settings.set({ ...here(), field: text }),
  });

  const source = (): string =>
    settings.get("field") === "gpu" && !field.gpuWorks ? "cpu" : settings.get("field");
  const tell = (): void => {
    const count = counted(Number(settings.get("count")));
    const step = `${isFlying() ? "flying on from" : "at"} step ${settings.get("steps")}`;
    const shape = settings.get("dimensions") === "3" ? "haze" : "floor";
    const key = ` The ${shape} is their noise, drawn by the ${source().toUpperCase()}: they spawn thickest where it is bright.`;
    page.tell(`${count} boids, ${step}.${field.visible ? key : ""}`);
  };
  settings.watch([...page.names, "paused", "field"], () => {
    flown = 0;
    play.textContent = isFlying() ? "Pause" : "Play";
    flyOn();
  });
  settings.watch(["paused"], () => page.isCurrent && tell());
  page.present({
    request(): FlockRequest {
      const layout = settings.get("dimensions") === "3" ? layouts.solid : layouts.flat;
      const wanted = { ...layout, source: source(), pixels: source() === "cpu" ? layout.side : 0 };
      return { ...page.request("boids", here()), field: flown > 0 ? undefined : wanted };
    },
    command: () => page.command({}, isFlying() ? "gif" : "png"),
    show(result: { scene: Scene; field?: FieldRecipe }, request: FlockRequest) {
      view.show(result.scene);
      if (result.field && request.field) {
        const { side } = result.field;
        const height = request.field.tiles > 1 ? side : 0;
        const corners = [0, side].flatMap((x) => [0, side].flatMap((y) => [x, y, 0, x, y, height]));
        view.frame([{ ...result.scene, instances: new Float32Array() }], corners);
        field.show(result.field, request.field, request.field.source);
        tell();
        page.update(); // the GPU may have refused
      }
      flyOn();
    },
  });
}
