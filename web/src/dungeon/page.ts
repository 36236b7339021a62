import { rowLength, type Scene } from "../draw/instances";
import { usualCamera, View } from "../draw/view";
import { likesMotion, nextFrame, Player } from "../player";
import type { Runner } from "../runner";
import { ScenePage } from "../scene-page";

const stories: Record<string, string> = {
  scatter: "rooms of random size start in a heap.",
  separate: "an index finds the rooms that overlap.",
  main: "the largest are chosen, and pushed further.",
  delaunay: "each main room is linked to its neighbours.",
  tree: "the shortest links that reach every main room.",
  loops: "a few spare links return.",
  hallways: "each link becomes an L, and the rooms on its way stay.",
};
const glideMs = 600;

/** `to`, with its first `rooms` instances only that share of the way from their places in `from`. */
function between(from: Scene, to: Scene, rooms: number, share: number): Scene {
  const instances = to.instances.slice();
  for (let row = 0; row < rooms * rowLength; row += rowLength) {
    for (const at of [row + 2, row + 3]) {
      instances[at] += (1 - share) * (from.instances[at] - instances[at]);
    }
  }
  return { ...to, instances };
}

export async function open(runner: Runner): Promise<void> {
  const page = await ScenePage.open(
    runner,
    "dungeon",
    "Seven stages lead from a heap of rooms to a level. Play them, or scrub through.",
    { camera: usualCamera },
  );
  const { panel, settings } = page;
  const view = new View(page, "A dungeon.");
  const stages = page.choicesOf("stage");
  const last = stages.length - 1;
  const stageNumber = (): number => stages.indexOf(settings.get("stage"));
  const player = new Player(page, {
    setting: "stage",
    next: () => stages[(stageNumber() + 1) % stages.length],
    isAtEnd: () => stageNumber() === last,
    ms: () => 1400,
  });
  panel.buttons(player.button);
  panel.scrubber("Stage", page.value("stage"), stages);
  panel.group("Rooms");
  panel.seed();
  panel.slider("How many", page.value("rooms"), 10, 600, 5);
  panel.slider("Main share", page.value("main"), 0, 0.5, 0.01);
  panel.slider("Main spacing", page.value("spacing"), 0, 50);
  panel.slider("Loops", page.value("loops"), 0, 1, 0.01);

  let frames: Scene[] = [];
  let shown: Scene | undefined;
  const showStage = async (): Promise<void> => {
    if (frames.length === 0) return;
    const number = stageNumber() < 0 ? last : stageNumber();
    const [from, to] = [shown, frames[number]];
    shown = to;
    page.tell(`${to.title}: ${stories[stages[number]]}`);
    // Every stage but the last begins with the same rooms.
    if (likesMotion() && from && frames.slice(0, last).includes(from) && number < last) {
      const rooms = frames[0].instances.length / rowLength;
      const start = await nextFrame();
      for (let now = start; now < start + glideMs && shown === to; now = await nextFrame()) {
        view.show(between(from, to, rooms, 1 - (1 - (now - start) / glideMs) ** 2));
      }
    }
    if (shown === to) view.show(to);
  };
  settings.watch(["stage"], showStage);
  page.present({
    request: () => {
      const request = page.request("scene");
      delete request.settings.stage; // the frames hold them all
      return { ...request, frames: stages.length };
    },
    command: () => page.command(),
    show(result: { frames: Scene[] }) {
      frames = result.frames;
      view.frame(frames);
      showStage();
    },
  });
}
