// Why a predicate does not hold: the values of the parts that decided it.
import { count, oneLine } from "../../../core/values/text.ts";
import { TooLarge } from "./bounds.ts";
import { causeOf, isMap, itemsOf, partValue } from "./cel.ts";
import type { Cut } from "./input.ts";
import { preview } from "./preview.ts";
import { childrenOf, keyOf, type Loop, loopOf, type Node, type Scope, textOf, usesOf } from "./syntax.ts";

const MOST_LINES = 12;
const COMPARISONS = ["==", "!=", "<", "<=", ">", ">=", "in"];

const label = (node: Node): string => oneLine(textOf(node), 120);

function* loopParts({ name, range, item, body }: Loop, value: unknown, scope: Scope, cut: Cut): Generator<string> {
  const whole = partValue(range, scope);
  const items = itemsOf(whole);
  const on = (one: unknown): unknown => partValue(body, { ...scope, [item]: one });
  if (items && name === "exists_one" && value === false) {
    yield `${label(body)} holds for ${items.filter((one) => on(one) === true).length} of ${count(items.length, "item")}`;
  }
  const decides = (result: unknown): boolean =>
    value instanceof Error
      ? result instanceof Error || (name !== "map" && typeof result !== "boolean")
      : result === value;
  const hasCulprit = value instanceof Error || value === (name === "exists");
  const at = items && hasCulprit && (name !== "exists_one" || value) ? items.findIndex((one) => decides(on(one))) : -1;
  if (!items || at < 0) {
    if (items && name === "exists") yield `${label(body)} holds for none of ${count(items.length, "item")}`;
    return yield* parts(range, scope, cut);
  }
  const place = Array.isArray(whole) ? `${label(range)}[${at}]` : `a key of ${label(range)}`;
  yield `${item} = ${place} = ${preview(items[at], cut)}`;
  for (const line of parts(body, { ...scope, [item]: items[at] }, cut)) if (!line.startsWith(`${item} = `)) yield line;
}

function* parts(node: Node, scope: Scope, cut: Cut): Generator<string> {
  if (usesOf(node).every(({ name }) => !Object.hasOwn(scope, name))) return;
  const value = partValue(node, scope);
  const isError = value instanceof Error;
  const loop = loopOf(node);
  const below = childrenOf(node);
  const [first, second] = below;

  if (node.op === "&&" || node.op === "||") {
    // The side that would have let it come out otherwise is no news.
    const idle = node.op === "&&";
    for (const side of below) if (value === idle || partValue(side, scope) !== idle) yield* parts(side, scope, cut);
    return;
  }
  if (!isError && node.op !== "!_" && !COMPARISONS.includes(node.op) && !(loop && typeof value === "boolean")) {
    yield `${label(node)} = ${preview(value, cut)}`;
    if (node.op === "." || node.op === "[]") return;
  }
  if (loop) return yield* loopParts(loop, value, scope, cut);
  if (node.op === "rcall" && node.args[0] === "bind") return;
  if (node.op === "call" && node.args[0] === "has" && first?.op === ".") return yield* parts(first.args[0], scope, cut);

  const holder = first && partValue(first, scope);
  if (isError && first && isMap(holder) && keyOf(node) !== undefined) yield `${label(node)} is missing`;
  if (value === true && node.op === "rcall" && node.args[0] === "contains" && second && typeof holder === "string") {
    const from = holder.lastIndexOf("\n", holder.indexOf(String(partValue(second, scope)))) + 1;
    if (from > 0) yield `in the line ${JSON.stringify(cut(holder.slice(from), 200).split("\n")[0])}`;
  }
  const isTaken = (child: Node): boolean => node.op !== "?:" || child !== below[holder === true ? 2 : 1];
  for (const child of below.filter(isTaken)) yield* parts(child, scope, cut);
}

const RESHAPES = /\b(?:substring|split|lowerAscii|upperAscii|bytes)\s*\(/;

/** A secret is recognised only as it was written, and not once the predicate has cut or recast it. */
const mayLeak = (ast: Node, { stdout, stderr }: Scope, cut: Cut): boolean =>
  RESHAPES.test(textOf(ast)) && cut(`${stdout}\n${stderr}`, Number.POSITIVE_INFINITY).includes("[secret:");

export function explain(ast: Node, value: unknown, scope: Scope, cut: Cut): string {
  if (mayLeak(ast, scope, cut))
    return `is ${value === false ? "false" : "not true"}.\nIts parts are not shown, since the output holds a secret.`;
  const lines = new Set<string>();
  const all = value instanceof TooLarge ? [] : parts(ast, scope, cut);
  for (const line of all) if (lines.add(`  ${line}`).size === MOST_LINES) break;
  const verdict =
    value === false
      ? "is false."
      : value instanceof Error
        ? `cannot be evaluated: ${cut(causeOf(value), 200)}.`
        : `is ${preview(value, cut)}, and only true passes.`;
  return [verdict, ...lines].join("\n");
}
