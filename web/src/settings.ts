// A page's settings, as text. Those that differ from the usual stand after the # of the address.

export type Texts = Record<string, string>;

/** Whatever a control shows and sets. A refusal that names `name` appears beside that control. */
export interface Value {
  name: string;
  get(): string;
  /** May refuse, with an Error that names the cause. */
  set(text: string, gesture?: string): void;
}

/** Turns the settings of an address from release 1.1, which has no `version`, into today's. */
export type Upgrade = (given: Map<string, string>) => void;

const version = "2";
/** Browsers refuse to rewrite the address much more often. */
const rewriteMs = 350;
/** Keys or the wheel begin a new gesture after a rest this long. */
const restMs = 700;

export class Settings {
  private given: Map<string, string>;
  private gesture?: string;
  private rewriting = 0;
  private readonly listeners: ((changed: string[]) => void)[] = [];

  constructor(
    readonly usual: Texts,
    upgrade?: Upgrade,
  ) {
    this.given = addressed(upgrade);
    addEventListener("popstate", () => {
      this.stopRewriting();
      this.gesture = undefined;
      this.adopt(addressed(upgrade));
    });
    let lastTouch = 0;
    const touch = (event: Event): void => {
      const hasRested = event.timeStamp > lastTouch + restMs && !(event as KeyboardEvent).repeat;
      if (event.type === "pointerdown" || hasRested) this.gesture = undefined;
      lastTouch = event.type === "pointerdown" ? 0 : event.timeStamp;
    };
    for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, touch, true);
  }

  get(name: string): string {
    return this.given.get(name) ?? this.usual[name];
  }

  pick(names: string[]): Texts {
    return Object.fromEntries(names.map((name) => [name, this.get(name)]));
  }

  /** The same without those that are as usual. */
  changed(names: string[]): Texts {
    return this.pick(names.filter((name) => this.get(name) !== this.usual[name]));
  }

  /** Names in the address that the page does not have. */
  unknown(): string[] {
    return [...this.given.keys()].filter((name) => !Object.hasOwn(this.usual, name));
  }

  /**
   * Changes in a row with the same gesture, such as one drag, are one step for Back. Asking again
   * for what stands, outside a gesture, tells the watchers of "any" with no names.
   */
  set(changes: Texts, gesture?: string): void {
    if (Object.entries(changes).every(([name, text]) => text === this.get(name))) {
      if (!gesture) this.adopt(this.given);
      return;
    }
    const given = new Map([...this.given, ...Object.entries(changes)]);
    for (const [name, text] of given) if (text === this.usual[name]) given.delete(name);

    if (gesture && gesture === this.gesture) {
      this.rewriting ||= window.setTimeout(() => this.rewrite(), rewriteMs);
    } else {
      if (this.rewriting) this.rewrite();
      this.gesture = gesture;
      history.pushState(null, "", addressOf(given));
    }
    this.adopt(given);
  }

  value(name: string): Value {
    return {
      name,
      get: () => this.get(name),
      set: (text, gesture) => this.set({ [name]: text }, gesture),
    };
  }

  /** Calls `react` now, and after each change to one of `names`, or to any. */
  watch(names: string[] | "any", react: (changed: string[]) => void): void {
    this.listeners.push((changed) => {
      if (names === "any" || changed.some((name) => names.includes(name))) react(changed);
    });
    react([]);
  }

  private adopt(given: Map<string, string>): void {
    const before = this.given;
    this.given = given;
    const names = [...before.keys(), ...given.keys()];
    const changed = names.filter((name) => before.get(name) !== given.get(name));
    for (const listener of this.listeners) listener(changed);
  }

  private rewrite(): void {
    this.stopRewriting();
    history.replaceState(null, "", addressOf(this.given));
  }

  private stopRewriting(): void {
    clearTimeout(this.rewriting);
    this.rewriting = 0;
  }
}

function addressed(upgrade?: Upgrade): Map<string, string> {
  const given = new Map(new URLSearchParams(location.hash.slice(1)));
  const itsVersion = given.get("version") ?? "1";
  if (itsVersion === "1" && given.size > 0) upgrade?.(given);
  if (itsVersion === "1" || itsVersion === version) given.delete("version");
  return given;
}

function addressOf(given: Map<string, string>): string {
  const hash = new URLSearchParams([...new Map([["version", version], ...given])]);
  const page = location.href.split("#")[0];
  return given.size > 0 ? `${page}#${String(hash).replaceAll("%2C", ",")}` : page;
}

/** A value of `count` parts between commas, as that many values. */
export function partsOf(whole: Value, count: number): Value[] {
  const parts = (): string[] =>
    Array.from({ length: count }, (_, position) => whole.get().split(",")[position] ?? "");
  return parts().map((_, position) => ({
    name: whole.name,
    get: () => parts()[position],
    set(text, gesture) {
      if (text.includes(",")) throw new Error(`'${text}' has a comma; use a point before decimals`);
      whole.set(
        parts()
          .map((other, at) => (at === position ? text : other))
          .join(),
        gesture,
      );
    },
  }));
}

/** The numbers between a text's commas, if there are that many and all are finite. */
export function numbersIn(text: string, count: number): number[] | undefined {
  const numbers = text.split(",").map((typed) => (typed.trim() ? Number(typed) : Number.NaN));
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}

/** One number as people type it, 1,000 or 0,05, as the command takes it. Other text stays. */
export function plainNumber(typed: string): string {
  const text = typed.trim();
  if (/^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text)) return text.replaceAll(",", "");
  return /^-?\d*,\d+$/.test(text) ? text.replace(",", ".") : text;
}
