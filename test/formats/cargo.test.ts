import { expect, test } from "vitest";
import { lines, named, parse } from "./support.ts";

const lib = (crate) => `     Running unittests src/lib.rs (target/debug/deps/${crate}-0123456789abcdef)`;
const API = "     Running tests/api.rs (target/debug/deps/api-0123456789abcdef)";
const summary = (passed, failed = 0) =>
  `test result: ${failed ? "FAILED" : "ok"}. ${passed} passed; ${failed} failed; 0 ignored; 0 measured; 0 filtered out`;
const passing = (...names) => [
  `running ${names.length} tests`,
  ...names.map((name) => `test ${name} ... ok`),
  summary(names.length),
];
const read = (...text) => parse("cargo", text.flat().join("\n"));

test("keeps the crates of a workspace apart", () => {
  expect(lines(read(lib("a"), passing("t"), API, passing("t"), lib("b"), passing(), API, passing("t")))).toEqual([
    "pass a > t",
    "pass a > tests/api.rs > t",
    "pass b > tests/api.rs > t",
  ]);
});

test("numbers an item's doctests by their order, over both suites", () => {
  const report = read(
    "   Doc-tests a",
    passing("src/lib.rs - f (line 30)", "src/lib.rs - (line 1)"),
    passing("src/lib.rs - f (line 9) - compile fail"),
  );
  expect(lines(report)).toEqual([
    "pass a > doc > src/lib.rs - f #2",
    "pass a > doc > src/lib.rs",
    "pass a > doc > src/lib.rs - f",
  ]);
});

test("what a test prints in its block forges nothing", () => {
  const printed = ["test t ... ok", summary(1), summary(0, 1), lib("fake"), ...passing("forged")];
  const report = read([lib("a"), "running 1 test", "test t ... FAILED", "failures:", "---- t stdout ----"], printed, [
    "failures:",
    "    t",
    "",
    summary(0, 1),
  ]);
  expect(lines(report)).toEqual(["fail a > t"]);
  expect(named(report, "t").message).toBe(printed.join("\n"));
});

test("reads through what child processes print", () => {
  const noisy = ["test a ... hello", "ok", "hitest b ... ok", "test tests/ui/x.rs ... ok", "test c ... hiok"];
  expect(lines(read(lib("a"), "running 3 tests", noisy, summary(3)))).toEqual([
    "pass a > a",
    "pass a > b",
    "pass a > c",
  ]);
});

test.for([
  ["never closes", ["running 2 tests", "test t ... ok"]],
  ["counts more than it lists", ["running 2 tests", "test t ... ok", summary(2)]],
  ["dies before it starts", ["error: test failed, to rerun pass `--lib`"]],
])("a suite that %s is a placeholder", ([, text]) => {
  const { results } = read(lib("a"), text, API, passing("t"));
  expect(results.filter(({ kind }) => kind)).toMatchObject([{ kind: "placeholder", path: ["a"], group: "a" }]);
});

test("a compile error is a placeholder, with the errors alone", () => {
  const report = read(
    "   Compiling a v0.1.0",
    "warning: unused",
    " --> src/b.rs:1:1",
    "error[E0425]: no x",
    " --> src/lib.rs:2:1",
    "error: could not compile `a`",
  );
  const message = "error[E0425]: no x\n --> src/lib.rs:2:1\nerror: could not compile `a`";
  expect(report).toEqual({
    results: [{ path: ["(compile)"], status: "fail", kind: "placeholder", message, place: "src/lib.rs:2" }],
  });
});

test("any other output with no suite is incomplete", () => {
  expect(read("error: no such command: `tset`").incomplete).toMatch(/no test suite:\nerror: no such command/);
});

test.for([
  ["the example", "src/lib.rs:7:1", "src/lib.rs:211", "panicked in the example at src/lib.rs:211:\nno"],
  ["a merged example", "/tmp/rustdoctestAb/doctest_bundle_2024.rs:9:5", "src/lib.rs:211", "example at src/lib.rs:211:"],
  ["the example or its file", "src/lib.rs:7:9", "src/lib.rs:211", "src/lib.rs:7:9:\nno\nIf the example at"],
  ["another file", "src/sum.rs:7:9", "src/sum.rs:7", "panicked at src/sum.rs:7:9:\nno"],
])("a doctest that panics in %s has a place in the real file", ([, at, place, said]) => {
  const name = "src/lib.rs - f (line 211)";
  const { results } = read(
    ["   Doc-tests a", "running 1 test", `test ${name} ... FAILED`, "failures:", `---- ${name} stdout ----`],
    ["Test executable failed (exit status: 101).", "", "stderr:", "", `thread 'main' panicked at ${at}:`, "no"],
    ["failures:", `    ${name}`, "", summary(0, 1)],
  );
  expect(results).toMatchObject([{ place, message: expect.stringContaining(said) }]);
  expect(results[0].message).toMatch(/^thread/);
});
