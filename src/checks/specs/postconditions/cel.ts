// CEL as predicates know it: the library's, with mixed numbers, a full `has`, and RE2 for `matches`.
import { RE2JS } from "@bufbuild/re2";
import { Environment } from "@marcbachmann/cel-js";
import { metered } from "./bounds.ts";
import { shortcut, valueAt } from "./shortcut.ts";
import { type Call, callsOf, loopOf, type Node, type Scope, textOf, type Use, usesOf } from "./syntax.ts";

export const env = new Environment({ unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false })
  .registerVariable("stdout", "string")
  .registerVariable("stderr", "string");

function whole(value: number | bigint): number {
  if (!Number.isInteger(Number(value))) throw new Error(`% needs whole numbers, and got ${value}`);
  return Number(value);
}

function divisor(value: number): number {
  if (value === 0) throw new Error("division by zero");
  return value;
}

// JSON has one kind of number, which CEL calls double, and `1` and `size(x)` are ints.
const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / divisor(b),
  "%": (a, b) => whole(a) % divisor(whole(b)),
};
for (const [sign, apply] of Object.entries(ARITHMETIC)) {
  for (const pair of [`double ${sign} int`, `int ${sign} double`, ...(sign === "%" ? ["double % double"] : [])]) {
    env.registerOperator(`${pair}: double`, (a, b) => apply(Number(a), Number(b)));
  }
}
env.registerOperator("int == double: bool", (a, b) => Number(a) === Number(b));

const patterns = new Map<string, RE2JS>();

export function patternOf(text: string): RE2JS {
  const pattern = patterns.get(text) ?? RE2JS.compile(text);
  if (patterns.size < 1_000) patterns.set(text, pattern);
  return pattern;
}

export const isMap = (value: unknown): value is Scope | Map<string, unknown> =>
  value instanceof Map || (typeof value === "object" && value?.constructor === Object);

export const keysOf = (map: Scope | Map<string, unknown>): string[] =>
  map instanceof Map ? [...map.keys()] : Object.keys(map);

type Checker = { check(node: Node, context: unknown): unknown; getType(name: string): unknown };

/** The library's own takes no `has(a[0].b)`, and finds no field in a list or a number where it should object. */
function has(field: Node | undefined): object {
  if (field?.op !== ".") throw new Error("has() takes a field, as in has(output.name)");
  const [holder, key] = field.args;
  return {
    async: false,
    typeCheck(checker: Checker, _: unknown, context: unknown) {
      checker.check(holder, context);
      return checker.getType("bool");
    },
    evaluate(evaluator: { run(node: Node, context: unknown): unknown }, _: unknown, context: unknown) {
      const map = evaluator.run(holder, context);
      if (!isMap(map)) throw new Error(`has() looks for ${key} in what is not an object`);
      return map instanceof Map ? map.has(key) : Object.hasOwn(map, key);
    },
  };
}

// The library lets no function be replaced, so ours has a name of its own.
const matches = (text: string, pattern: string): boolean => patternOf(pattern).test(text);
env.registerFunction("string.matches_(string): bool", matches);
env.registerFunction("matches_(string, string): bool", matches);
env.registerFunction("metered_(dyn): dyn", metered);

type Macro = { setMeta(key: "macro", macro: object): void };

/** Parses and checks, with our `has` and `matches`. The check binds each call, after which it gets its name back. */
function checked(text: string): Program {
  const run = env.parse(text);
  const calls = callsOf(run.ast);
  for (const node of calls) {
    if (node.op === "call" && node.args[0] === "has" && node.args[1].length === 1)
      (node as unknown as Macro).setMeta("macro", has(node.args[1][0]));
  }
  const searches = calls.filter(({ args }) => args[0] === "matches");
  for (const { args } of searches) args[0] = "matches_";
  const { error, type } = run.check();
  for (const { args } of searches) args[0] = "matches";
  if (error) throw error;
  return { ast: run.ast, type, run, calls, uses: usesOf(run.ast) };
}

/** Only `map` can build more than it was given. */
function withMeters(text: string, calls: Call[]): string {
  const inserts = calls.flatMap((node): [number, string][] => {
    const loop = loopOf(node);
    if (node.op !== "rcall" || loop?.name !== "map") return [];
    const from = node.args[2].at(-2)?.end ?? 0;
    const comma = from + (/^(?:[\s)]|\/\/[^\n]*\n)*,/.exec(text.slice(from))?.[0].length ?? 0);
    return [
      [comma, "metered_("],
      [node.end, ")"],
    ];
  });
  return inserts.sort(([a], [b]) => b - a).reduce((all, [at, more]) => all.slice(0, at) + more + all.slice(at), text);
}

/** `ast` is as it was typed. */
export type Program = { ast: Node; type?: string; calls: Call[]; uses: Use[]; run(scope: Scope): unknown };

const programs = new Map<string, Program>();

/** Throws the library's error, whose `range` counts in `text`. */
export function compile(text: string): Program {
  const known = programs.get(text);
  if (known) return known;
  const program = checked(text);
  const bounded = text.includes("map") ? withMeters(text, program.calls) : text;
  if (bounded !== text) program.run = checked(bounded).run;
  programs.set(text, program);
  return program;
}

/** An error is returned. Only `true` holds. */
export function evaluate(text: string, scope: Scope): unknown {
  try {
    const { ast, run } = compile(text);
    return shortcut(ast, scope) ?? run(scope);
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}

const texts = new WeakMap<Node, string>();

export function partValue(node: Node, scope: Scope): unknown {
  if (node.op === "value") return node.args;
  const plain = valueAt(node, scope);
  if (plain !== undefined) return plain;
  const text = texts.get(node) ?? textOf(node);
  texts.set(node, text);
  return evaluate(text, scope);
}

/** What a loop goes over: a list's items, or a map's keys. */
export const itemsOf = (range: unknown): unknown[] | undefined =>
  Array.isArray(range) ? range : isMap(range) ? keysOf(range) : undefined;

export const causeOf = (error: Error & { summary?: string }): string =>
  (error.summary ?? error.message).replaceAll("matches_", "matches");
