import { button } from "./dom";
import type { Page } from "./page";

/** What a setting goes through as it plays. */
export interface Reel {
  setting: string;
  next(): string;
  isAtEnd(): boolean;
  /** How long the present picture stays. */
  ms(): number;
}

/** A button that plays and pauses. Back, or any other change of that setting, pauses too. */
export class Player {
  readonly button = button("Play", () => (this.run ? this.pause() : this.play()));
  private run?: { value: string };

  constructor(
    private readonly page: Page,
    private readonly reel: Reel,
  ) {
    addEventListener("popstate", () => this.pause());
    page.settings.watch([reel.setting], () => {
      if (page.settings.get(reel.setting) !== this.run?.value) this.pause();
    });
  }

  pause(): void {
    this.run = undefined;
    this.button.textContent = "Play";
  }

  private async play(): Promise<void> {
    const { page, reel } = this;
    const run = { value: "" };
    this.run = run;
    this.button.textContent = "Pause";
    while (this.run === run) {
      run.value = reel.next();
      page.settings.set({ [reel.setting]: run.value }, "playing");
      const goesOn = !reel.isAtEnd() && (await Promise.all([page.settle(), delay(reel.ms())]))[0];
      if (!goesOn && this.run === run) this.pause();
    }
  }
}

export function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

function delay(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function likesMotion(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
