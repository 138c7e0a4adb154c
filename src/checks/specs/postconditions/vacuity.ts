// Predicates whose pass says nothing.
import { oneLine } from "../../../core/values/text.ts";
import { itemsOf, type Program, partValue } from "./cel.ts";
import { childrenOf, INPUTS, loopOf, type Node, ORDERS, reads, type Scope, textOf, usesOf } from "./syntax.ts";

/** What a node holds beside its children: a value, or the name of a variable, field or function. */
function ownPart(node: Node): string {
  if (node.op !== "value") return [node.args].flat().find((part) => typeof part === "string") ?? "";
  return typeof node.args === "string" ? JSON.stringify(node.args) : String(node.args);
}

/** Whether they differ only in spaces, quotes and parentheses. */
function isSame(a: Node, b: Node | undefined): boolean {
  if (a.op !== b?.op || ownPart(a) !== ownPart(b)) return false;
  const [ours, theirs] = [childrenOf(a), childrenOf(b)];
  return ours.length === theirs.length && ours.every((child, at) => isSame(child, theirs[at]));
}

const agreed = (values: (boolean | undefined)[]): boolean | undefined =>
  values.every((value) => value === values[0]) ? values[0] : undefined;

const isSize = (node: Node): boolean => (node.op === "call" || node.op === "rcall") && node.args[0] === "size";

function compared(holds: boolean[], left: Node, right: Node): boolean | undefined {
  if (isSame(left, right)) return holds[1];
  if (isSize(right) && !isSize(left)) return compared(holds.toReversed(), right, left);
  if (!isSize(left) || usesOf(right).length > 0) return undefined;
  const bound = Number(partValue(right, {}));
  return bound < 0 ? holds[2] : bound === 0 ? agreed(holds.slice(1)) : undefined;
}

const termsOf = (node: Node, op: string): Node[] =>
  node.op === op ? childrenOf(node).flatMap((side) => termsOf(side, op)) : [node];

/** Whether one of the two is always `value`, as with `a` and `!a`, or `x < y` and `x >= y`. */
function cover(a: Node, b: Node, value: boolean): boolean {
  if (a.op === "!_") return isSame(a.args, b);
  const ours = ORDERS[a.op];
  const theirs = ORDERS[b.op];
  if (!ours || !theirs || !ours.every((holds, at) => holds === value || theirs[at] === value)) return false;
  return childrenOf(a).every((side, at) => isSame(side, childrenOf(b)[at]));
}

/** Its value on every input on which it has one, where that is plain to see. */
function constant(node: Node, variables: string[]): boolean | undefined {
  if (!reads(node, variables)) {
    const value = partValue(node, {});
    return typeof value === "boolean" ? value : undefined;
  }
  const of = (part: Node): boolean | undefined => constant(part, variables);
  const { 0: first, 1: second } = childrenOf(node);
  const holds = ORDERS[node.op];
  if (holds && first && second) return compared(holds, first, second);
  const loop = loopOf(node);
  if (loop?.name === "all" || loop?.name === "exists") {
    const onEmpty = loop.name === "all";
    return constant(loop.body, [...variables, loop.item]) === onEmpty ? onEmpty : undefined;
  }
  switch (node.op) {
    case "!_": {
      const inner = of(node.args);
      return inner === undefined ? undefined : !inner;
    }
    case "&&":
    case "||": {
      const terms = termsOf(node, node.op);
      const wins = node.op === "||";
      const values = terms.map(of);
      return values.includes(wins) || terms.some((a) => terms.some((b) => cover(a, b, wins))) ? wins : agreed(values);
    }
    case "?:": {
      const [test, yes, no] = node.args.map(of);
      return test === undefined ? agreed([yes, no]) : test ? yes : no;
    }
    case "rcall": {
      const anything = node.args[0] === "matches" ? ["", ".*", "^", "^.*"] : [""];
      const isSearch = ["contains", "startsWith", "endsWith", "matches"].includes(node.args[0]);
      return isSearch && second?.op === "value" && anything.includes(second.args as string) ? true : undefined;
    }
    default:
      return undefined;
  }
}

/** The empty list on which its value rests. */
function emptyRange(node: Node, scope: Scope): Node | undefined {
  const loop = loopOf(node);
  if (loop) {
    const items = itemsOf(partValue(loop.range, scope));
    if (!items || items.length === 0) return items && loop.range;
    let inner: Node | undefined;
    for (const item of items) {
      inner = emptyRange(loop.body, { ...scope, [loop.item]: item });
      if (!inner) break;
    }
    return inner;
  }
  const below = childrenOf(node);
  const found = below.map((child) => emptyRange(child, scope));
  const any = found.find(Boolean);
  if (!any) return undefined;
  if (node.op === "?:") return found[0] ?? found[partValue(node.args[0], scope) === true ? 1 : 2];
  if (node.op !== "&&" && node.op !== "||") return any;
  // One side may settle it by itself.
  const settles = (side: Node, at: number): boolean => !found[at] && partValue(side, scope) === (node.op === "||");
  return below.some(settles) ? undefined : any;
}

/** For a predicate that holds in `scope`. */
export function vacuity({ ast, calls }: Program, scope: Scope): string | undefined {
  if (constant(ast, INPUTS)) return "it is constantly true";
  const empty = calls.some(loopOf) ? emptyRange(ast, scope) : undefined;
  return empty && `it quantifies over ${oneLine(textOf(empty), 80)}, which is empty`;
}
