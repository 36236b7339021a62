// Edits TOML as a person would: what does not change keeps its text, and every comment stays.

import { parse, stringify } from "smol-toml";

export type Table = Record<string, unknown>;

/** A header, a key with its value, or a line with neither. */
interface Statement {
  text: string;
  comments: string[];
  /** In its section. All of a sub-table, such as [class.fade], has that table's key. */
  key?: string;
  isNested: boolean;
}

/** The top, which has no name, or what follows a header such as [ground] or [[class]]. */
interface Section {
  name: string;
  /** Among those of its name. */
  number: number;
  statements: Statement[];
}

const tokens = /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\r\n]*|./gs;

export function tableOf(text: string): Table | undefined {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

export function tablesIn(value: unknown): Table[] {
  return [value].flat().filter((one): one is Table => typeof one === "object" && one !== null);
}

function sectionsOf(text: string): Section[] {
  const sections: Section[] = [{ name: "", number: 0, statements: [] }];
  let statement: Statement = { text: "", comments: [], isNested: false };
  let nestedKey: string | undefined;
  let depth = 0;
  for (const [token] of `${text.trimEnd()}\n`.matchAll(tokens)) {
    statement.text += token;
    if (token.startsWith("#")) statement.comments.push(token);
    depth += "[{".includes(token) ? 1 : "]}".includes(token) ? -1 : 0;
    if (token !== "\n" || depth > 0) continue;
    let [[key, value] = []] = Object.entries(tableOf(statement.text) ?? {});
    if (key !== undefined && statement.text.trimStart().startsWith("[")) {
      [nestedKey] = Object.keys(tablesIn(value)[0]);
      const number = sections.filter(({ name }) => name === key).length;
      if (nestedKey === undefined) sections.push({ name: key, number, statements: [] });
      key = nestedKey;
    }
    const isNested = nestedKey !== undefined;
    sections.at(-1)?.statements.push({ ...statement, key: key && (nestedKey ?? key), isNested });
    statement = { text: "", comments: [], isNested: false };
  }
  return sections;
}

/** The section and the key of a line, counted from 1. */
export function placeOfLine(text: string, line: number): [Section, string?] | undefined {
  let passed = 0;
  for (const section of sectionsOf(text)) {
    for (const statement of section.statements) {
      passed += statement.text.split("\n").length - 1;
      if (passed >= line) return [section, statement.key];
    }
  }
  return undefined;
}

function written(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  if (typeof value !== "object" || !value) return stringify({ v: value }).slice(4).trim();
  return `{ ${Object.keys(value)
    .map((key) => pairOf(value as Table, key))
    .join(", ")} }`;
}

function pairOf(table: Table, key: string): string {
  return `${/^[\w-]+$/.test(key) ? key : written(key)} = ${written(table[key])}`;
}

/** A section's text, with the keys `before` turned into those `after`. */
function patched(statements: Statement[], before: Table, after: Table): string {
  const missing = new Set(Object.keys(after));
  const lines = statements.map(({ text, comments, key, isNested }) => {
    if (key === undefined) return text;
    if (key in after && written(before[key]) === written(after[key])) {
      missing.delete(key);
      return text;
    }
    const pair = !isNested && missing.delete(key) ? [pairOf(after, key)] : [];
    return pair.length + comments.length > 0 ? `${[...pair, ...comments].join("   ")}\n` : "";
  });
  const isOwn = statements.map(({ text, isNested }) => !isNested && /^\s*[^#\s]/.test(text));
  const added = [...missing].map((key) => `${pairOf(after, key)}\n`);
  lines.splice(isOwn.lastIndexOf(true) + 1, 0, ...added);
  return lines.join("");
}

/** The text after `change`, which alters its table in place. Undefined if it is not TOML. */
export function editToml(text: string, change: (table: Table) => void): string | undefined {
  const [before, after] = [tableOf(text), tableOf(text)];
  if (!before || !after) return undefined;
  const sections = sectionsOf(text);
  const owners = sections.map(({ name, number }) => tablesIn(after[name])[number]);
  change(after);

  // A list of tables that is new gets headers too.
  const isList = (key: string): boolean => Array.isArray(after[key]) && !(key in before);
  const headed = new Set([
    ...sections.map(({ name }) => name),
    ...Object.keys(after).filter(isList),
  ]);
  const top = Object.fromEntries(Object.entries(after).filter(([key]) => !headed.has(key)));
  const parts = sections.map(({ name, number, statements }, at) => {
    if (at === 0) return patched(statements, before, top);
    const now = Array.isArray(after[name]) ? owners[at] : (after[name] as Table);
    if (!tablesIn(after[name]).includes(now)) return "";
    return patched(statements, tablesIn(before[name])[number], now);
  });
  for (const name of [...headed].filter((key) => Array.isArray(after[key]))) {
    const last = sections.map((section) => section.name).lastIndexOf(name);
    const at = last < 0 ? parts.length - 1 : last;
    for (const table of tablesIn(after[name]).filter((one) => !owners.includes(one))) {
      parts[at] = `${parts[at].trimEnd()}\n\n[[${name}]]\n${patched([], {}, table)}\n`;
    }
  }
  const edited = `${parts.join("").trimEnd()}\n`;
  // Sub-tables that stand apart from their parents are beyond this, and are written afresh.
  return isSame(tableOf(edited), after) ? edited : stringify(after);
}

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return Object.is(a, b);
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].every((key) => isSame((a as Table)[key], (b as Table)[key]));
}
