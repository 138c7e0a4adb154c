import { hitsIn, type Source } from "../../syntax/source.ts";
import { Nest, type Span } from "../../syntax/spans.ts";
import { type Block, type Dialect, endOfItem, type Skip, seek } from "./dialect.ts";

const TEST = /#\[\s*(?:\w+::)*(?:test|rstest|test_case|quickcheck|wasm_bindgen_test)\b/;
const ITEM = /^(?:pub(?:\([^)]*\))?\s+)?(?:(?:async|unsafe|const)\s+)*(fn|mod)\s+([^\s(<{;]+)/;

type Item = Span & { attributes: string; word?: string; name: string; body: number };

/** Everything that has attributes. */
function itemsIn(source: Source): Item[] {
  const { code } = source;
  const items: Item[] = [];
  for (let start = code.indexOf("#["); start >= 0; ) {
    let at = start;
    while (code.startsWith("#[", at)) at = seek(source, /\S/g, source.close(at + 1));
    const [head = "", word, name = ""] = ITEM.exec(code.slice(at, at + 300)) ?? [];
    const end = word ? endOfItem(source, at) : at;
    items.push({ start, end, attributes: code.slice(start, at), word, name, body: at + head.length });
    start = code.indexOf("#[", at);
  }
  return items;
}

const isTest = ({ word, attributes }: Item): boolean => word === "fn" && TEST.test(attributes);

/** The test modules and test functions of a source file. */
export const testRegions = (source: Source): Nest<Span> =>
  new Nest<Span>(
    itemsIn(source).filter(
      (item) => isTest(item) || (item.word === "mod" && /cfg\((?:all\()?test\b/.test(item.attributes)),
    ),
  );

const blocks = (source: Source): Block[] =>
  itemsIn(source)
    .filter((item) => isTest(item) || item.word === "mod")
    .map((item) => ({ ...item, kind: item.word === "mod" ? "suite" : "test" }));

const MARK = /#!?\[\s*(?:ignore\b|should_panic\b|cfg_attr\([^\]]{0,200}\b(?:ignore|should_panic)\b|cfg\((?!test\)))/g;

function skips(source: Source): Skip[] {
  const heads = new Nest(blocks(source).map(({ start, body }) => ({ start, end: body })));
  return hitsIn(source.code, MARK)
    .filter(({ start, match }) => heads.around(start) || match[0].startsWith("#!"))
    .map(({ start, match }) => ({ start, when: /\[\s*ignore/.test(match[0]) ? "always" : "sometimes" }));
}

export const rust: Dialect = {
  holdsTests: ({ text }) => TEST.test(text),
  blocks,
  skips,
  assertion: /(?<!fn )\b(?:(?:debug_|prop_)?assert\w*!?|panic!|unreachable!)[([{]|\.(?:unwrap|expect)_err\(/g,
};
