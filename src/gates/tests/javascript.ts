import { hitsIn, type Source } from "../../syntax/source.ts";
import { type Block, type Dialect, nameAt, type Skip, skipCall } from "./dialect.ts";

const HEAD =
  /(?<![\w$.])(?<!function\s)(?:(?:t|Deno)\.(?=test\b))?([xf]?(?:it|test|describe)|x?(?:context|specify)|suite|(?:it|test|describe)(?:If|Or|On|Unless|Skip)\w*)(?=\s*[.(])/g;
const MODIFIER = /\s*(?:\.\s*(\w+)|\[["'](\w+)["']\])(?:<[^()\n]{0,200}>)?\s*/y;
const TAKES_ARGUMENTS = /^(?:each|for|skipIf|runIf|todoIf|if)$/;
const KNOWN =
  /^(?:each|for|skipIf|runIf|todoIf|if|skip|only|todo|fails|failing|fixme|fail|ignore|concurrent|sequential|serial|parallel|shuffle|describe)$/;
const SKIPS = /^(?:skip|todo|fails|failing|fixme|fail|ignore)$/;

/** `words` are its modifiers, and `options` the text of the object after its name. */
type Call = Block & { words: string[]; options: string; hasBody: boolean };

function callAt(source: Source, start: number, end: number, head: string): Call | undefined {
  const { code, bare } = source;
  const words = head.startsWith("x") ? ["skip"] : head.startsWith("f") ? ["only"] : [];
  // A project's own `testOrSkipOnWindows` or `describeIf`.
  if (/[A-Z]/.test(head)) words.push("if");
  let at = end;
  for (;;) {
    MODIFIER.lastIndex = at;
    const [whole, dotted, indexed] = MODIFIER.exec(bare) ?? [];
    const word = dotted ?? indexed;
    if (!whole || !word) break;
    if (!KNOWN.test(word)) return undefined;
    words.push(word);
    at += whole.length;
    if (TAKES_ARGUMENTS.test(word)) at = code[at] === "`" ? code.indexOf("`", at + 1) + 1 || at : source.close(at);
  }
  const open = at + code.slice(at, at + 80).search(/\S/);
  if (code[open] !== "(") return undefined;
  const close = source.close(open);
  const lead = /^\(\s*(?:(["'`]).*?\1[^,()]{0,80}|[\w$.[\]]+(?:\s*\+[^,]{0,200})?)\s*(,\s*)?/s.exec(
    code.slice(open, Math.min(close, open + 600)),
  );
  const body = open + (lead?.[0].length ?? 1);
  const hasBody = lead?.[2] !== undefined && body < close - 1;
  const isFunction = /^\(\s*(?:async\b|function\b|\()/.test(code.slice(open, open + 40));
  // Playwright's test.skip(condition, "why") declares nothing, and neither does a curve's fit(xs, ys).
  const hasCallback = /=>|\bfunction\b/.test(code.slice(open, Math.min(close, body + 400)));
  if (!lead?.[1] && (!hasCallback || (isFunction && words.length > 0))) return undefined;
  if (/^[xf]|[A-Z]/.test(head) && !hasCallback) return undefined;
  return {
    kind: /describe|context|suite/.test(head) || words.includes("describe") ? "suite" : "test",
    name: nameAt(source, open + 1),
    start,
    body,
    end: close,
    words,
    options: code[body] === "{" ? code.slice(body, Math.min(source.close(body), body + 400)) : "",
    hasBody,
  };
}

const known = new WeakMap<Source, Call[]>();

function callsIn(source: Source): Call[] {
  const calls =
    known.get(source) ??
    hitsIn(source.code, HEAD).flatMap(({ start, end, match }) => callAt(source, start, end, match[1] ?? "") ?? []);
  known.set(source, calls);
  return calls;
}

/** The places at which a test or a suite is focused. */
export const focusesIn = (source: Source): number[] =>
  callsIn(source)
    .filter(({ words, options }) => words.includes("only") || /\bonly\s*:\s*true\b/.test(options))
    .map(({ start }) => start);

function skipOf({ start, words, options, hasBody }: Call): Skip[] {
  const [, option] = /\b(?:skip|todo|fails|expectFailure)\s*:\s*(?!false\b)([^\s,}]+)/.exec(options) ?? [];
  const isMarked = words.some((word) => SKIPS.test(word)) || /^(?:true|["'`])/.test(option ?? "");
  // A new test with no body is a note, and hides nothing.
  if (isMarked && hasBody) return [{ start, when: "always" }];
  const isPlanned = isMarked || (!hasBody && words.length === 0 && option !== undefined);
  return isPlanned || option || words.some((word) => /if$/i.test(word)) ? [{ start, when: "sometimes" }] : [];
}

const SKIP_CALL =
  /(?<![\w$.])(?:(?:t|this|ctx|context|test|testInfo)\.(?:skip|todo|fixme)|test\.fail|pending|skip)\s*\(\s*([^\s)]?)/g;

function skipCalls(source: Source): Skip[] {
  const declared = new Set(callsIn(source).map(({ start }) => start));
  const isFromContext = /\(\s*\{[\w\s,]{0,80}\bskip\b[\w\s,]{0,80}\}\s*\)\s*=>/.test(source.code);
  return hitsIn(source.code, SKIP_CALL).flatMap(({ start, match: [call, first = ""] }): Skip[] => {
    if (declared.has(start) || (call.startsWith("skip") && !isFromContext)) return [];
    if (
      call.startsWith("pending") &&
      /(?:function|const|let|var|,|\{)\s*pending\b\s*[=,}]|function pending/.test(source.code)
    )
      return [];
    if (/^["'`]?$/.test(first)) return [skipCall(source, start)];
    // With a condition, it is the runner's only on its own objects.
    return /^(?:test|ctx|context|skip)/.test(call) ? [{ start, when: "sometimes" }] : [];
  });
}

export const javascript: Dialect = {
  holdsTests: (_, isTestFile) => isTestFile,
  blocks: callsIn,
  skips: (source) => [...callsIn(source).flatMap(skipOf), ...skipCalls(source)],
  assertion:
    /(?<![\w$.])(?:(?:t\.|chai\.)?(?:assert|expect)\w*(?:\.(?!any|objectC|arrayC|string[CM]|extend|assertions|hasAssertions|not\b)\w+){0,2}|t\.(?:is|not|ok|true|false|truthy|falsy|same|match|like|throws\w*|\w*[eE]qual)|(?:deep|strict|not)\w*Equal)(?:<[^()\n]{0,200}>)?\(|\.should\b|\.expect\(/g,
};
