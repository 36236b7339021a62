// Labelled controls, each with a place for a message.

import { button, find, html, setText } from "./dom";
import type { Refusal } from "./runner";
import { plainNumber, type Settings, type Value } from "./settings";

/** Each choice's value, and its label if that differs. */
export type Choices = (string | [value: string, label: string])[];

interface Control {
  value: Value;
  row: HTMLElement;
  message: HTMLElement;
  show(text: string): void;
  /** What is wrong with the value, if the control can tell. */
  judge?(): string | undefined;
  shown?: string;
}

const unaided = { spellcheck: "false", autocapitalize: "off" };

function labelled(choices: Choices): [string, string][] {
  return choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
}

function notAmong(text: string, choices: Choices): string | undefined {
  const values = labelled(choices).map(([value]) => value);
  if (values.length === 0 || values.includes(text)) return undefined;
  return `'${text}' is not one of ${values.join(", ")}`;
}

export class Panel {
  private readonly controls: Control[] = [];
  private section: HTMLElement = find("#panel");
  /** They keep up whatever depends on more than one value. */
  private readonly followers: (() => void)[] = [];
  private readonly faults = new Map<string, string>();
  private touched?: Control;
  /** Of the settings as they stand. */
  private refusal?: Refusal;
  /** Of an edit that never became a setting. It goes at the next change, and its text with it. */
  private rejection?: Refusal;

  constructor(private readonly settings: Settings) {
    settings.watch("any", () => {
      for (const control of this.controls) {
        if (control.value.name === this.rejection?.setting) control.shown = undefined;
      }
      this.rejection = undefined;
    });
  }

  /** Later controls go under this title. */
  group(title: string, folded?: "folded"): HTMLElement {
    this.section = folded
      ? html("details", {}, html("summary", {}, title))
      : html("fieldset", {}, html("legend", {}, title));
    find("#panel").append(this.section);
    return this.section;
  }

  append(...elements: HTMLElement[]): void {
    this.section.append(...elements);
  }

  help(text: string): HTMLElement {
    return this.section.appendChild(html("p", { class: "help" }, text));
  }

  buttons(...buttons: HTMLElement[]): HTMLElement {
    return this.section.appendChild(html("div", { class: "buttons" }, ...buttons));
  }

  showIf(holds: () => boolean, ...elements: HTMLElement[]): void {
    this.followers.push(() => {
      for (const element of elements) element.hidden = !holds();
    });
  }

  /** The box beside it takes values beyond its ends. */
  slider(label: string, value: Value, min: number, max: number, step = 1): HTMLElement {
    const range = html("input", { type: "range", min, max, step });
    const box = this.box(value, plainNumber, `${label}, typed`);
    range.addEventListener("input", () => this.enter(value, range.value, label));
    return this.add(label, value, [range, box], (text) => {
      const [numerator, denominator = 1] = text.split("/").map(Number);
      range.value = String(numerator / denominator);
      box.value = text;
    });
  }

  number(label: string, value: Value, ...beside: HTMLElement[]): HTMLElement {
    const box = this.box(value, plainNumber);
    return this.add(label, value, [box, ...beside], (text) => (box.value = text));
  }

  /** Two numbers in a row, each with a name of its own. */
  pair(label: string, names: [string, string], values: Value[]): HTMLElement {
    const boxes = names.map((name, at) => this.box(values[at], plainNumber, `${label}: ${name}`));
    for (const [at, box] of boxes.entries()) box.placeholder = box.title = names[at];
    const both = { ...values[0], get: () => values.map((value) => value.get()).join("\n") };
    return this.add(label, both, boxes, () => {
      for (const [at, box] of boxes.entries()) box.value = values[at].get();
    });
  }

  /** A slider through named steps. */
  scrubber(label: string, value: Value, steps: string[]): void {
    const range = html("input", { type: "range", min: 0, max: steps.length - 1 });
    range.addEventListener("input", () => this.enter(value, steps[range.valueAsNumber], label));
    const show = (text: string): void => {
      range.valueAsNumber = steps.indexOf(text);
      range.ariaValueText = text;
    };
    this.add(label, value, [range], show, () => notAmong(value.get(), steps));
  }

  text(label: string, value: Value, ...beside: HTMLElement[]): HTMLElement {
    const box = this.box(value, (text) => text);
    return this.add(label, value, [box, ...beside], (text) => (box.value = text));
  }

  /** It takes effect as one types, and is then left as typed, so that the caret stays. */
  lines(label: string, value: Value, rows: number): void {
    const area = html("textarea", { rows, ...unaided });
    let isTyping = false;
    area.addEventListener("input", () => {
      isTyping = true;
      this.enter(value, area.value, label);
      isTyping = false;
    });
    const show = (text: string): void => {
      if (!isTyping) area.value = text;
    };
    this.add(label, value, [area], show).classList.add("wide");
  }

  seed(value: Value = this.settings.value("seed")): void {
    const shuffle = (): void => this.enter(value, randomSeed());
    this.number("Seed", value, button("Shuffle", shuffle));
  }

  /** A function gives choices that change with the settings. */
  choice(label: string, value: Value, choices: Choices | (() => Choices)): HTMLElement {
    const select = html("select");
    const offered = (): Choices => (Array.isArray(choices) ? choices : choices());
    const withChoices = { ...value, get: () => JSON.stringify([value.get(), offered()]) };
    select.addEventListener("change", () => this.enter(value, select.value));
    const show = (): void => {
      const options = labelled(offered()).map(([name, shown]) => new Option(shown, name));
      select.replaceChildren(...options);
      select.value = value.get();
    };
    return this.add(label, withChoices, [select], show, () => notAmong(value.get(), offered()));
  }

  tabs(label: string, value: Value, choices: Choices): void {
    const tabs = html("div", { class: "tabs", role: "radiogroup", "aria-label": label });
    for (const [name, shown] of labelled(choices)) {
      const radio = html("input", { type: "radio", name: label, value: name });
      radio.addEventListener("change", () => this.enter(value, name));
      tabs.append(html("label", {}, radio, shown));
    }
    this.register({
      value,
      row: html("div", { class: "control wide" }, tabs),
      show(text) {
        for (const radio of tabs.querySelectorAll("input")) radio.checked = radio.value === text;
      },
      judge: () => notAmong(value.get(), choices),
    });
  }

  toggle(label: string, value: Value): void {
    const box = html("input", { type: "checkbox" });
    box.addEventListener("change", () => this.enter(value, box.checked ? "1" : "0"));
    const judge = (): string | undefined => notAmong(value.get(), ["0", "1"]);
    this.add(label, value, [box], (text) => (box.checked = text === "1"), judge);
  }

  /** Six hexadecimal digits, or in the box a word. The swatch then has the colour `drawn`. */
  colour(label: string, value: Value, drawn: () => string | undefined): HTMLElement {
    const swatch = html("input", { type: "color" });
    const box = this.box(value, (text) => text.trim(), `${label}, typed`);
    swatch.addEventListener("input", () => this.enter(value, swatch.value.slice(1), label));
    const row = this.add(label, value, [swatch, box], (text) => (box.value = text));
    this.followers.push(() => {
      swatch.value = `#${/^#?([0-9a-f]{6})$/i.exec(value.get())?.[1] ?? drawn() ?? "ffffff"}`;
    });
    return row;
  }

  /** A button that picks files. What `take` throws appears beside the control `name`. */
  picker(text: string, label: string, name: string, take: (files: File[]) => unknown): HTMLElement {
    const input = html("input", { type: "file", multiple: "", "aria-label": label });
    input.addEventListener("change", () => {
      const files = [...(input.files ?? [])];
      input.value = "";
      if (files.length > 0) this.attempt(name, () => take(files));
    });
    return html("label", { class: "picker" }, text, input);
  }

  /** Runs an edit that may refuse by throwing, and shows the refusal beside that control. */
  async attempt(setting: string, edit: () => unknown): Promise<void> {
    try {
      await edit();
    } catch (error) {
      this.rejection = { setting, error: (error as Error).message };
      this.refresh(this.refusal);
    }
  }

  /** For a setting that no job reads and no control shows. An empty text clears it. */
  setFault(name: string, text: string): void {
    if (text) this.faults.set(name, text);
    else this.faults.delete(name);
  }

  /** A control is left alone while its value stands, so that what is being typed stays. */
  refresh(refusal: Refusal | undefined): void {
    this.refusal = refusal;
    for (const follow of this.followers) follow();
    const troubles = [...this.faults].map(([name, text]) => `${name}: ${text}`);
    const complaints = new Map<Control, string>();
    for (const { setting, error } of [refusal ?? [], this.rejection ?? []].flat()) {
      const control = this.controlOf(setting);
      if (control) complaints.set(control, error);
      else troubles.push(setting ? `${setting}: ${error}` : error);
    }
    showMessage(find("#trouble"), troubles.join("; "));
    for (const control of this.controls) {
      const text = control.value.get();
      if (text !== control.shown) control.show(text);
      control.shown = text;
      const message = complaints.get(control) ?? control.judge?.() ?? "";
      control.row.querySelector("[id]")?.setAttribute("aria-invalid", String(Boolean(message)));
      showMessage(control.message, message);
    }
  }

  has(name: string): boolean {
    return Boolean(this.controlOf(name));
  }

  /** Among several in sight, it is the one last touched, or else the lowest. */
  private controlOf(name?: string): Control | undefined {
    const named = this.controls.filter(
      ({ value, row }) => value.name === name && !row.closest("[hidden]"),
    );
    return named.find((one) => one === this.touched) ?? named.at(-1);
  }

  private enter(value: Value, text: string, gesture?: string): void {
    this.attempt(value.name, () => value.set(text, gesture));
  }

  /** Enter asks again even for the same text, which may have been cancelled. */
  private box(value: Value, read: (typed: string) => string, label?: string): HTMLInputElement {
    const box = html("input", { type: "text", ...unaided, ...(label && { "aria-label": label }) });
    const take = (): void => {
      box.value = read(box.value);
      this.enter(value, box.value);
    };
    box.addEventListener("change", take);
    box.addEventListener("keydown", ({ key }) => key === "Enter" && take());
    return box;
  }

  private add(
    label: string,
    value: Value,
    fields: HTMLElement[],
    show: Control["show"],
    judge?: Control["judge"],
  ): HTMLElement {
    const id = `control-${this.controls.length}`;
    fields[0].id = id;
    for (const field of fields) field.setAttribute("aria-describedby", `${id}-message`);
    const inputs = html("div", { class: "inputs" }, ...fields);
    const row = html("div", { class: "control" }, html("label", { for: id }, label), inputs);
    this.register({ value, row, show, judge });
    return row;
  }

  private register(parts: Omit<Control, "message">): void {
    const id = `control-${this.controls.length}-message`;
    const control = { ...parts, message: html("p", { id, class: "message", role: "alert" }) };
    control.row.append(control.message);
    control.row.addEventListener("input", () => (this.touched = control), { capture: true });
    this.controls.push(control);
    this.append(control.row);
  }
}

/** Brings a new one into sight, unless that would take away what is being typed. */
function showMessage(element: HTMLElement, text: string): void {
  const isNew = text !== "" && text !== element.textContent;
  setText(element, text);
  if (!isNew || document.activeElement?.matches("textarea")) return;
  element.closest("details")?.setAttribute("open", "");
  element.scrollIntoView({ block: "nearest" });
}

export function randomSeed(): string {
  return String(1 + Math.floor(Math.random() * 99999));
}
