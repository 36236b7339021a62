// Controls that read and rewrite parts of the recipe (docs/scatter.md). The C++ judges the result.

import type { Refusal } from "../runner";
import type { Settings, Value } from "../settings";
import { paintingsOf } from "./folder";
import { headroomOf, type Painting } from "./painting";
import { editToml, placeOfLine, type Table, tableOf, tablesIn } from "./toml";

/** A key at the top, of the ground or of the chosen class, as in "count" or "class.slope". */
type Path = string;

/** What is typed stays text unless it is a number, so that a complaint can quote it. */
function typedNumber(text: string): number | string {
  const number = Number(text.replace(/^(-?)inf$/, "$1Infinity"));
  return text === "" || Number.isNaN(number) ? text : number;
}

function shownNumber(value: unknown): string {
  return String(value).replace("Infinity", "inf");
}

/** A third keeps more digits, so that tripling it gives the number back. Text stays as it is. */
function times(value: unknown, factor: number): unknown {
  if (typeof value !== "number" || factor === 1) return value;
  return Number((value * factor).toPrecision(factor < 1 ? 15 : 12));
}

/** A class has only one of these. */
const amounts = ["share", "count", "per_hectare", "spacing"];

export class Recipe {
  private parsed = { text: "", table: undefined as Table | undefined };

  constructor(private readonly settings: Settings) {}

  /** Undefined while its text is not TOML. */
  get table(): Table | undefined {
    const text = this.settings.get("recipe");
    if (text !== this.parsed.text) this.parsed = { text, table: tableOf(text) };
    return this.parsed.table;
  }

  get classes(): Table[] {
    return tablesIn(this.table?.class);
  }

  /** The number of the class that the controls show. */
  get chosen(): number {
    const number = Number(this.settings.get("class"));
    return this.classes[number] ? number : 0;
  }

  get paintings(): Painting[] {
    return paintingsOf(this.settings);
  }

  /**
   * The text with a change made. Throws while the recipe is not TOML. The change sees each density
   * without the headroom of paint, and may add to `paintings`.
   */
  edited(change: (recipe: Table, chosen: Table) => void, paintings = this.paintings): string {
    const scaleByHeadroom = (table: Table, power: number): void => {
      for (const kind of tablesIn(table.class).filter((kind) => "per_hectare" in kind)) {
        kind.per_hectare = times(kind.per_hectare, headroomOf(kind, paintings) ** power);
      }
    };
    const text = editToml(this.settings.get("recipe"), (table) => {
      if (table.version === 1) table.version = 2; // which only adds keys
      const shares = (): boolean => tablesIn(table.class).some(hasShare);
      const shared = shares();
      scaleByHeadroom(table, -1);
      change(table, tablesIn(table.class)[this.chosen] ?? {});
      scaleByHeadroom(table, 1);
      // The count at the top comes with the first share, and goes with the last.
      if (!shared && shares()) table.count ??= 1000;
      else if (shared && !shares()) delete table.count;
    });
    if (text === undefined) throw new Error("mend the text of the whole recipe first");
    return text;
  }

  at(path: Path): unknown {
    const [holder, key] = this.holderOf(this.table ?? {}, path);
    if (key !== "per_hectare") return holder[key];
    return times(holder[key], 1 / headroomOf(holder, this.paintings));
  }

  /** Empty leaves the key out. */
  number(path: Path, usual = ""): Value {
    return this.value(
      path,
      () => shownNumber(this.at(path) ?? usual),
      (text, holder, key) => {
        if (path.startsWith("class.") && amounts.includes(key) && text !== "") {
          for (const other of amounts) if (other !== key) delete holder[other];
        }
        return text === "" ? undefined : typedNumber(text);
      },
    );
  }

  /** The two numbers of a range or a size. One that is left empty is as usual. */
  pair(path: Path, usually: string[] | (() => string[]) = ["", ""]): Value[] {
    const usual = (): string[] => (Array.isArray(usually) ? usually : usually());
    const both = (): string[] => {
      const given = [this.at(path) ?? usual()].flat().map(shownNumber);
      return [given[0], given[1] ?? given[0]];
    };
    return [0, 1].map((end) =>
      this.value(
        path,
        () => both()[end],
        (text) => {
          const ends = both().map((other, at) => (at === end ? text || usual()[at] : other));
          return String(ends) === String(usual()) ? undefined : ends.map(typedNumber);
        },
      ),
    );
  }

  /** The numbers of a small table, such as fade's. */
  members(path: Path, names: string[]): Value[] {
    const table = (): Table => ({ ...tablesIn(this.at(path))[0] });
    return names.map((name) =>
      this.value(
        path,
        () => shownNumber(table()[name] ?? ""),
        (text) => {
          const members = { ...table(), [name]: typedNumber(text) };
          if (text === "") delete members[name];
          return Object.keys(members).length > 0 ? members : undefined;
        },
      ),
    );
  }

  word(path: Path): Value {
    return this.value(
      path,
      () => String(this.at(path) ?? ""),
      (text) => text || undefined,
    );
  }

  name(): Value {
    return this.value("class.name", this.word("class.name").get, (text, chosen, _key, table) => {
      if (chosen.name === text) return text;
      const isTaken = tablesIn(table.class).some(({ name }) => name === text);
      if (isTaken) throw new Error(`there is a class '${text}' already`);
      renameClass(table, String(chosen.name), text);
      return text;
    });
  }

  /** One file or several, between commas. */
  models(): Value {
    const get = (): string =>
      [this.at("class.models") ?? this.at("class.model") ?? []].flat().join(", ");
    return this.value("class.models", get, (text, chosen) => {
      delete chosen.model;
      return text.trim() ? text.split(",").map((name) => name.trim()) : undefined;
    });
  }

  /**
   * Names the control of the key that a refusal is about, if the panel `has` one in sight. One
   * about another class goes beside the choice of class.
   */
  locate({ error }: Refusal, has: (name: string) => boolean): Refusal {
    const [start, line, named] = /^recipe\.toml:(\d+): (\w+): /.exec(error) ?? [];
    const place = start && placeOfLine(this.settings.get("recipe"), Number(line));
    if (!place || document.activeElement?.matches("textarea")) return { setting: "recipe", error };
    const [{ name, number }, key = named] = place;
    if (name === "class" && number !== this.chosen) {
      const cause = error.replace(/^\S+ /, "");
      return { setting: "class", error: `in the class '${this.classes[number]?.name}', ${cause}` };
    }
    // A key that is missing is told of at its table's first line.
    const path = (name ? `${name}.${key}` : named === "count" ? named : key)
      .replace(/\.model$/, ".models")
      .replace(/\.(mesh|heightmap)$/, ".file");
    if (!has(path)) return { setting: "recipe", error };
    return { setting: path, error: error.slice(start.length) };
  }

  private holderOf(table: Table, path: Path): [Table, string] {
    const [owner, key] = path.split(".");
    if (!key) return [table, owner];
    return [tablesIn(table[owner])[owner === "class" ? this.chosen : 0] ?? {}, key];
  }

  /** `make` gives the key's new value, or undefined to leave it out. */
  private value(
    path: Path,
    get: () => string,
    make: (text: string, holder: Table, key: string, table: Table) => unknown,
  ): Value {
    const set = (text: string, gesture?: string): void => {
      const recipe = this.edited((table) => {
        const [holder, key] = this.holderOf(table, path);
        holder[key] = make(text, holder, key, table);
        if (holder[key] === undefined) delete holder[key];
      });
      this.settings.set({ recipe }, gesture);
    };
    return { name: path, get, set };
  }

  addClass(): void {
    const names = this.classes.map(({ name }) => name);
    let number = names.length + 1;
    while (names.includes(`class ${number}`)) number++;
    const recipe = this.edited((table) => {
      const amount = "count" in table ? {} : { count: 100 };
      table.class = [...tablesIn(table.class), { name: `class ${number}`, ...amount }];
    });
    this.settings.set({ recipe, class: String(names.length) });
  }

  removeClass(): void {
    const recipe = this.edited((table, chosen) => {
      renameClass(table, String(chosen.name), undefined);
      table.class = tablesIn(table.class).filter((other) => other !== chosen);
    });
    this.settings.set({ recipe, class: "0" });
  }
}

/** Whether a class takes a part of the count at the top. */
export function hasShare(kind: Table): boolean {
  return !amounts.slice(1).some((key) => key in kind);
}

/** Wherever other classes and the exclusions name it. Without a new name, those rules go. */
function renameClass(recipe: Table, from: string, to: string | undefined): void {
  for (const distances of tablesIn(recipe.class).flatMap(({ away, near }) =>
    tablesIn([away, near]),
  )) {
    if (!Object.hasOwn(distances, from)) continue;
    const distance = distances[from];
    delete distances[from];
    if (to !== undefined) distances[to] = distance;
  }
  const exclusions = tablesIn(recipe.exclude).filter((exclusion) => {
    if (exclusion.classes === undefined) return true;
    const names = [exclusion.classes].flat().flatMap((name) => (name === from ? (to ?? []) : name));
    exclusion.classes = names;
    return names.length > 0;
  });
  if (exclusions.length > 0) recipe.exclude = exclusions;
  else delete recipe.exclude;
}
