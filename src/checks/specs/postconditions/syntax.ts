// The shape of a predicate. The walks index their lists: they end before V8 has made an iterator cheap.
import type { ASTNode } from "@marcbachmann/cel-js";

export type Node = ASTNode;

export type Scope = Record<string, unknown>;

export const INPUTS = ["output", "stdout", "stderr", "facts"];

/** For each comparison, whether it holds where the left side is less, equal and greater. */
export const ORDERS: Record<string, boolean[]> = {
  "<": [true, false, false],
  "<=": [true, true, false],
  "==": [false, true, false],
  "!=": [true, false, true],
  ">=": [false, true, true],
  ">": [false, false, true],
};

export function childrenOf(node: Node): Node[] {
  switch (node.op) {
    case "value":
    case "id":
      return [];
    case ".":
    case ".?":
      return [node.args[0]];
    case "!_":
    case "-_":
      return [node.args];
    case "call":
      return node.args[1];
    case "rcall":
      return [node.args[1], ...node.args[2]];
    case "map":
      return node.args.flat();
    default:
      return node.args;
  }
}

export type Call = Extract<Node, { op: "call" | "rcall" }>;

export function callsOf(node: Node, calls: Call[] = []): Call[] {
  if (node.op === "call" || node.op === "rcall") calls.push(node);
  const below = childrenOf(node);
  for (let at = 0; at < below.length; at++) callsOf(below[at] as Node, calls);
  return calls;
}

/** `range.name(item, ...bodies)`, where `item` is known in the bodies only. */
export type Loop = { name: string; range: Node; item: string; bodies: Node[]; body: Node };

const LOOPS = ["all", "exists", "exists_one", "map", "filter"];

export function loopOf(node: Node): Loop | undefined {
  if (node.op !== "rcall" || !LOOPS.includes(node.args[0])) return undefined;
  const { 0: name, 1: range, 2: args } = node.args;
  const item = args[0];
  const bodies = args.slice(1);
  const body = bodies.at(-1);
  return item?.op === "id" && body ? { name, range, item: item.args, bodies, body } : undefined;
}

/** A variable that the predicate does not bind itself, and the node that holds it. */
export type Use = { name: string; node: Node; parent?: Node };

export function usesOf(node: Node, bound: string[] = [], parent?: Node, uses: Use[] = []): Use[] {
  if (node.op === "id" && !bound.includes(node.args)) uses.push({ name: node.args, node, parent });
  const binding = bindingOf(node);
  if (binding) for (const body of binding.bodies) usesOf(body, [...bound, binding.item], node, uses);
  const below = binding ? [binding.range] : childrenOf(node);
  for (let at = 0; at < below.length; at++) usesOf(below[at] as Node, bound, node, uses);
  return uses;
}

/** Whether one of `names` is among its uses. It stops at the first. */
export function reads(node: Node, names: string[]): boolean {
  if (node.op === "id") return names.includes(node.args);
  const binding = bindingOf(node);
  if (!binding) return childrenOf(node).some((child) => reads(child, names));
  const free = names.filter((name) => name !== binding.item);
  return reads(binding.range, names) || binding.bodies.some((body) => reads(body, free));
}

/** A loop, or `cel.bind(item, range, body)`. */
function bindingOf(node: Node): Pick<Loop, "item" | "range" | "bodies"> | undefined {
  if (node.op !== "rcall") return undefined;
  if (node.args[0] !== "bind") return loopOf(node);
  const [item, range, ...bodies] = node.args[2];
  return item?.op === "id" && range ? { item: item.args, range, bodies } : undefined;
}

/** The key in `x.key` or `x["key"]`. */
export function keyOf(node: Node | undefined): string | undefined {
  if (node?.op === ".") return node.args[1];
  const index = node?.op === "[]" ? node.args[1] : undefined;
  return index?.op === "value" && typeof index.args === "string" ? index.args : undefined;
}

/** A node's range leaves out the parentheses at its edges, so they are put back. */
export function textOf({ input, start, end }: Node): string {
  const text = input.slice(start, end);
  let [depth, lowest] = [0, 0];
  for (const [token] of text.matchAll(/\b[rR](?:"[^"]*"|'[^']*')|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/.*|[()]/g)) {
    if (token === "(") depth++;
    if (token === ")") lowest = Math.min(lowest, --depth);
  }
  return `${"(".repeat(-lowest)}${text}${")".repeat(depth - lowest)}`;
}

/** Where the name of a call begins. */
export function nameAt(node: Node): number {
  if (node.op !== "rcall") return node.start;
  const from = node.args[1].end;
  return from + (/^(?:[\s).]|\/\/.*)*/.exec(node.input.slice(from))?.[0].length ?? 0);
}
