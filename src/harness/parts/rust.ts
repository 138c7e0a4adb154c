// Rust's tests inside source files: test items and doctests.

import { type Node, parse } from "../../syntax/parse.ts";
import { spanOf } from "../../syntax/source.ts";
import type { Parts } from "../harness.ts";
import { exchange, type Home, type Layout, lineStart, padded, type Region } from "./regions.ts";
import { docLines, doctests } from "./rust-docs.ts";
import { contentsOf, type Item, isTest, isTestFunction, isTestOnly, squeezed } from "./rust-items.ts";

const TEST_ATTRIBUTE = /#!?\s*\[[^\]]{0,200}(test|bench|quickcheck|any\s*\(\s*\))/;
const OTHER_SIGNS = /```|~~~|\/\/[/!] {5}|include_str|macro_rules!\s*assert|(quickcheck|proptest)!/;
const mayHoldTests = (text: string): boolean => TEST_ATTRIBUTE.test(text) || OTHER_SIGNS.test(text);

/** Inner attributes that turn a scope's tests off, or change how its doctests are built. */
const SWITCH = /^#!\[(cfg\(.*(\b(doc)?test\b(?!["-])|any\(\)|false)|doc\(test\(|cfg_attr\(.*\b(cfg\(|doc\(test\())/;

export const rustTests: Parts["splice"] = (code, harness) => {
  if (!mayHoldTests(code) && !mayHoldTests(harness ?? "")) return code;
  const [mine, theirs] = [read(code), read(harness ?? "")];
  if (!mine || !theirs) return undefined;
  return exchange(layOut(mine, theirs), harness === undefined ? undefined : layOut(theirs, mine));
};

/** A file, or the braces of a module, an impl, a trait or a type. */
type Scope = { path: string; body: Node; inner: Node[]; items: (Item & { isTest: boolean; scope?: Scope })[] };

type File = { text: string; top: Scope; named: Map<string, Scope["items"]> };

function read(text: string): File | undefined {
  const root = parse("any.rs", text);
  if (!root) return undefined;
  const named: File["named"] = new Map();
  function scopeOf(body: Node, path: string, holdsTests: boolean): Scope {
    const { items, inner } = contentsOf(body);
    const known = items.map((item) => {
      const [own, isOne] = [`${path}/${item.name}`, holdsTests && isTest(item)];
      const inside = isOne || item.kind === "function_item" ? null : item.node.field("body");
      const scope = inside ? scopeOf(inside, own, inside.kind() === "declaration_list") : undefined;
      const result = { ...item, isTest: isOne, scope };
      named.set(own, [...(named.get(own) ?? []), result]);
      return result;
    });
    return { path, body, inner, items: known };
  }
  const top = scopeOf(root, "", true);
  const hidesTests = (node: Node): boolean => node.kind() === "ERROR" && TEST_ATTRIBUTE.test(node.text());
  return hidesTests(root) || top.items.some(({ node }) => hidesTests(node)) ? undefined : { text, top, named };
}

/** Whether an item is pinned, given what the other text has under its name. */
function isRegion(item: Scope["items"][number], ours: Scope["items"], twins: Scope["items"]): boolean {
  const [twin] = twins;
  if (!twin || twins.length > 1 || ours.length > 1 || twin.isTest === item.isTest) return item.isTest;
  // A helper that only gains or loses `#[cfg(test)]` is the same code. Anything else cannot slip out by losing it.
  const isHelper = (one: Item): boolean =>
    one.kind !== "mod_item" &&
    !isTestFunction(one) &&
    one.outer.every((node) => isTestOnly(node) || !/^#\[cfg/.test(squeezed(node)));
  return !(isHelper(item) && isHelper(twin) && item.node.text() === twin.node.text());
}

function layOut({ text, top, named }: File, other: File): Layout {
  const layout = { text, regions: [] as Region[], homes: new Map(), landmarks: new Map() } satisfies Layout;
  const between = (start: number, end: number): string => text.slice(start, end).replaceAll("\r\n", "\n");
  const nextLine = (at: number): number => text.indexOf("\n", at) + 1 || text.length;
  const setHome = (name: string, home: Home): void => {
    if (!layout.homes.has(name)) layout.homes.set(name, home);
  };
  function addDocs(nodes: Node[], home: string, otherwise: number, clings = false): void {
    const last = docLines(nodes).at(-1);
    setHome(home, { at: last ? nextLine(last.end) : otherwise, clings });
    layout.regions.push(...doctests(nodes, home));
  }
  function visit({ path, inner, items }: Scope, start: number): void {
    const landmarks = items.map(({ name }) => `${path}/${name}`);
    for (const [at, item] of items.entries()) {
      const [own, { name, end, scope }] = [`${path}/${item.name}`, item];
      if (!layout.landmarks.has(own)) layout.landmarks.set(own, padded(text, { start: item.top, end }).start);
      if (isRegion(item, named.get(own) ?? [], other.named.get(own) ?? [])) {
        const before = landmarks.slice(at + 1, at + 20);
        layout.regions.push({ start: item.start, end, home: path, name, value: between(item.start, end), before });
        continue;
      }
      addDocs(item.outer, `${own} docs`, lineStart(text, item.start), true);
      if (!scope) continue;
      const braces = spanOf(scope.body);
      const open = text.slice(spanOf(item.node).start, braces.start + 1);
      const frame = item.kind === "mod_item" ? { parent: path, open, close: "}" } : undefined;
      setHome(own, { at: lineStart(text, braces.end - 1), frame });
      visit(scope, braces.start + 1);
    }
    for (const node of inner.filter((one) => SWITCH.test(squeezed(one)))) {
      layout.regions.push({ ...spanOf(node), home: `${path} top`, name: "", value: squeezed(node) });
    }
    setHome(`${path} top`, { at: start });
    addDocs(inner, `${path} inner docs`, start);
  }
  layout.homes.set("", { at: text.length });
  visit(top, /^\ufeff?(#!\/.*\n)?/.exec(text)?.[0].length ?? 0);
  return layout;
}
