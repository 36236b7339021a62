import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { parse } from "smol-toml";
import { editToml, type Table, tablesIn } from "../src/scatter/toml";

const awkward = `# one
version = 2 # two
title = """a # that is no comment
[[class]]"""
ground = { size = 9 } # three

[[ class ]] # four
name = 'x]'
away.y = 1 # five
slope = [ # six
  0, # seven
  9 ]
[class.fade]
# eight
slope = 3 # nine
[[class]]\r
name = "y\\"#" # ten\r
`;

test("random edits of a recipe give the wanted table, and keep its comments", () => {
  let state = 1;
  const pick = <Item>(items: Item[]): Item => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
  const keys = ["name", "slope", "fade", "away", "height", 'a "b"'];
  const values = [
    2,
    0.1,
    -Infinity,
    "it's # \\ é\n",
    [1, "x"],
    [
      [0, 1],
      [2, 3.5],
    ],
    { slope: 1, "c d": 2 },
  ];
  for (const first of [awkward, readFileSync("../examples/recipes/stack.toml", "utf8")]) {
    expect(editToml(first, () => {})?.trimEnd()).toBe(first.trimEnd());
    const comments = first.match(/# [a-z]+(?=\r?$)|# the walls/gm) ?? [];
    expect(comments.length).toBeGreaterThan(0);
    for (let trial = 0; trial < 20; trial++) {
      let text = first;
      for (let edit = 0; edit < 8; edit++) {
        const [key, value, number] = [pick(keys), pick<unknown>(values), pick([0, 1])];
        const change = pick<(table: Table) => unknown>([
          (table) => Object.assign(tablesIn(table.class)[number], { [key]: value }),
          (table) => delete tablesIn(table.class)[number][key],
          (table) => Object.assign(table, { seed: number, ground: { mesh: key } }),
          (table) => Object.assign(table, { class: [...tablesIn(table.class), { name: key }] }),
          (table) =>
            Object.assign(table, { exclude: [...tablesIn(table.exclude), { [key]: value }] }),
          (table) => delete table.exclude,
        ]);
        const wanted = parse(text);
        change(wanted);
        text = editToml(text, change) ?? "";
        expect(parse(text), text).toEqual(wanted);
      }
      expect(
        comments.filter((comment) => !text.includes(comment)),
        text,
      ).toEqual([]);
    }
  }
});
