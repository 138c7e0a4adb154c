// The survey in whole runs, with real runners' coverage.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { needs } from "../support/needs.ts";
import { CASES, fix, project } from "../support/project.ts";

const TEST = `import assert from "node:assert";
import test from "node:test";
import { total } from "../src/cart.js";
test("adds", () => assert.equal(total(), 21));
`;
const CART = `export const total = () => 21;
export function refund(price) {
  // Half of it.
  const half = price / 2;

  // Whole cents.
  return Math.floor(half);
}
`;

test("a done run says what no test ran, what looks hard-coded and how far the change reaches", async () => {
  const lcov = '--test-reporter=lcov --test-reporter-destination="$ANDON_COVERAGE"';
  const run = `node --test --experimental-test-coverage ${lcov} --test-reporter=tap --test-reporter-destination=stdout`;
  const shop = project({
    files: {
      "package.json": '{"type": "module"}',
      "src/cart.js": "export const total = () => 0;\nexport function old() {\n  return 1;\n}\n",
      "test/cart.test.js": TEST,
      "~/cart.js": `${CART}export function old() {\n  return 1;\n}\n`,
    },
    config: { checks: { tests: { run: `echo >> ~/readings; ${run}`, report: "tap", coverage: "lcov" } } },
    rounds: [
      [
        "cp ~/cart.js src; echo 'export const tax = 1;' > 'src/a täx.js'; echo Notes > NOTES.md",
        "mkdir -p db/migrations .github/workflows; echo > db/migrations/1.sql; echo > .github/workflows/ci.yml",
      ],
    ],
  });
  const ran = await shop.json("run");
  expect(ran).toMatchObject({ reason: "verified" });
  expect(ran.survey).toMatchObject({
    untested: [{ file: "src/cart.js", lines: [[4, 7]] }],
    unmeasured: ["src/a täx.js"],
    literals: [{ file: "src/cart.js", line: 1, literal: "21", test: { file: "test/cart.test.js", line: 4 } }],
    gaps: [],
  });
  // The base and its rerun, the round and its repeat.
  expect(shop.read("~/readings")).toHaveLength(4);
  const lines = [
    "changed: 5 files, +12 -1 lines",
    "migrations: db/migrations/1.sql",
    "CI: .github/workflows/ci.yml",
    "not proved: 1 changed place that no test ran: src/cart.js:4-7",
    "not proved: 1 changed file that the coverage does not mention: src/a täx.js",
    "not proved: 1 literal from the tests in new source, perhaps hard-coded: 21 at src/cart.js:1",
  ];
  for (const text of [(await shop.andon("show")).stdout, shop.git("log", "-1", "--format=%B", ran.commit)]) {
    expect(text.replace(/^.*There was no sandbox.*\n|^ +/gm, "")).toContain(lines.join("\n"));
  }
});

test("Go's profile is resolved through the module's path", async (context) => {
  needs(context, "go version");
  const code = "package cart\n\nfunc Abs(n int) int {\n";
  const shop = project({
    env: { GOCACHE: execFileSync("sh", ["-c", "go env GOCACHE"], { encoding: "utf8" }).trim() },
    files: {
      "cases/a": "no",
      "api/go.mod": "module example.com/shop/v2\n\ngo 1.20\n",
      "api/cart/cart.go": `${code}\treturn n\n}\n`,
      "api/cart/cart_test.go": 'package cart\n\nimport "testing"\n\nfunc TestAbs(t *testing.T) { Abs(1) }\n',
      "~/cart.go": `${code}\tif n < 0 {\n\t\t// Turn it.\n\t\treturn -n\n\t}\n\treturn n\n}\n`,
    },
    config: {
      checks: {
        tests: CASES,
        go: { run: "go test -vet=off -coverprofile=c.out ./...", dir: "api", coverage: "c.out", when: "final" },
      },
    },
    rounds: [[fix("a"), "cp ~/cart.go api/cart"]],
  });
  const { survey } = await shop.json("run");
  expect(survey).toMatchObject({ untested: [{ file: "api/cart/cart.go", lines: [[6, 6]] }], unmeasured: [], gaps: [] });
});

test("stale and malformed coverage is said and is not red, and secrets are masked, in a run for review", async () => {
  const secret = `hunter2-${"x".repeat(80)}`;
  const shop = project({
    env: { SHOP_TOKEN: secret },
    files: { "lcov.info": "SF:a.js\nDA:1,1\nend_of_record\n", "test/a.test.js": `log("${secret}");\n` },
    config: {
      checks: {
        stale: { run: "test -f lcov.info", coverage: "lcov.info" },
        cut: { run: "printf 'SF:a.js\\nDA:1,1\\n' > \"$ANDON_COVERAGE\"", coverage: "lcov" },
      },
    },
    rounds: ['echo "send(\\"$SHOP_TOKEN\\");" > a.js'],
  });
  const ran = await shop.json("run", "Send it", "--no-tests-first");
  expect(ran).toMatchObject({ reason: "review", open: [], survey: { untested: null, unmeasured: [] } });
  expect(ran.notProved.filter((line) => !line.includes("no sandbox"))).toEqual([
    '1 literal from the tests in new source, perhaps hard-coded: "[secret:SHOP_TOKEN]" at a.js:1',
    'coverage is missing from the check "stale": its command did not write lcov.info',
    'coverage is missing from the check "cut": $ANDON_COVERAGE:2: not a whole LCOV file: it ends before end_of_record',
  ]);
});
