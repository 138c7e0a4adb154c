import { hitsIn, type Source } from "../../syntax/source.ts";
import { type Block, type Dialect, endOfItem, nameAt, type Skip, skipCall } from "./dialect.ts";

const TEST = /^func +(?:\([^()\n]{0,80}\) *)?((?:Test|Fuzz|Example)(?![a-z])[^\s(]*)(?=\()/gm;
const SUBTEST = /\b(?:t\.Run|[FXP]?It)\((?=\s*["`]~*["`]\s*,)/g;

function blocks(source: Source): Block[] {
  const tests = hitsIn(source.code, TEST).flatMap(({ start, end: body, match: [, name = ""] }): Block[] => {
    const end = endOfItem(source, body);
    // An example with no expected output is compiled, and never run.
    const isIdle = name.startsWith("Example") && !/\/\/ *(?:unordered )?output:/i.test(source.text.slice(body, end));
    return name === "TestMain" || isIdle ? [] : [{ kind: "test", name, start, body, end }];
  });
  const subtests = hitsIn(source.code, SUBTEST).map(({ start, end }): Block => {
    const name = nameAt(source, end);
    return { kind: "test", name, start, body: end + name.length, end: source.close(end - 1) };
  });
  return [...tests, ...subtests];
}

function skips(source: Source): Skip[] {
  const calls = hitsIn(source.code, /(?<![\w.])(?:(?:t|tb|tt|f|\w+\.T\(\))\.Skip(?:f|Now)?|[XP]It)\(/g);
  // Both spellings of a constraint say the same, and each further term can only be told apart by building.
  const [tag] = source.inComments(/^\/\/(?:go:build| *\+build) /gm);
  const isIgnored = tag && /^(?:ignore|never)\b/.test(source.text.slice(tag.end, tag.end + 10));
  return [
    ...calls.map(({ start }) => skipCall(source, start)),
    ...(tag ? [{ start: tag.start, when: isIgnored ? "always" : "sometimes" } as const] : []),
  ];
}

export const go: Dialect = {
  holdsTests: ({ path }, isTestFile) => isTestFile && /(?:^|\/)[^_./][^/]*_test\.go$/.test(path),
  blocks,
  skips,
  assertion:
    /(?<![\w.])(?<!func )(?:(?:t|tb|tt|f)\.(?:Error|Fatal|Fail)\w*|(?:assert|require)\.(?!New\()\w+|assert\w+|Expect|(?:s|suite)\.(?:Require\(\)\.)?(?:Equal|True|False|Nil|NotNil|NoError|Error|Len|Contains))\(/g,
};
