// A part of a YAML text as it was typed, to be put into another.
import { Document, isMap, isNode, isSeq, type Node, visit } from "yaml";

export const TYPED = { schema: "failsafe", merge: true } as const;

/** What lies under `key`, which may be typed in any letter case. */
export function childOf(node: unknown, key: string | number): unknown {
  if (isSeq(node)) return node.items[Number(key)];
  if (!isMap(node)) return undefined;
  return node.get(key, true) ?? node.items.find((pair) => String(pair.key).toLowerCase() === key)?.value;
}

/** Gives the value at `keys`, with its quotes and comments. */
export function typist(document: Document): (keys: (string | number)[]) => string | undefined {
  let whole: Document | undefined;
  return (keys) => {
    whole ??= spelledOut(document);
    const node = keys.reduce<unknown>(childOf, whole.contents);
    return isNode(node)
      ? new Document(node, TYPED).toString({ lineWidth: 0, flowCollectionPadding: false })
      : undefined;
  };
}

/** Without aliases, since their anchors stay behind. */
function spelledOut(document: Document): Document {
  const whole = document.clone();
  visit(whole, {
    Alias: (_, alias) => Object.assign(alias.resolve(whole)?.clone() as Node, { anchor: undefined }),
  });
  visit(whole, {
    Value(_, value) {
      value.anchor = undefined;
    },
  });
  return whole;
}
