// A page for one of the command's scenes. The scene itself says what its settings are.

import { flagsOf, Page } from "./page";
import type { Request, Runner } from "./runner";
import type { Texts, Value } from "./settings";

type Described = Record<string, { form: string; usual: string }>;

export interface SceneRequest extends Request {
  settings: Texts;
}

export class ScenePage extends Page {
  /** Of the scene's settings, which the page may add to. */
  readonly names: string[];

  private constructor(
    runner: Runner,
    readonly scene: string,
    about: string,
    own: Texts,
    private readonly described: Described,
  ) {
    const usual = Object.entries(described).map(([name, setting]) => [name, setting.usual]);
    super(runner, about, { seed: "0", ...Object.fromEntries(usual), ...own });
    this.names = ["seed", ...Object.keys(described)];
  }

  static async open(runner: Runner, scene: string, about: string, own: Texts): Promise<ScenePage> {
    const described = await runner.run<Described>({ job: "describe", scene });
    return new ScenePage(runner, scene, about, own, described);
  }

  value(name: string): Value {
    return this.settings.value(name);
  }

  choicesOf(name: string): string[] {
    return this.described[name].form.split("|");
  }

  /** With the seed, and whatever is not as the scene has it. `own` overrides the address. */
  request(job: string, own: Texts = {}): SceneRequest {
    const settings = { ...this.settings.changed(this.names), seed: this.settings.get("seed") };
    return { job, scene: this.scene, settings: { ...settings, ...own } };
  }

  command(own: Texts = {}, format = "png"): string {
    const flags = Object.entries(this.request("scene", own).settings)
      .filter(([name, text]) => this.names.includes(name) && text !== this.settings.usual[name])
      .map(([name, text]) =>
        this.described[name]?.form === "" ? ` --${name}` : flagsOf({ [name]: text }),
      );
    return `bluebench scene ${this.scene}${flags.join("")} -o ${this.scene}.${format}`;
  }
}
