import { describe, expect, test } from "vitest";
import { changeGates, guard, tripwires } from "../../src/gates/index.ts";
import { languageOf } from "../../src/syntax/parse.ts";
import { changeOf } from "./change.ts";

const CONFIGS = { "pyproject.toml": "python", ".golangci.yml": "go", "Cargo.toml": "rust", "pom.xml": "java" };
const languagesIn = (examples) =>
  Object.values(examples)
    .flat()
    .map(({ file }) => languageOf(file) ?? CONFIGS[file]);

const asWindows = (text) => text && `\uFEFF${text.replaceAll("\n", "\r\n")}`;
const savedOnWindows = (example) => [example].flat().map((edit) => ({ ...edit, after: asWindows(edit.after) }));

const all = [...tripwires, ...changeGates];
const gates = await Promise.all(all.map(async (gate) => ({ ...gate, ...(await gate.examples()).default })));

describe.for(gates)("$name", ({ name, languages, red, green }) => {
  test("has examples of both colours for each language", () => {
    for (const examples of [red, green]) {
      expect(Object.keys(examples)).not.toEqual([]);
      expect(languagesIn(examples)).toEqual(expect.arrayContaining(languages));
    }
  });

  test.for(Object.entries(red))("fires on %s", async ([, example]) => {
    for (const saved of [example, savedOnWindows(example)]) {
      const { fired, unread } = guard(await changeOf(saved), all);
      // A gate that throws fires too, but names no file in its evidence.
      expect(fired.find(({ gate }) => gate === name)?.evidence[0]).toHaveProperty("file");
      expect(unread).toEqual([]);
    }
  });

  test.for(Object.entries(green))("no gate fires on %s", async ([, example]) => {
    for (const saved of [example, savedOnWindows(example)]) {
      expect(guard(await changeOf(saved), all)).toEqual({ fired: [], unread: [] });
    }
  });
});

test("files that are unprotected are left alone", async () => {
  for (const example of gates.flatMap(({ red, languages }) => (languages.length > 0 ? Object.values(red) : []))) {
    const { files } = await changeOf(example);
    expect(guard({ files: files.map((file) => ({ ...file, role: "unprotected" })) }).fired).toEqual([]);
  }
});
