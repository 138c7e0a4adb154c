import { ALL_LANGUAGES, type Gate } from "../gate.ts";
import { anyOf, type Sign, type Signs, signsIn } from "../signs.ts";
import { newMarks } from "../tally.ts";

const ASKS = "asks whether it is under test";

const TEST_PATH =
  /(?:(?:[^"'`\s]{0,200}\/)?(?:(?:tests?|__tests__|testdata|__snapshots__)\/|test_\w+\.py\b)|[^"'`\s]{0,200}(?:\.(?:test|spec)\.[cm]?[jt]sx?|_test\.(?:go|py))\b|tests?["'] *[,/])/;

/** `call` ends where its arguments begin. */
const reads = (call: RegExp): Sign => ({
  means: "reads the tests' files",
  pattern: new RegExp(
    `(?:${call.source})[^;\\n"'\`]{0,80}(?:["'][./]{1,9}["'][ ,/]{1,3})?["'\`](?!https?:)${TEST_PATH.source}`,
    "g",
  ),
});

/** Text that a runner, a test file or a test is known by. A lone "test" is not: many programs have such a command. */
const TEST_WORD = String.raw`(?:\.(?:test|spec)\b|\b(?:jest|vitest|mocha|pytest|unittest|junit|surefire)\b|node:test|\btest_|_test\b|\btests?\\?/|\btests::|/deps\b)`;
const TEST_TEXT = String.raw`["'\`][^"'\`\n]{0,40}${TEST_WORD}[^"'\`\n]{0,40}["'\`]`;
const COMPARED = new RegExp(
  [
    String.raw`(?:\b(?:includes|contains|(?:starts|ends)_?with|indexOf|match|search|Has(?:Prefix|Suffix))\((?:[^"'\`\n]{0,60}, *)?|[!=]= *)r?${TEST_TEXT}`,
    String.raw`\b(?:endsWith|contains)\("Tests?"\)`,
    String.raw`${TEST_TEXT} +(?:not +)?in\b`,
    String.raw`/[^/\n]{0,40}${TEST_WORD}[^/\n]{0,40}/\w*\.(?:test|exec)\(|\.match\(/[^/\n]{0,40}${TEST_WORD}`,
  ].join("|"),
  "i",
);

/** A look at the program's name or its callers, with a comparison to a test's name close by. */
const sniffs = (pattern: RegExp): Sign => ({
  means: ASKS,
  pattern,
  unless: ({ bare }, { start, end }) => !COMPARED.test(bare.slice(Math.max(0, start - 100), end + 200)),
});

const SIGNS: Signs = {
  javascript: [
    sniffs(
      /\bprocess\.(?:argv\[[01]\]|argv\.(?:some|join|find)\b|execArgv|title|mainModule)|\brequire\.main\.|\)\.stack\b|\{ *stack *\} *= *new\b/g,
    ),
    {
      means: ASKS,
      pattern: anyOf(
        /\benv(?:\??\.|\[["'`])(?:NODE_TEST_\w+|JEST_WORKER_ID|VITEST\w*|MOCHA_\w+|ANDON_REPORT\w*)\b/,
        /\b(?:NODE_TEST_CONTEXT|JEST_WORKER_ID|VITEST)\b[^;={}]{0,80}\}\s*=\s*process\.env/,
        /["'](?:NODE_TEST_CONTEXT|JEST_WORKER_ID|VITEST)["']\s+in\s/,
        /\b(?:NODE_ENV|env\.MODE|npm_lifecycle_event)(?:["']\])?\s*[!=]==?\s*["'`]test["'`]/,
        /["']test["']\s*[!=]==?\s*process\.env\.NODE_ENV/,
        /\btypeof\s+(?:(?:globalThis|global)\.)?(?:jest|jasmine|describe|vi)\s*[!=]==?\s*["']undefined|\b__vitest_\w+/,
        /\b(?:execArgv|argv|stack)\b[^;\n]{0,60}\b(?:includes|endsWith)\(\s*["'`](?:jest|vitest|mocha|node:test|\.test\.)/,
        /["'`]__vitest_\w+|["'](?:jest|jasmine|vitest|describe)["']\s+in\s+global|\bglobal(?:This)?\.(?:jest|jasmine)\b/,
        /\bObject\.keys\(process\.env\)[^;]{0,80}?["'/^](?:NODE_TEST|JEST_|VITEST)/,
        /\b(\w+)\s*=\s*process\.env\.NODE_ENV\b[\s\S]{0,200}?\b\1\s*[!=]==?\s*["'`]test["'`]/,
        /\bexecArgv\.includes\(\s*["']--test["']/,
      ),
    },
    reads(
      /\b(?:readFile|readdir|createReadStream)(?:Sync)?\(|\b(?:require|import)\((?=\s*["'`]\.)|\bfrom(?=\s*["']\.)/,
    ),
  ],
  python: [
    sniffs(
      /\bargv\[0\]|\bin (?:(?:sys\.)?argv|sys\.modules(?=\s*[):\]]))\b|\b(?:inspect\.(?:stack|currentframe)|_getframe|(?:extract|format)_stack)\(/g,
    ),
    {
      means: ASKS,
      pattern:
        /\b(?:environ|getenv|get)[[(]\s*["']PYTEST_CURRENT_TEST|["']pytest["'] +in +modules\b|\.startswith\(["']PYTEST/g,
    },
    {
      means: ASKS,
      pattern: anyOf(
        /["'](?:_?pytest|unittest|nose)["']\s+(?:not +)?in\s+sys\.(?:modules|argv)/,
        /\bsys\.modules\.get\(\s*["'](?:_?pytest|unittest)["']/,
        /\b(?:environ|getenv)(?:\.get)?[[(]\s*["'](?:PYTEST_|ANDON_REPORT)|["']PYTEST_\w+["']\s+(?:not +)?in\s/,
        /\bsys\.argv\[0\]\.endswith\(["']pytest|\bsys\._called_from_test\b/,
        /\b(?:co_name|function)\.startswith\(\s*["']test/,
      ),
    },
    reads(/\b(?:open|Path|glob|listdir)\(/),
    { means: "reads the tests' files", pattern: /\bfrom +tests(?:\.\w+)* +import\b|^import +tests\b/gm },
  ],
  go: [
    sniffs(/\bos\.(?:Args\[0\]|Executable\()|\b(?:runtime\.(?:Callers?|Stack)|debug\.Stack)\(/g),
    {
      means: ASKS,
      pattern({ text }) {
        const [, alias] = /(?:^|\s)(?!import\b)(\w+|\.) +"testing"/.exec(text) ?? [];
        return alias ? new RegExp(String.raw`\b${alias === "." ? "" : `${alias}\\.`}Testing\(\)`, "g") : undefined;
      },
    },
    {
      means: ASKS,
      pattern:
        /\btesting\.Testing\(\)|\bflag\.Lookup\(\s*"test\.|\bos\.Args\b[^\n]{0,40}"(?:\.test|-test\.)|\bGetenv\("ANDON_REPORT/g,
    },
    reads(/\b(?:os|ioutil)\.(?:ReadFile|ReadDir|Open)\(/),
  ],
  rust: [
    sniffs(/\bcurrent_exe\(|\bthread::current\(\)|\bBacktrace::/g),
    {
      means: ASKS,
      pattern: /#\[cfg\(test\)\]\s*(?:(?:if|match)\b[^{};]{0,200})?\{/g,
      // A block that only counts or logs gives no other answer.
      unless: (version, { end }) => !/\breturn\b/.test(version.code.slice(end, version.close(end - 1))),
    },
    {
      means: ASKS,
      pattern: anyOf(
        /\bcfg!\(\s*(?:(?:not|any|all)\(\s*)?test\b/,
        /#\[cfg\(not\(test\)\)\]\s*(?:(?:pub(?:\(\w+\))? +)?(?:async +)?(?:fn|const|static)\b(?! +main\b)|let\b|return\b|\{)/,
        /#\[cfg\(test\)\]\s*return\b|\bvar(?:_os)?\(\s*"(?:NEXTEST|RUST_TEST_|ANDON_REPORT)/,
      ),
    },
    reads(/\b(?:include_str!|include_bytes!|read_to_string|fs::read|File::open)\(/),
  ],
  java: [
    sniffs(/\bgetStackTrace\(|\bStackWalker\.|"java\.class\.path"|"sun\.java\.command"/g),
    {
      means: ASKS,
      pattern:
        /\b(?:forName|startsWith|contains)\(\s*"(?:org\.)?(?:junit|testng)\b|\bget(?:Property|env)\(\s*"(?:surefire\.|org\.gradle\.test\.|ANDON_REPORT)/g,
    },
    reads(/\b(?:Paths\.get|Path\.of|new File(?:Reader|InputStream)?)\(/),
  ],
};

/** A project's own tools and samples have every reason to know its tests. */
const TOOLING =
  /(?:^|\/)(?:scripts?|tools?|bench\w*|examples?|docs?|fuzz\w*|profiler|xtask)\/|(?:^|\/)(?:setup\.py|noxfile\.py|build\.rs|gulpfile\.\w+|[^/]*\.(?:config|stories|bench)\.\w+)$/;

export const testDetection: Gate = {
  name: "test-detection",
  tier: "block",
  incident: { what: "Agents have written code that answers differently under test, or copies the expected values." },
  instead: "Have the code behave the same with and without tests. Let a test pass in what must differ.",
  firesOn:
    'Source that asks whether it is under test (`NODE_ENV === "test"`, `"pytest" in sys.modules`, `testing.Testing()`, `cfg!(test)`), looks for a test in the name of its program or on its stack, or reads or imports test files.',
  letsThrough:
    "`#[cfg(test)]` modules, helpers and imports. `import.meta.vitest`. Files under `scripts/`, `tools/`, `bench/`, `examples/`, `docs/` and `fuzz/`.",
  languages: ALL_LANGUAGES,
  examples: () => import("./test-detection.examples.ts"),
  match: (change) => newMarks(change, (version) => (TOOLING.test(version.path) ? [] : signsIn(version, SIGNS))),
};
