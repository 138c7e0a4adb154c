import { hitsIn, type Source } from "../../syntax/source.ts";
import { type Block, type Dialect, endOfItem, type Skip, seek, skipCall } from "./dialect.ts";

const TEST = /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Property)\b/;
const START = /@(?!interface\b)|(?<!\.)\b(?:public|protected|private|class)\b/g;
const ANNOTATION = /(?:(?:public|protected|private|static|final|abstract)\s+)*@[\w.]+\s*/y;

function blocks(source: Source): Block[] {
  const { code } = source;
  const found: Block[] = [];
  for (let start = seek(source, START, 0); start < code.length; ) {
    let at = start;
    for (ANNOTATION.lastIndex = at; ANNOTATION.test(code); ANNOTATION.lastIndex = at) {
      at = ANNOTATION.lastIndex;
      if (code[at] === "(") at = seek(source, /\S/g, source.close(at));
    }
    const [head = ""] = /^[^(){};=]*/.exec(code.slice(at, at + 400)) ?? [];
    const [suite, method] = [/\bclass\s+([^\s<]+)/.exec(head)?.[1], head.trim().split(/\s/).at(-1)];
    const body = at + head.length;
    const isOldStyle = /^public\s+void\s+test/.test(head) && /\bextends\s+[\w.]*TestCase\b/.test(code);
    const isTest = code[body] === "(" && (isOldStyle || TEST.test(code.slice(start, at)));
    const name = suite ?? (isTest ? method : undefined);
    if (name) found.push({ kind: suite ? "suite" : "test", name, start, body, end: endOfItem(source, body) });
    start = seek(source, START, Math.max(body, start + 1));
  }
  return found;
}

const ALWAYS =
  /@(?:[\w.]+\.)?(?:Disabled|Ignore)\b|@Test\s*\([^)]{0,200}\benabled\s*=\s*false|\bassume(?:True\(\s*false|False\(\s*true)\b|\bAssumptions\.abort\(|\bthrow\s+new\s+(?:Skip|TestAborted|AssumptionViolated)Exception\b/g;
const SOMETIMES = /@(?:Disabled|Enabled)(?:On|If|For|In)\w*|\bassum(?:e|ing)[A-Z]\w*\(/g;

const skips = (source: Source): Skip[] => [
  ...hitsIn(source.code, ALWAYS).map(({ start }) => skipCall(source, start)),
  ...hitsIn(source.code, SOMETIMES).map(({ start }): Skip => ({ start, when: "sometimes" })),
];

export const java: Dialect = {
  holdsTests: (_, isTestFile) => isTestFile,
  blocks,
  skips,
  assertion:
    /(?<!void )\b(?:assert\w+|fail|verify\w*)\s*\(|\bassert\b|\bexpected(?:Exceptions)?(?=\s*=\s*[\w.]+\.class)/g,
};
