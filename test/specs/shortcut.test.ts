import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../src/checks/specs/postconditions/cel.ts";
import { forCel } from "../../src/checks/specs/postconditions/input.ts";
import { shortcut } from "../../src/checks/specs/postconditions/shortcut.ts";

const of = fc.constantFrom;
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? of(part) : part))).map((all) => all.join(""));

const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 2 },
    of(0, -0, 1, -1, 1.5, 2 ** 53, Number.POSITIVE_INFINITY, "", "1", "a", "b", true, null),
    fc.array(tie("json"), { maxLength: 3 }),
    fc.dictionary(of("a", "a", "length", "constructor"), tie("json"), { maxKeys: 2, noNullPrototype: true }),
  ),
}));

const item = of("x", "y", "int");
const steps = of("", "", "", "", ".a", "['a']", "[0]", "[1]", "[0.0]", "[-1]", ".length", ".constructor", ".a[0]");
const path = joined(of("output", "x", "y", "int", "stdout"), steps);
const literal = of("0", "1", "-1", "--1", "1.5", "-0.0", "1u", "9007199254740993", "'a'", "'1'", "true", "null");
const operand = fc.oneof(path, literal, joined("size(", path, ")"));
const { predicate } = fc.letrec((tie) => ({
  predicate: fc.oneof(
    { maxDepth: 3 },
    joined(operand, of(" < ", " <= ", " == ", " != ", " >= ", " > "), operand),
    joined("has(", path, of(".a)", ".length)", ".constructor)")),
    joined("(", tie("predicate"), of(" && ", " || "), tie("predicate"), ")"),
    joined(path, of(".all(", ".exists(", ".exists_one("), item, ", ", tie("predicate"), ")"),
  ),
}));

function compiles(text) {
  try {
    return Boolean(compile(text));
  } catch {
    return false;
  }
}

test("the shortcut answers as the library does, or not at all", () => {
  const scopes = fc.array(fc.record({ output: fc.array(json), x: json, y: json }), { minLength: 10 });
  fc.assert(
    fc.property(predicate.filter(compiles), scopes, (text, values) => {
      const { ast, run } = compile(text);
      for (const { output, x, y } of values) {
        const scope = { stdout: "a", output: forCel(output), x: forCel(x), y: forCel(y) };
        const answer = shortcut(ast, scope);
        if (answer !== undefined) expect(run(scope)).toBe(answer);
      }
    }),
    { seed: 1, numRuns: 1_000 },
  );
});

test.each([
  ["output.items.all(i, i.price > -1 && has(i.tags))", true],
  ["output.items.exists(i, i.tags.exists(i, i == 'old'))", false],
  ["size(output.items) == 2 || output.absent > 0", true],
  ["output.items.all(i, i.absent > 0)", undefined],
  ["output.items[0].price == '2.5'", undefined],
])("the shortcut's answer to %s is %s", (text, answer) => {
  const items = [
    { price: 2.5, tags: ["new"] },
    { price: 0, tags: [] },
  ];
  expect(shortcut(compile(text).ast, { output: { items } })).toBe(answer);
});
