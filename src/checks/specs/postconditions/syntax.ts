// The shape of a predicate.
import type { ASTNode } from "@marcbachmann/cel-js";

export type Node = ASTNode;

export const INPUTS = ["output", "stdout", "stderr", "facts"];

export function childrenOf(node: Node): Node[] {
  if (node.op === "value" || node.op === "id") return [];
  return ([node.args] as unknown[]).flat(3).filter((part): part is Node => typeof part === "object");
}

export const nodesOf = (node: Node): Node[] => [node, ...childrenOf(node).flatMap(nodesOf)];

/** `range.name(item, ...bodies)`, where `item` is known in the bodies only. */
export type Loop = { name: string; range: Node; item: string; bodies: Node[]; body: Node };

const LOOPS = ["all", "exists", "exists_one", "map", "filter"];

export function loopOf(node: Node): Loop | undefined {
  if (node.op !== "rcall" || !LOOPS.includes(node.args[0])) return undefined;
  const [name, range, [item, ...bodies]] = node.args;
  const body = bodies.at(-1);
  return item?.op === "id" && body ? { name, range, item: item.args, bodies, body } : undefined;
}

/** A variable that the predicate does not bind itself, and the node that holds it. */
export type Use = { name: string; node: Node; parent?: Node };

export function usesOf(node: Node, bound: string[] = [], parent?: Node): Use[] {
  if (node.op === "id") return bound.includes(node.args) ? [] : [{ name: node.args, node, parent }];
  const within = (outer: Node, item: string, inner: Node[]): Use[] => [
    ...usesOf(outer, bound, node),
    ...inner.flatMap((body) => usesOf(body, [...bound, item], node)),
  ];
  const loop = loopOf(node);
  if (loop) return within(loop.range, loop.item, loop.bodies);
  if (node.op === "rcall" && node.args[0] === "bind") {
    const [item, value, ...bodies] = node.args[2];
    if (item?.op === "id" && value) return within(value, item.args, bodies);
  }
  return childrenOf(node).flatMap((child) => usesOf(child, bound, node));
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
