// Rust's items with their attributes and doc comments, which the syntax tree keeps beside them.

import type { Node } from "../../syntax/parse.ts";
import { spanOf } from "../../syntax/source.ts";
import type { Span } from "./regions.ts";

export type Item = Span & {
  node: Node;
  kind: string;
  /** What it is called in its scope. */
  name: string;
  /** Its attributes and doc comments. */
  outer: Node[];
  /** Where the plain comments above it start. */
  top: number;
};

const isComment = (node: Node): boolean => node.kind() === "line_comment" || node.kind() === "block_comment";
const isOuter = (node: Node): boolean =>
  node.kind() === "attribute_item" || (isComment(node) && /^\/(\/\/(?!\/)|\*\*(?![*/]))/.test(node.text()));
const isInner = (node: Node): boolean =>
  node.kind() === "inner_attribute_item" || (isComment(node) && /^\/[/*]!/.test(node.text()));

export const squeezed = (node: Node): string => node.text().replace(/\/\*.*?\*\/|\s+/gs, "");

function nameOf(node: Node): string {
  if (node.kind() === "impl_item") {
    return [node.field("trait")?.text(), node.field("type")?.text().replace(/<.*/s, "")].join(" ");
  }
  return (
    node.field("name")?.text() ??
    (node.field("argument") ?? node)
      .text()
      .replace(/\s+/g, "")
      .replace(/\{.*\}|\(.*\)/, "")
  );
}

/** What a file or a pair of braces holds. `inner` are its own attributes and doc comments. */
export function contentsOf(body: Node): { items: Item[]; inner: Node[] } {
  const [items, inner]: [Item[], Node[]] = [[], []];
  let [outer, top]: [Node[], number | undefined] = [[], undefined];
  let lastLine = -1;
  for (const node of body.children()) {
    const kind = String(node.kind());
    const { start, end } = node.range();
    if (isInner(node)) {
      inner.push(node);
      top = undefined;
    } else if (isOuter(node) || isComment(node)) {
      if (isOuter(node)) outer.push(node);
      if (isOuter(node) || start.line > lastLine) top ??= start.index;
    } else if (kind === "empty_statement" && items.at(-1)?.kind === "macro_invocation") {
      Object.assign(items.at(-1) ?? {}, { end: end.index });
    } else if (node.isNamed() && kind !== "shebang") {
      const from = spanOf(outer[0] ?? node).start;
      items.push({ node, kind, name: `${kind} ${nameOf(node)}`, outer, top: top ?? from, start: from, end: end.index });
      [outer, top, lastLine] = [[], undefined, end.line];
    }
  }
  return { items, inner };
}

const TEST = /^#\[(\w+::)*(\w*_)?(test|bench|rstest|test_case|test_matrix|quickcheck|proptest)[\](]/;
const CFG = /^#!?\[cfg\((.*?),?\)\]$/;

/** Whether a condition holds only under test. `any(test, feature = "x")` guards code that ships. */
function needsTest(condition: string): boolean {
  const [, operator, inside = ""] = /^(all|any)\((.*)\)$/.exec(condition) ?? [];
  if (!operator) return condition === "test" || condition === "doctest";
  const terms = [""];
  let depth = 0;
  for (const character of inside) {
    depth += Number(character === "(") - Number(character === ")");
    terms.push(character === "," && depth === 0 ? "" : terms.pop() + character);
  }
  return operator === "all" ? terms.some(needsTest) : terms.filter(Boolean).every(needsTest);
}

export const isTestOnly = (attribute: Node): boolean => needsTest(CFG.exec(squeezed(attribute))?.[1] ?? "");

export const isTestFunction = ({ outer }: Item): boolean => outer.some((node) => TEST.test(squeezed(node)));

export function isTest(item: Item): boolean {
  const { node, kind, name, outer } = item;
  if (outer.some(isTestOnly) || isTestFunction(item)) return true;
  // A macro of such a name takes the place of the real one in the tests below it.
  if (kind === "macro_definition") return / assert(_eq|_ne)?$/.test(name);
  if (kind === "macro_invocation" || kind === "expression_statement")
    return / (\w+::)*(proptest|quickcheck)!/.test(name);
  const body = kind === "mod_item" && node.field("body");
  if (!body) return false;
  const { items, inner } = contentsOf(body);
  return inner.some(isTestOnly) || (/[ _]tests?$/.test(name) && items.some(isTestFunction));
}
