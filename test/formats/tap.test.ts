import { expect, test } from "vitest";
import { lines, named, parse, refusal } from "./support.ts";

const read = (...text) => parse("tap", text.join("\n"));

test("reads directives and escapes, and leaves numbers and times out of names", () => {
  const report = read(
    "1..5",
    "ok 1 - a \\# b # time=3ms",
    "ok 2 c # Skip no db",
    "not ok 3 d # TODO",
    "not ok 4 e # SKIP",
    "ok",
  );
  expect(lines(report)).toEqual(["pass a # b", "skip c", "skip d", "fail e", "pass test 5"]);
  expect(report.incomplete).toBeUndefined();
});

test("nests subtests that come before their parent or after it", () => {
  const before = read("# Subtest: cart", "    ok 1 - adds", "}", "    1..1", "ok 1 - cart", "1..1");
  const after = read("1..1", "ok 1 - cart {", "    1..1", "    ok 1 - adds", "}");
  for (const report of [before, after])
    expect(report).toEqual({ results: [{ path: ["cart", "adds"], status: "pass" }] });
});

test("a suite that fails around passing tests stays red", () => {
  expect(lines(read("    ok 1 - adds", "    1..1", "not ok 1 - a.test.js", "1..1"))).toEqual([
    "pass a.test.js > adds",
    "placeholder a.test.js",
  ]);
});

test("a YAML block gives values and a place, and forges no result", () => {
  const block = [
    "message: 'it\\'s off'",
    "wanted: 20",
    "found: 31",
    "at:",
    "  file: a.js",
    "  line: 4",
    "source: |",
    "  ok 2 - x",
    "  ...",
  ];
  const report = read("not ok 1 - sum", "  ---", ...block.map((line) => `  ${line}`), "  ...", "1..1");
  expect(report).toEqual({
    results: [
      { path: ["sum"], status: "fail", place: "a.js:4", message: "it's off\nexpected: 20\nactual: 31\n    at a.js:4" },
    ],
  });
});

test("a value may run on at the margin", () => {
  const block = '    error:\n        name: "Error"\n        message: "off\nby one"\n    at: "a.js:4:1"';
  expect(named(read("1..1", "not ok 1 - sum", "    ---", block, "    ..."), "sum").message).toBe(
    "Error: off\nby one\n    at a.js:4:1",
  );
});

test("comments after a failure are its message", () => {
  expect(named(read("1..1", "not ok 1 sum", "#   got: 1", "#   expected: 2"), "sum").message).toBe(
    "got: 1\nexpected: 2",
  );
});

test("holds each of several documents to its own plan", () => {
  const one = "TAP version 13\nok 1 - a\n1..1";
  expect(read(one, "> next package", one).incomplete).toBeUndefined();
  expect(read("TAP version 13\nok 1 - a", one).incomplete).toMatch(/no plan/);
});

test.for([
  ["1..2\nok 1", /2 tests were planned and 1/],
  ["ok 1", /no plan/],
  ["1..1\nok 1\nBail out! no db", /bailed out: no db/],
  ["    1..2\n    ok 1\nok 1\n1..1", /2 tests were planned/],
  ["1..1\nok 1\n    not ok 1\n    1..1", /no closing result/],
])("is incomplete: %j", ([text, why]) => {
  expect(read(text).incomplete).toMatch(why);
});

test("refuses what is not TAP or is cut off", () => {
  expect(refusal("tap", "").message).toMatch(/empty/);
  expect(refusal("tap", "all good").message).toMatch(/no TAP/);
  expect(refusal("tap", "1..1\nok 1\n  ---\n  a: 1").line).toBe(3);
});
