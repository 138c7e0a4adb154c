// Most predicates only compare plain values, and the library looks up an overload for each item of each loop.
// Whatever is not plain, or would be an error, is undefined here, and left to the library.
import { keyOf, type Loop, loopOf, type Node, ORDERS, type Scope } from "./syntax.ts";

/** The variables: those of the scope, and the current item of each loop around the node. */
type Place = { scope: Scope; items: Map<string, { value?: unknown }> };

/** A node is looked at once, so that a loop's body costs only its calls. */
type Reader<T = unknown> = () => T | undefined;

const unknown = (): undefined => undefined;

const isRecord = (value: unknown): value is Scope => (value as Scope | undefined)?.constructor === Object;

function path(node: Node, place: Place): Reader {
  if (node.op === "id") {
    const item = place.items.get(node.args);
    const value = Object.hasOwn(place.scope, node.args) ? place.scope[node.args] : undefined;
    return item ? () => item.value : () => value;
  }
  if (node.op !== "." && node.op !== "[]") return unknown;
  const holder = path(node.args[0], place);
  const key = keyOf(node);
  const index = node.op === "[]" && node.args[1].op === "value" ? node.args[1].args : undefined;
  return () => {
    const held = holder();
    if (key !== undefined) return isRecord(held) && Object.hasOwn(held, key) ? held[key] : undefined;
    return Array.isArray(held) && typeof index === "bigint" ? held[Number(index)] : undefined;
  };
}

/** An int is given as a number, which compares the same. */
function literal(node: Node): unknown {
  if (node.op === "value")
    return typeof node.args === "bigint" && Number.isSafeInteger(Number(node.args)) ? Number(node.args) : node.args;
  const negated = node.op === "-_" ? literal(node.args) : undefined;
  return typeof negated === "number" ? -negated : undefined;
}

function operand(node: Node, place: Place): Reader {
  const value = literal(node);
  if (value !== undefined) return () => value;
  const sized = node.op === "call" && node.args[0] === "size" ? node.args[1][0] : undefined;
  if (!sized) return path(node, place);
  const list = path(sized, place);
  return () => {
    const items = list();
    return Array.isArray(items) ? items.length : undefined;
  };
}

function comparison(holds: boolean[], left: Reader, right: Reader): Reader<boolean> {
  return () => {
    const a = left();
    const b = right();
    if ((typeof a === "number" && typeof b === "number") || (typeof a === "string" && typeof b === "string"))
      return a < b ? holds[0] : a > b ? holds[2] : a === b ? holds[1] : undefined;
    return undefined;
  };
}

function quantifier({ name, range, item, body }: Loop, place: Place): Reader<boolean> {
  const list = path(range, place);
  const current: { value?: unknown } = { value: undefined };
  const holds = test(body, { scope: place.scope, items: new Map(place.items).set(item, current) });
  const idle = name === "all";
  return () => {
    const items = list();
    if (!Array.isArray(items)) return undefined;
    for (let at = 0; at < items.length; at++) {
      current.value = items[at];
      const value = holds();
      if (value !== idle) return value;
    }
    return idle;
  };
}

function test(node: Node, place: Place): Reader<boolean> {
  const holds = ORDERS[node.op];
  if (holds) {
    const sides = node.args as [Node, Node];
    return comparison(holds, operand(sides[0], place), operand(sides[1], place));
  }
  if (node.op === "&&" || node.op === "||") {
    const left = test(node.args[0], place);
    const right = test(node.args[1], place);
    const idle = node.op === "&&";
    return () => {
      const value = left();
      return value === idle ? right() : value;
    };
  }
  const field = node.op === "call" && node.args[0] === "has" ? node.args[1][0] : undefined;
  if (field?.op === ".") {
    const holder = path(field.args[0], place);
    return () => {
      const held = holder();
      return isRecord(held) ? Object.hasOwn(held, field.args[1]) : undefined;
    };
  }
  const loop = loopOf(node);
  return loop?.name === "all" || loop?.name === "exists" ? quantifier(loop, place) : unknown;
}

const NO_ITEMS: Place["items"] = new Map();

/** What lies at a path such as `output.items[3].tags`. */
export const valueAt = (node: Node, scope: Scope): unknown => path(node, { scope, items: NO_ITEMS })();

/** What the library would answer for a predicate that it has checked. */
export const shortcut = (node: Node, scope: Scope): boolean | undefined => test(node, { scope, items: NO_ITEMS })();
