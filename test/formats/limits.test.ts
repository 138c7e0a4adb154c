import fc from "fast-check";
import { expect, test } from "vitest";
import { ReportError } from "../../src/checks/formats/format.ts";
import { MAX_DEPTH } from "../../src/checks/formats/limits.ts";
import { trimNoise } from "../../src/checks/formats/noise.ts";
import { origin, parse, refusal } from "./support.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(`t${index}`, index));
const goEvent = (Action, Test) => JSON.stringify({ Action, Package: "shop", Test });

const green = {
  junit: (count) =>
    `<testsuite name="s">${times(count, (name) => `<testcase name="${name}"/>`).join("\n")}</testsuite>`,
  tap: (count) => `${times(count, (name) => `ok - ${name}\n  ---\n  duration_ms: 1\n  ...\n`).join("")}1..${count}`,
  go: (count) => [...times(count, (name) => goEvent("pass", name)), goEvent("pass")].join("\n"),
  cargo: (count) =>
    `running ${count} tests\n${times(count, (name) => `test ${name} ... ok\n`).join("")}test result: ok. ${count} passed; 0 failed; 0 ignored; 0 measured`,
  jest: (count) =>
    JSON.stringify({
      testResults: [{ name: "a.js", assertionResults: times(count, (title) => ({ title, status: "passed" })) }],
    }),
  mocha: (count) =>
    JSON.stringify({ stats: {}, passes: times(count, (title) => ({ title })), failures: [], pending: [] }),
  ctrf: (count) => JSON.stringify({ results: { tests: times(count, (name) => ({ name, status: "passed" })) } }),
  sarif: (count) => JSON.stringify({ runs: [{ results: times(count, (ruleId) => ({ ruleId })) }] }),
};

function attempt(format, text) {
  try {
    return parse(format, text);
  } catch (error) {
    expect(error).toBeInstanceOf(ReportError);
    return undefined;
  }
}

test.for(Object.keys(green))("%s reads 100,000 cases", (format) => {
  expect(parse(format, green[format](100_000)).results).toHaveLength(100_000);
});

test.for(Object.keys(green))("%s believes no report that is cut off", (format) => {
  const text = green[format](3);
  for (let end = 0; end < text.length; end++) {
    const report = attempt(format, text.slice(0, end));
    if (report && !report.incomplete) expect(report.results.map(({ kind }) => kind)).toContain("placeholder");
  }
});

test.for(Object.keys(green))("%s throws nothing but ReportError on damaged input", (format) => {
  const text = green[format](2);
  const damage = fc.property(fc.nat(text.length), fc.nat(12), fc.string(), (at, cut, junk) => {
    attempt(format, text.slice(0, at) + junk + text.slice(at + cut));
  });
  fc.assert(damage, { numRuns: 150 });
});

test.for([
  ["junit", "<testsuite>".repeat(100_000)],
  ["jest", `{"testResults":${"[".repeat(100_000)}`],
  ["tap", times(MAX_DEPTH + 1, (_, depth) => `${"    ".repeat(depth)}1..1`).join("\n")],
])("%s refuses deep nesting", ([format, text]) => {
  expect(refusal(format, text).message).toContain(`limit of ${MAX_DEPTH} levels`);
});

// A pattern that backtracks needs minutes for one of these lines.
test.for([" ", "a", "a.", "(", "at ", "test ", "\x1b[", "/", "_ ", "1:"])("a long line of %j is cheap", (unit) => {
  const long = `${unit.repeat(300_000)}x`;
  const started = performance.now();
  trimNoise(long, origin);
  for (const format of Object.keys(green)) attempt(format, long);
  parse("junit", `<testsuite><testcase name="${long}"><failure>${long}</failure></testcase></testsuite>`);
  parse("tap", `not ok - ${long}\n# ${long}`);
  expect(performance.now() - started).toBeLessThan(10_000);
});

test("one word of twenty million letters does not exhaust the stack", () => {
  const xml = `<testsuite><testcase name="a"><failure>${"中".repeat(20_000_000)}</failure></testcase></testsuite>`;
  expect(parse("junit", xml).results).toHaveLength(1);
});
