import { hitsIn, type Source } from "../../syntax/source.ts";
import { type Block, type Dialect, type Skip, seek, skipCall } from "./dialect.ts";

/** Where the statement that starts at `at` ends: at the first line break outside brackets. */
export function endOfStatement(source: Source, at: number): number {
  let end = seek(source, /[([{]|(?<!\\)\n/g, at);
  while (end < source.code.length && source.code[end] !== "\n")
    end = seek(source, /[([{]|(?<!\\)\n/g, source.close(end));
  return end;
}

function blocks(source: Source): Block[] {
  const { code } = source;
  const found: Block[] = [];
  const open: { indent: number; isFunction: boolean; block?: Block }[] = [];
  let decorated: number | undefined;
  for (let at = seek(source, /\S/g, 0); at < code.length; at = seek(source, /\S/g, endOfStatement(source, at))) {
    const indent = at - source.lineAround(at).start;
    while ((open.at(-1)?.indent ?? -1) >= indent) {
      const block = open.pop()?.block;
      if (block) block.end = at;
    }
    const start = decorated ?? at;
    decorated = code[at] === "@" ? start : undefined;
    const [head, word, name = ""] = /^(?:async +)?(def|class) +([^\s(:[]+)/.exec(code.slice(at, at + 300)) ?? [];
    if (!head) continue;
    const isTest = name.startsWith("test") && !/\bfixture\b/.test(code.slice(start, at));
    const kind = word === "class" ? "suite" : isTest ? "test" : undefined;
    const isCollected = kind && !open.at(-1)?.isFunction;
    const block = isCollected ? ({ kind, name, start, body: at + head.length, end: code.length } as const) : undefined;
    if (block) found.push(block);
    open.push({ indent, isFunction: word === "def" || open.at(-1)?.isFunction === true, block });
  }
  return found;
}

const MARK =
  /\bmark\.(?:skipif|skip|xfail)\b|@(?:unittest\.)?(?:skip(?:If|Unless)?|expectedFailure)\b|\b__test__ *= *False/g;
const CALL = /\bpytest\.(?:skip|xfail|importorskip)\(|\bself\.skipTest\(|\braise +[\w.]{0,40}SkipTest\b/g;
const NAMED_MARK = /^(\w+) *= *(?:pytest\.mark|unittest)\.(?:skip|xfail)/gm;

function marks(source: Source): Skip[] {
  const { code, bare } = source;
  return hitsIn(code, MARK).flatMap(({ start, end, match: [mark] }): Skip[] => {
    const lead = code.slice(Math.max(source.lineAround(start).start, start - 200), start);
    // A mark that is given a name counts where it is used.
    if (/^(?!pytestmark\b)\w+ *=/.test(lead)) return [];
    const condition = /^\(\s*(?!(?:reason|raises|strict|run)\b|True\b)[^\s)]/.test(code.slice(end, end + 200));
    const isConditional = /Unless$/.test(mark) || (/(?:[iI]f|xfail)$/.test(mark) && condition);
    const near = bare.slice(Math.max(0, start - 400), start);
    const row = /marks\s*=[\s[(\w.]{0,40}$/.test(near) ? /.*param\((.*)marks\s*=/s.exec(near)?.[1] : undefined;
    return [isConditional ? { start, when: "sometimes", row } : { ...skipCall(source, start), row }];
  });
}

function skips(source: Source): Skip[] {
  const { code } = source;
  const named = new Set(hitsIn(code, NAMED_MARK).map(({ match }) => match[1]));
  const uses = hitsIn(code, /@(\w+)/g).filter(({ match }) => named.has(match[1]));
  const calls = hitsIn(code, CALL).map(
    ({ start, match }): Skip => (match[0].includes("import") ? { start, when: "sometimes" } : skipCall(source, start)),
  );
  return [...marks(source), ...calls, ...uses.map(({ start }): Skip => ({ start, when: "sometimes" }))];
}

export const python: Dialect = {
  holdsTests: (_, isTestFile) => isTestFile,
  blocks,
  skips,
  assertion:
    /\bassert\b|(?<!def )\b_?assert\w+\(|\bself\.fail\w*\(|\b(?:pytest\.(?:fail|warns|deprecated_call)|raises)\(/g,
};
