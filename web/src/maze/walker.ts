// Turns keys, buttons and gestures into moves. The C++ says where each one ends.

import { Vector2, Vector3 } from "three";
import { button, html, rounded } from "../dom";
import { onGestures, onKeys } from "../input";
import { randomSeed } from "../panel";
import { nextFrame } from "../player";
import type { ScenePage, SceneRequest } from "../scene-page";
import { numbersIn } from "../settings";
import { Eyes, type Sight, type Wall } from "./eyes";
import { drawMap } from "./map";

export const start = { at: "", heading: "", broken: "" };

interface Moved {
  place: number[];
  board: number;
  struck?: Wall;
}

const metresPerSecond = 3.5;
const degreesPerSecond = 120;

/** What a held key or button asks for: forward, to the left, and a turn to the left. */
type Urge = [number, number, number];
const urgesOfKeys: Record<string, Urge> = {
  KeyW: [1, 0, 0],
  ArrowUp: [1, 0, 0],
  KeyS: [-1, 0, 0],
  ArrowDown: [-1, 0, 0],
  KeyA: [0, 1, 0],
  KeyD: [0, -1, 0],
  ArrowLeft: [0, 0, 1],
  ArrowRight: [0, 0, -1],
};
const hints = {
  end: "Follow the green trail to the end.",
  ladder: "Follow the green trail to the ladder, and climb.",
  portal: "Follow the green trail to the portal, and enter from its doormat.",
};

function statusOf(sight: Sight, dimensions: string, blow?: string): string {
  if (sight.ended) return "You found the way out!";
  const floor = dimensions === "2" ? "" : sight.board % 2 ? "Upper floor" : "Lower floor";
  const layer = dimensions !== "4" ? "" : sight.board > 1 ? ", red layer" : ", blue layer";
  const advice = blow ?? (sight.hint ? hints[sight.hint] : "Find the green cone.");
  return `${floor}${layer}${floor && ". "}${advice}`;
}

export class Walker {
  private readonly eyes: Eyes;
  private readonly map = html("canvas", { class: "map", role: "img", "aria-label": "Map" });
  private readonly climbButton = button("Climb", () => this.act({ climb: true }));
  private readonly ending = html(
    "div",
    { class: "ending", hidden: "" },
    html("h2", {}, "You found the way out!"),
    button("Another maze", () => this.page.settings.set({ ...start, seed: randomSeed() })),
  );
  private readonly held = new Map<string, Urge>();
  /** Pressed since the last step, so that a tap shorter than a step still counts. */
  private readonly pressed = new Map<string, Urge>();
  private sight?: Sight;
  /** Acts run in turn, since each starts where the one before it ended. */
  private acts = Promise.resolve();
  private isWalking = false;
  /** What came of the last act, if it was a blow. */
  private blow?: string;

  constructor(private readonly page: ScenePage) {
    const { settings } = page;
    this.eyes = new Eyes(page.stage);
    const pad = html(
      "div",
      { class: "pad" },
      this.padButton("↺", "Turn left", [0, 0, 1]),
      this.padButton("↑", "Forward", [1, 0, 0]),
      this.padButton("↓", "Backward", [-1, 0, 0]),
      this.padButton("↻", "Turn right", [0, 0, -1]),
      button("Strike", () => this.strike()),
      this.climbButton,
    );
    page.stage.append(this.map, pad, this.ending);

    const holding = Object.entries(urgesOfKeys).map(([code, urge]) => [
      code,
      () => this.hold(code, urge),
    ]);
    onKeys({
      ...Object.fromEntries(holding),
      Space: () => this.strike(),
      KeyE: () => this.act({ climb: true }),
    });
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());
    onGestures(this.eyes.canvas.element, {
      drag: (dx) => this.turn(dx / 4),
      release: (event, wasTap) => wasTap && this.strike(this.eyes.rayOf(event)),
    });

    settings.watch(["heading", "map"], () => this.draw());
    settings.watch([...page.names, "at", "broken", "hint"], () => {
      this.blow = undefined;
    });
    page.present({
      request: () => this.request("sight"),
      command: () => page.command({ solution: settings.get("hint") }),
      show: (sight: Sight) => this.show(sight),
    });
  }

  private padButton(symbol: string, label: string, urge: Urge): HTMLElement {
    const made = html("button", { type: "button", "aria-label": label }, symbol);
    made.addEventListener("pointerdown", () => this.hold(label, urge));
    for (const type of ["pointerup", "pointerleave", "pointercancel"]) {
      made.addEventListener(type, () => this.held.delete(label));
    }
    made.addEventListener("contextmenu", (event) => event.preventDefault());
    // A click with no pointer comes from a key or a screen reader.
    made.addEventListener("click", (event) => event.detail === 0 && this.obey([urge], 0.25));
    return made;
  }

  private heading(): number {
    const typed = this.page.settings.get("heading");
    const [heading] = numbersIn(typed, 1) ?? [];
    this.page.panel.setFault(
      "heading",
      typed && heading === undefined ? "it takes a number of degrees" : "",
    );
    return heading ?? this.sight?.firstHeading ?? 0;
  }

  /** A way of the walker's own, forward and to the left, as a way in the maze. */
  private towards(forward: number, left: number): number[] {
    const radians = (this.heading() * Math.PI) / 180;
    return new Vector2(forward, left).rotateAround(new Vector2(), radians).toArray();
  }

  private turn(degreesLeft: number): void {
    const heading = rounded((this.heading() + degreesLeft + 360) % 360, 1);
    this.page.settings.set({ heading: String(heading) }, "walking");
  }

  private strike(ray = new Vector3(...this.towards(1, 0), 0)): void {
    const level = Math.hypot(ray.x, ray.y);
    this.act({ strike: [ray.x / level, ray.y / level], rise: ray.z / level });
  }

  private async hold(name: string, urge: Urge): Promise<void> {
    // A key that repeats is no new press.
    if (!this.held.has(name)) this.pressed.set(name, urge);
    this.held.set(name, urge);
    if (this.isWalking) return;
    this.isWalking = true;
    for (let seconds = 0.03; this.held.size + this.pressed.size > 0; ) {
      const urges = [...new Map([...this.held, ...this.pressed]).values()];
      this.pressed.clear();
      const before = performance.now();
      await Promise.all([this.obey(urges, seconds), nextFrame()]);
      seconds = Math.min((performance.now() - before) / 1000, 0.15);
    }
    this.isWalking = false;
  }

  private async obey(urges: Urge[], seconds: number): Promise<void> {
    const [forward, left, turn] = [0, 1, 2].map(
      (at) => seconds * Math.sign(urges.reduce((sum, urge) => sum + urge[at], 0)),
    );
    if (turn !== 0) this.turn(turn * degreesPerSecond);
    if (forward !== 0 || left !== 0) {
      await this.act({ move: this.towards(forward * metresPerSecond, left * metresPerSecond) });
    }
  }

  private act(action: object): Promise<void> {
    this.acts = this.acts.then(async () => {
      const { settings, runner } = this.page;
      const from = this.request("move");
      // The picture's own request tells of any refusal.
      const moved = await runner.run<Moved>({ ...from, ...action }).catch(() => undefined);
      if (!moved || JSON.stringify(from) !== JSON.stringify(this.request("move"))) return;
      const { place, board, struck } = moved;
      const at = [...place.map((metres) => rounded(metres, 3)), board].join(",");
      const broken = settings.get("broken").split(",").filter(Boolean);
      if (struck?.wooden) {
        broken.push(String(struck.number));
        this.eyes.shatter(struck);
      }
      settings.set({ at, broken: broken.join(",") }, "walking");
      if (!("strike" in action)) return;
      const onWall = struck?.wooden ? "The wood shatters." : "Stone does not give.";
      this.blow = struck ? onWall : "The blow meets no wall.";
      this.tell();
    });
    return this.acts;
  }

  private request(job: string): SceneRequest {
    return this.page.request(job, this.page.settings.pick(["at", "broken", "hint"]));
  }

  private show(sight: Sight): void {
    this.sight = sight;
    this.eyes.show(sight);
    this.draw();
    this.climbButton.disabled = !sight.ladder;
    this.ending.hidden = !sight.ended;
    this.tell();
  }

  private tell(): void {
    const { page, sight } = this;
    if (sight) page.tell(statusOf(sight, page.settings.get("dimensions"), this.blow));
  }

  private draw(): void {
    this.map.hidden = this.page.settings.get("map") !== "1";
    this.eyes.face(this.heading());
    if (this.sight && !this.map.hidden) drawMap(this.map, this.sight, this.heading());
  }
}
