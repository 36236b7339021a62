import { button, counted } from "../dom";
import { rowLength, type Scene } from "../draw/instances";
import { usualCamera, View } from "../draw/view";
import type { Runner } from "../runner";
import { ScenePage } from "../scene-page";
import { partsOf, type Texts, type Value } from "../settings";

const species: Record<string, Texts> = {
  Fern: {},
  Bush: { axiom: "A", rule: "A=FF[&A]////[&A]////[&A]", steps: "5", angle: "30" },
  Tree: {
    axiom: "FFFFFFA",
    rule: "A=FFF[&B]//[&B]//[&B]/A,B=FF[+F]F[-F]B",
    steps: "7",
    angle: "55",
    force: "0,0,-0.09",
  },
};

export async function open(runner: Runner): Promise<void> {
  const page = await ScenePage.open(
    runner,
    "plant",
    "The rules rewrite a word, and a turtle walks it. F steps and draws; + − turn, & ^ pitch and \\ / roll; [ and ] save and restore its place.",
    { camera: usualCamera },
  );
  const { panel, settings } = page;
  const view = new View(page, "A plant grown from a grammar.", { roundness: 16 });
  const usual = Object.fromEntries(page.names.map((name) => [name, settings.usual[name]]));
  panel.buttons(
    ...Object.entries(species).map(([name, own]) =>
      button(name, () => settings.set({ ...usual, ...own })),
    ),
  );

  // The search picks the angle, and an angle that is picked by hand ends the search.
  let sunniest = "";
  const angle: Value = {
    name: "angle",
    get: () => (settings.get("light") === "1" && sunniest) || settings.get("angle"),
    set: (text, gesture) => settings.set({ angle: text, light: "0" }, gesture),
  };
  const rules: Value = {
    name: "rule",
    get: () => settings.get("rule").replaceAll(",", "\n"),
    set: (text, gesture) => settings.set({ rule: text.replaceAll("\n", ",") }, gesture),
  };
  panel.group("Grammar");
  panel.text("First word", page.value("axiom"));
  panel.lines("Rules, one a line", rules, 3);
  panel.slider("Rewrites", page.value("steps"), 0, 7);
  panel.choice("F draws a", page.value("draw"), page.choicesOf("draw"));
  panel.group("Turtle");
  panel.slider("Angle", angle, 0, 120);
  panel.buttons(
    button("Find the best-lit angle", () => settings.set({ light: "1", angle: usual.angle })),
  );
  panel.slider("Twist", page.value("twist"), -45, 45, 0.5);
  for (const [axis, label] of ["Force east", "Force north", "Force up"].entries()) {
    panel.slider(label, partsOf(page.value("force"), 3)[axis], -0.1, 0.1, 0.002);
  }
  panel.slider("Vortex", page.value("vortex"), -0.1, 0.1, 0.002);
  panel.seed();

  page.present({
    request: () => page.request("scene"),
    command: () => page.command(),
    show({ frames: [scene] }: { frames: Scene[] }) {
      view.show(scene);
      view.frame([scene]);
      sunniest = /\d+/.exec(scene.title)?.[0] ?? "";
      const shapes = counted(scene.instances.length / rowLength);
      page.tell(scene.title ? `${scene.title}.` : `${shapes} shapes.`);
    },
  });
}
