// What every page has. The settings in the address make one request, which the controls, the
// command, the picture and whatever is saved all describe. A picture that does not is veiled.

import { button, find, html, save, setText } from "./dom";
import { Panel } from "./panel";
import { isRefusal, type Refusal, type Request, type Runner } from "./runner";
import { Settings, type Texts, type Upgrade } from "./settings";

/** How the settings become a picture. */
export interface Work<Result extends object, Asked extends Request = Request> {
  /** All that the picture depends on, or undefined if it needs no job. */
  request(): Asked | undefined;
  command(): string;
  /** While a slider moves, this may get the answer to a request just before the latest. */
  show(result: Result, request: Asked): void;
  /** Finds the control at fault, where the job cannot name it. */
  locate?(refusal: Refusal): Refusal;
  onCancel?(): void;
}

const notices = {
  refused: "These settings are refused, so the picture is out of date.",
  cancelled: "Cancelled, so the picture is out of date.",
};

export class Page {
  readonly stage = find("#stage");
  readonly settings: Settings;
  readonly panel: Panel;
  private work?: Work<object>;
  /** The latest request, as JSON, and how it has fared. */
  private latest = { text: "", isBusy: false, done: Promise.resolve() };
  private stopped?: keyof typeof notices;
  private refusal?: Refusal;
  private told = "";

  constructor(
    readonly runner: Runner,
    about: string,
    usual: Texts,
    upgrade?: Upgrade,
  ) {
    find("#about").textContent = about;
    this.settings = new Settings(usual, upgrade);
    this.panel = new Panel(this.settings);
    this.settings.watch("any", () => {
      const unknown = this.settings.unknown();
      const fault = unknown.includes("version")
        ? "it comes from a later playground, so it may look different here"
        : `this page has no setting '${unknown.join("', '")}'`;
      this.panel.setFault("address", unknown.length > 0 ? fault : "");
    });
    find("#work button").addEventListener("click", () => this.cancel());
    find("#foot button").addEventListener("click", () => this.update("again"));
  }

  /** Whether the picture is that of the settings. */
  get isCurrent(): boolean {
    return !this.latest.isBusy && !this.stopped;
  }

  /** Call it after the page's own watchers are set, so that requests see what they change. */
  present<Result extends object, Asked extends Request>(work: Work<Result, Asked>): void {
    const isFirst = !this.work;
    this.work = work as Work<object>;
    this.told = this.latest.text = "";
    if (!isFirst) this.update();
    else this.settings.watch("any", (changed) => this.update(changed.length ? undefined : "again"));
  }

  /** Starts the request if it is new, or with `again` if it was refused or cancelled. */
  update(again?: "again"): void {
    if (!this.work) return;
    const request = this.work.request();
    const text = JSON.stringify(request ?? null);
    if (text !== this.latest.text || (again && this.stopped && !this.latest.isBusy)) {
      this.latest = { text, isBusy: Boolean(request), done: Promise.resolve() };
      if (request) this.latest.done = this.answer(this.work, request);
      else this.stopped = this.refusal = undefined;
    }
    this.render();
  }

  cancel(): void {
    this.runner.cancel();
    this.work?.onCancel?.();
  }

  /** Waits for the picture of the settings. False if they are refused, or it is cancelled. */
  async settle(): Promise<boolean> {
    while (this.latest.isBusy) await this.latest.done;
    return this.isCurrent;
  }

  /** A button that first takes in what is being typed, and then saves what the settings give. */
  saveButton(label: string, name: string, make: () => Promise<BlobPart>): HTMLElement {
    return button(label, () => {
      document.querySelector<HTMLElement>("input:focus")?.blur(); // a tap may leave it there
      this.panel.attempt("", async () => {
        const contents = await make().catch((error: Error) => {
          throw new Error(`${name} was not saved: ${error.message}`);
        });
        save(name, contents);
      });
    });
  }

  tell(text: string): void {
    this.told = text;
    setText(find("#status"), this.stopped ? notices[this.stopped] : text);
  }

  private async answer(work: Work<object>, request: Request): Promise<void> {
    const asked = this.latest;
    const result = await this.runner.runLatest<object>(request);
    asked.isBusy = false;
    if (work !== this.work) return;
    if (result && !isRefusal(result)) {
      this.stopped = this.refusal = undefined;
      work.show(result, request);
    } else if (asked === this.latest) {
      this.stopped = result ? "refused" : "cancelled";
      this.refusal = result;
    }
    this.render();
  }

  private render(): void {
    const { work, refusal } = this;
    find("#picture").setAttribute("aria-busy", String(this.latest.isBusy));
    this.stage.classList.toggle("veiled", Boolean(this.stopped));
    find("#foot button").hidden = this.stopped !== "cancelled" || this.latest.isBusy;
    this.tell(this.told);
    this.panel.refresh(refusal && (work?.locate?.(refusal) ?? refusal));
    showCommand(work?.command() ?? "");
  }
}

function showCommand(command: string): void {
  if (command === find("#command").textContent) return;
  // A line breaks between words, and not after a flag's hyphens.
  const words = command.split(/(\s+)/).map((word, at) => (at % 2 ? word : html("span", {}, word)));
  find("#command").replaceChildren(...words);
}

/** Settings as a command's flags, quoted so that a shell takes each value as text. */
export function flagsOf(settings: Texts): string {
  const quoted = (text: string): string =>
    /^[\w.,/+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  return Object.entries(settings)
    .map(([name, text]) => {
      const flag = name === "count" && !text.startsWith("-") ? "-n" : `--${name}`;
      return ` ${flag}${text.startsWith("-") ? "=" : " "}${quoted(text)}`;
    })
    .join("");
}
