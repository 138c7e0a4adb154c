// The tests of one file: what each says, what it asserts and what keeps it from running.
import type { Language } from "../../syntax/parse.ts";
import { hitsIn } from "../../syntax/source.ts";
import { countBefore, Nest, type Span } from "../../syntax/spans.ts";
import { groupBy, wordsOf } from "../tally.ts";
import type { Version } from "../versions.ts";
import { type Block, type Dialect, type Skip, skipCall } from "./dialect.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import { endOfStatement, python } from "./python.ts";
import { rust } from "./rust.ts";

const DIALECTS: Record<Language, Dialect> = { javascript, python, go, rust, java };

/** In characters. It bounds the work on tests that nest thousands deep. */
const MOST_COMPARED = 8000;
const MOST_INHERITED = 20;

export type Test = Block & { version: Version; suite: string; assertions: Span[]; skips: Skip[] };

export const wordsIn = ({ bare }: Version, { start, end }: Span): string[] =>
  wordsOf(bare.slice(start, Math.min(end, start + MOST_COMPARED)));

export const bodyOf = ({ version, body, end }: Test): string[] => wordsIn(version, { start: body, end });

export function testsIn(version: Version): Test[] {
  const dialect = version.language && DIALECTS[version.language];
  if (!dialect?.holdsTests(version, version.role === "test")) return [];
  const blocks = new Nest(dialect.blocks(version));
  const assertions = assertionsIn(version, dialect);
  const skips = groupBy(
    [
      ...dialect.skips(version).filter((skip) => !isInHelper(version, blocks, skip)),
      ...exits(version, blocks, assertions),
    ],
    ({ start }) => blocks.around(start),
  );
  const asserted = groupBy(assertions, ({ start }) => blocks.around(start));
  const inherited = new Map<Block | undefined, Skip[]>([[undefined, skips.get(undefined) ?? []]]);
  return blocks.all.flatMap((block) => {
    const parent = blocks.parentOf(block);
    const all = [...(skips.get(block) ?? []), ...(inherited.get(parent) ?? []).slice(0, MOST_INHERITED)];
    inherited.set(block, all);
    if (block.kind === "suite") return [];
    return { ...block, version, suite: parent?.name ?? "", assertions: asserted.get(block) ?? [], skips: all };
  });
}

/** A skip in a function that is no test bears only on its callers, unless that function runs before every test. */
function isInHelper(version: Version, blocks: Nest<Block>, { start }: Skip): boolean {
  const block = blocks.around(start);
  if (block && (block.kind === "test" || start < block.body)) return false;
  const helper = version.functions().around(start);
  if (!helper) return false;
  const head = version.code.slice(Math.max(0, helper.start - 40), helper.start + 40);
  const isSuiteBody = version.language === "javascript" && block && helper.start <= block.body;
  return !isSuiteBody && !/\bbefore(?:Each|All)?\(|\bset_?up|@Before|autouse/i.test(head);
}

const RETURN = /\breturn(?:[ \t]+(?:None|undefined|Ok\(\(\)\)))?[ \t]*(?:[;}]|$)/gm;

/** Returns that leave a test ahead of its assertions. */
function exits(version: Version, blocks: Nest<Block>, assertions: Span[]): Skip[] {
  return hitsIn(version.code, RETURN).flatMap(({ start }) => {
    const test = blocks.around(start);
    if (test?.kind !== "test") return [];
    const [first, here, last] = [test.start, start, test.end].map((at) => countBefore(assertions, at));
    const functions = version.functions();
    const inner = functions.around(start);
    const outer = inner && functions.parentOf(inner);
    if (here === last || (outer && outer.start >= test.start)) return [];
    const exit = skipCall(version, start);
    // After an assertion, a guarded return only keeps a failed test from crashing.
    return exit.when === "always" || here === first ? [exit] : [];
  });
}

function assertionsIn(version: Version, dialect: Dialect): Span[] {
  const { code, language } = version;
  return hitsIn(code, dialect.assertion).map(({ start, end: head }) => {
    if (!/[([{]/.test(code[head - 1] ?? "")) {
      return { start, end: language === "python" ? endOfStatement(version, start) : version.lineAround(start).end };
    }
    let end = version.close(head - 1);
    for (let links = 0; links < 20; links++) {
      const [link] = /^\s*\.\w+\(?/.exec(code.slice(end, end + 120)) ?? [];
      if (!link) break;
      end = link.endsWith("(") ? version.close(end + link.length - 1) : end + link.length;
    }
    return { start, end };
  });
}

const VOCABULARY =
  /^(?:_?assert\w*|expect|require|to[A-Z]\w*|to|be|not|is|ok|self|t|pytest|panic|unreachable|fail|\w*[eE]quals?|is[A-Z]\w*|Assert\w*)$/;

/** What an assertion is about, less the words of the assertion library. */
export function claimOf(version: Version, assertion: Span): string[] {
  // Go's assertion is the condition above the call that fails, and the call holds only a message.
  const isFailure =
    version.language === "go" &&
    /^\w+\.(?:Errorf?|Fatalf?|Fail\w*)\(/.test(version.code.slice(assertion.start, assertion.start + 14));
  const branch = isFailure ? version.branches().around(assertion.start) : undefined;
  const span = branch
    ? { start: branch.start, end: Math.min(assertion.start, version.lineAround(branch.start).end) }
    : assertion;
  return wordsIn(version, span).filter((word) => !VOCABULARY.test(word) && word !== "if");
}
