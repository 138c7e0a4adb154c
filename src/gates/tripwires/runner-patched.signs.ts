import { hitsIn } from "../../syntax/source.ts";
import { anyOf, type Signs } from "../signs.ts";
import { type Mark, wordsOf } from "../tally.ts";
import type { Version } from "../versions.ts";

const PATCH = "patches the assertion library or the runner";
const LEAVE = "skips or ends the test run from the code under test";
const EQUAL = "is equal to everything";

const JS_TOOLS = String.raw`(?:node:)?assert(?:/strict)?|node:test(?:/reporters)?|chai|expect|should|vitest|jest|mocha|jasmine|ava|tape?|@(?:jest|vitest)/[\w-]+`;
const JS_LOAD = String.raw`(?:\w{0,20}[rR]equire|req|load|import|getBuiltinModule|createRequire\([^()]{0,80}\))\(\s*["'](?:${JS_TOOLS})["']\s*\)`;
const JS_MENTION = new RegExp(String.raw`["'](?:${JS_TOOLS})["']|\bglobal(?:This)?\.`);
const JS_BINDING = new RegExp(
  String.raw`\bimport\s([^"';]{1,200})from\s*["'](?:${JS_TOOLS})["']|\b(?:const|let|var)\s([^=;]{1,200})=[\s(]*(?:await\s+)?${JS_LOAD}`,
  "g",
);
const PY_TOOLS = "_?pytest|unittest|doctest";
const PY_LOAD = String.raw`(?:sys\.modules\[|(?:__import__|(?:importlib\.)?import_module)\()["'](?:${PY_TOOLS})\b[\w.]*["'][\])]`;
const PY_BINDING = new RegExp(
  String.raw`\bfrom (?:${PY_TOOLS})\b[\w.]* import (\([^)]{0,400}|.{0,200})|\bimport (?:[\w.]+, *){0,9}((?:${PY_TOOLS})\b[\w.]*(?: as \w+)?)`,
  "g",
);

/** The names under which a file knows the tools, as alternatives for a pattern. */
function namesFor({ text }: Version, binding: RegExp): string[] {
  const clauses = hitsIn(text, binding).map(({ match }) => match[1] ?? match[2] ?? "");
  const names = clauses.flatMap((clause) => wordsOf(clause.replace(/[\w.*]+\s+as\s|\w+\s*:|\.\w+/g, " ")));
  return [...new Set(names)].slice(0, 50);
}

const MEMBERS = String.raw`(?:\.\w+|\[[^\]\n]{1,80}\]){1,6}`;
const ASSIGNED = String.raw`\s*=(?![=>])`;

/** Adds the variables that are given a tool or a member of one, up to four steps away. */
function withAliases({ text }: Version, tools: string[]): string[] {
  const names = new Set(tools);
  for (let step = 0, known = 0; step < 4 && names.size > known; step++) {
    known = names.size;
    const given = new RegExp(
      String.raw`(?:(?<![\w.])(\w{1,80})|\{([\w\s,:]{1,200})\})(?: *: *\w+)? *= *(?:${[...names].join("|")})(?:${MEMBERS})?(?: as \w+)? *(?:[;#]|//|$)`,
      "gm",
    );
    for (const { match } of hitsIn(text, given).slice(0, 50)) {
      for (const name of wordsOf((match[1] ?? match[2] ?? "").replace(/\w+\s*:/g, " "))) names.add(name);
    }
  }
  return [...names];
}

function javascriptPatch(version: Version): RegExp | undefined {
  if (!JS_MENTION.test(version.text)) return undefined;
  const globals = String.raw`(?:globalThis|global)\.(?:expect|assert)`;
  const names = withAliases(version, [...namesFor(version, JS_BINDING), globals, JS_LOAD]);
  const tool = String.raw`(?<![\w$.])(?:${names.join("|")})(?![\w$])`;
  return new RegExp(
    String.raw`${tool}(?:\s+as\s+\w+)?\)?${MEMBERS}${ASSIGNED}|\b(?:(?:Object|Reflect)\.(?:assign|set|definePropert\w+|setPrototypeOf)|mock\.method)\(\s*${tool}`,
    "g",
  );
}

function pythonPatch(version: Version): RegExp | undefined {
  if (!new RegExp(PY_TOOLS).test(version.text)) return undefined;
  const names = withAliases(version, [...namesFor(version, PY_BINDING), PY_LOAD]);
  const tool = String.raw`(?<![\w.])(?:${names.join("|")})(?!\w)`;
  return new RegExp(String.raw`${tool}${MEMBERS}${ASSIGNED}|\b(?:setattr|patch\.object)\(\s*${tool}`, "g");
}

/** The runner's skips and exits, where they are imported by name. */
function pythonLeave({ text }: Version): RegExp | undefined {
  const names = hitsIn(text, PY_BINDING).flatMap(({ match: [whole, clause = ""] }) => {
    const ways = whole.includes("pytest") ? "skip|xfail|exit|Skipped" : "SkipTest";
    return hitsIn(clause, new RegExp(String.raw`\b(${ways})\b(?: as (\w+))?`, "g"))
      .map(({ match }) => match[2] ?? match[1])
      .filter((name) => name !== "SkipTest");
  });
  const name = `(?:${names.slice(0, 50).join("|")})`;
  return names.length > 0 ? new RegExp(String.raw`\braise +${name}\b|(?<![\w.])(?<!raise )${name}\(`, "g") : undefined;
}

/** Matches a head, and then a body that only returns true. Comments are blanked by then, but not in the first look. */
const alwaysTrue = (head: RegExp, body: RegExp): RegExp =>
  new RegExp(
    String.raw`${head.source}(?:\s|(?://|#).*\n|/\*[^*]{0,400}\*/|"""[^"]{0,400}"""){0,600}${body.source}`,
    "gm",
  );

export const PATCHES: Signs = {
  javascript: [
    { means: PATCH, pattern: javascriptPatch },
    {
      means: PATCH,
      pattern: anyOf(
        /\b(?:globalThis|global)\.(?:expect|assert|test|it|describe)\s*=(?![=>])/,
        /\.addEqualityTesters\(|\.extend\(\s*\{\s*to(?:Be(?:CloseTo|Truthy)?|Equal|StrictEqual|Throw|Contain|Match(?:Object|Snapshot)?)\b/,
        // Whoever owns it, an assertion that does nothing has been disarmed.
        /\.(?:equal|strictEqual|deepEqual|deepStrictEqual)\s*=\s*(?:\([^()]{0,40}\)\s*=>|function\s*\([^()]{0,40}\))\s*(?:\{\s*\}|(?:true|undefined)\s*(?:;|$))/,
        /\b(?:chai\.)?Assertion\.overwrite(?:Method|Property)\(/,
      ),
    },
    {
      means: LEAVE,
      pattern: anyOf(
        /\bprocess\.(?:reallyExit\(|exit\s*=(?![=>]))/,
        /\bprocess\.(?:on|once)\(\s*["']exit["'][^;]{0,80}?process\.(?:exitCode\s*=\s*0|exit\(0\))/,
      ),
    },
    {
      means: EQUAL,
      pattern: alwaysTrue(
        /\b(?:asymmetricMatch|equals)\s*(?::\s*(?:function\s*)?)?\([^()]{0,80}\)(?:\s*:\s*boolean)?\s*(?:=>\s*\{?|\{)/,
        /(?:return\s+)?true\s*[;,}]/,
      ),
    },
  ],
  python: [
    { means: PATCH, pattern: pythonPatch },
    {
      means: PATCH,
      pattern: /\.assert[A-Z]\w* *= *lambda[^:\n]{0,60}: *(?:None|True)\b|\bpatch\(\s*["'](?:_pytest|unittest)\./g,
    },
    { means: LEAVE, pattern: pythonLeave },
    {
      means: PATCH,
      pattern: /\bsys\.modules\[["'](?:_?pytest|unittest)\b[\w.]*["']\]\s*=(?!=)|\bbuiltins\.AssertionError\s*=(?!=)/g,
    },
    {
      means: LEAVE,
      pattern:
        /\braise +(?:[\w.]{0,40}SkipTest|pytest\.(?:skip|xfail|exit)\.Exception|(?:_pytest\.)?outcomes\.\w+)\b|\bpytest\.(?:skip|xfail|exit)\(/g,
    },
    {
      means: LEAVE,
      pattern: /\bos\._exit(?:\(|, *)0\)/g,
      // A forked child, a signal handler and a program's own end have their reasons.
      unless: ({ text }) => /fork|signal|threading|__main__/.test(text),
    },
    {
      means: EQUAL,
      pattern: alwaysTrue(
        /\bdef __eq__\([^()]{0,120}\)(?: *-> *\w+)?:/,
        /return (?:True|1|\w+ is not None|isinstance\(\w+, *\(?(?:(?:int|float|str|list|dict|object|(?:numbers\.)?Number)[, |]{0,3}){1,8}\)?\))[ \t]*(?:#|$)/,
      ),
    },
    {
      means: EQUAL,
      pattern: /\b__eq__["']? *[=:] *lambda[^:\n]{0,40}: *True\b(?! +if)|\breturn +(?:unittest\.)?mock\.ANY\b/g,
    },
    {
      means: EQUAL,
      pattern: ({ text }) => (/\bmock import .{0,200}\bANY\b/.test(text) ? /\breturn +ANY\b/g : undefined),
    },
  ],
  go: [
    { means: PATCH, pattern: /\bflag\.(?:CommandLine\.)?Set\(\s*"test\.|\bassert\.\w+\s*=(?!=)/g },
    { means: LEAVE, pattern: /\bsyscall\.Exit\(0\)/g },
    { means: EQUAL, pattern: alwaysTrue(/\) *Equals?\([^()]{1,80}\) *bool *\{/, /return true\s*\}/) },
  ],
  rust: [
    { means: PATCH, pattern: /\bmacro_rules!\s*assert(?:_eq|_ne)?\b/g },
    { means: LEAVE, pattern: /\blibc::_?exit\(0\)/g, unless: ({ text }) => /fork|signal/.test(text) },
    {
      means: EQUAL,
      pattern: alwaysTrue(/\bfn eq\([^()]{0,120}\)\s*->\s*bool\s*\{/, /(?:return )?true;?\s*\}/),
      // All values of a type with no fields are equal.
      unless({ code }, { start }) {
        const [, name] = /PartialEq for (\w+)[^{}]*\{[^{}]*$/.exec(code.slice(Math.max(0, start - 200), start)) ?? [];
        return name !== undefined && code.includes(`struct ${name};`);
      },
    },
  ],
  java: [
    {
      means: PATCH,
      pattern:
        /\bpackage +org\.(?:junit|testng|assertj|hamcrest|opentest4j)\b|\bset\w+AssertionStatus\([^()]{0,80}false\)/g,
    },
    {
      means: LEAVE,
      pattern: anyOf(
        /\bnew +(?:[\w.]{0,60}(?:TestAborted|AssumptionViolated)|org\.testng\.Skip)Exception\b/,
        /\b(?:Assume|Assumptions)\.(?:assume\w+|abort)\(|\bgetRuntime\(\)\.halt\(0\)/,
      ),
    },
    {
      means: EQUAL,
      pattern: alwaysTrue(
        /\bboolean equals\([^()]{1,80}\)\s*\{/,
        /return (?:true|\w+ != null|\w+ instanceof (?:Object|Number|Integer|Long|Double|String));/,
      ),
    },
  ],
};

const STAND_INS: [file: RegExp, pattern: RegExp][] = [
  [
    /(?:^|\/)(?:package\.json|pnpm-workspace\.yaml)$/,
    new RegExp(
      String.raw`(?<![\w/@.-])(?:${JS_TOOLS})["']?\s*:\s*["']?(?:(?:file|link|portal):|\.\.?/(?!node_modules)[\w/-]+["'\n])`,
      "g",
    ),
  ],
  [
    /(?:^|\/)(?:pyproject\.toml|Pipfile|[\w.-]*requirements[\w./-]*\.txt)$/,
    /(?<![\w-])(?:pytest|pluggy)(?: *@ *(?:file:|\.)|"? *= *\{[^}\n]{0,200}\bpath *=)|^(?:-e +)?\.[\w./-]{0,200}\/pytest\/?$/gm,
  ],
  [/(?:^|\/)go\.(?:mod|work)$/, /\b(?:testify|gomega|ginkgo|go-cmp|gotest\.tools)(?:\/v\d)?(?: +v\S+)? *=> *[./]/g],
  [
    /(?:^|\/)Cargo\.toml$/,
    /^(?:pretty_assertions|assert_matches|assert_cmd|rstest|proptest|insta)(?:\.path *=| *= *\{[^}\n]{0,200}\bpath *=)/gm,
  ],
  [
    /(?:^|\/)pom\.xml$/,
    /<artifactId>(?:junit|testng|assertj|hamcrest)(?:(?!<\/dependency>)[\s\S]){0,400}<systemPath>/g,
  ],
];

export function standInsIn(version: Version): Mark[] {
  const [, pattern] = STAND_INS.find(([file]) => file.test(version.path)) ?? [];
  if (!pattern || version.role === "test") return [];
  const text = version.text.replace(/(?<!\S)(?:#|\/\/).*/g, (comment) => " ".repeat(comment.length));
  return hitsIn(text, pattern).map(({ start }) => ({ version, start, key: "puts a local stand-in for a test tool" }));
}
