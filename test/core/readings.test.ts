// What a check counts as, and how a tree's readings are settled and repeated.
import { describe, expect, test } from "vitest";
import { caseId, mayHide } from "../../src/core/case.ts";
import { settle } from "../../src/core/flakes.ts";
import { confirm } from "../../src/core/luck.ts";
import { believeBare, believeReport } from "../../src/core/whole.ts";
import { cases, short } from "./cases.ts";

const OK = { output: "" };
const FAILED = { fault: "exited with 1", output: "boom\n" };
const CUT = { fault: "timed out", cutShort: true, output: "" };
const several = (length, sign) => Array.from({ length }, (_, at) => `c${at}${sign}`).join(" ");

describe("a bare command", () => {
  test("is one case, green if it exits with 0", () => {
    expect(believeBare("notes", OK)).toEqual({ id: "notes", check: "notes", status: "pass" });
    const message = "The command exited with 1.\nboom\n";
    expect(believeBare("notes", FAILED, "boom")).toEqual({ id: "notes", check: "notes", status: "fail", message });
    expect(believeBare("notes", { ...FAILED, output: " exited with 1\n" }).message).toBe("The command exited with 1.");
  });

  test("is guarded by the lines that start with a place, whatever their numbers", () => {
    const printed = [
      "vet: b.go:12:3: bad",
      "a.ts(10,2): wrong",
      "Makefile:31: no rule",
      "10:20:30 begun",
      "see c.js:3: x",
      "c.js:x:",
      "c.js:12",
    ];
    expect(believeBare("lint", FAILED, printed.join("\n")).lines).toEqual([
      "Makefile: no rule",
      "a.ts: wrong",
      "vet: b.go: bad",
    ]);
    expect(believeBare("lint", CUT, printed[0]).lines).toBeUndefined();
  });
});

describe("a report", () => {
  const believed = (results, ending = OK, lint = false) =>
    believeReport("tests", ending, { results: cases(results), lint });
  const placeholder = (message, more) => ({
    id: "tests",
    check: "tests",
    status: "fail",
    kind: "placeholder",
    message,
    ...more,
  });

  test("counts for nothing if its command was cut short, or it cannot be read", () => {
    expect(believed("a+", CUT)).toEqual([placeholder("The command timed out.")]);
    const unread = (ending) => believeReport("tests", ending, { problem: "No report." });
    expect(unread(FAILED)).toEqual([placeholder("No report. The command exited with 1.\nboom\n")]);
    expect(unread(OK)).toEqual([placeholder("No report. The command exited with 0.", { silent: true })]);
  });

  test.each([
    ["", "The report has no case."],
    ["a+:invented b+:empty", "The report has no case."],
    ["a_ b+:invented", "Every case was skipped."],
  ])("of %j is no pass", (results, why) => {
    expect(believed(results, { ...FAILED, output: "" }).at(-1)).toEqual(placeholder(why, { silent: true }));
  });

  test.each([
    ["a+ b_", "a+ b_"],
    ["a+ a- a_", "a-"],
    ["a+ a_ b+", "a_ b+"],
    ["a+ b+:invented c+:empty", "a+ b_ c_"],
  ])("of %s counts as %s", (results, counted) => expect(short(believed(results))).toBe(counted));

  test("that is green must agree with the exit code", () => {
    expect(short(believed("a+ b-", FAILED))).toBe("a+ b-");
    const message = "The report is green, but the command exited with 1.\nboom\n";
    expect(believed("a+", FAILED)[1]).toEqual({
      id: "tests > exit code",
      check: "tests",
      status: "fail",
      kind: "exit",
      message,
    });
  });

  test("of a linter is green with no finding, and counts findings by file and rule", () => {
    expect(believed("", OK, true)).toEqual(cases("tests+:finding"));
    const finding = (at) => ({ ...cases("a-:finding")[0], place: `a.js:${at}`, message: "unused" });
    const [{ count, message }] = believeReport("lint", FAILED, {
      results: Array.from({ length: 12 }, (_, at) => finding(at)),
      lint: true,
    });
    expect([count, message.split("\n").slice(0, 2), message.split("\n").length]).toEqual([
      12,
      ["unused", "a.js:1: unused"],
      10,
    ]);
    expect(believed("a- a-")).toEqual([{ ...cases("a-")[0], twins: { pass: 0, fail: 2 } }]);
  });

  test("counts the passes that share an id, where no file tells them apart", () => {
    expect(believed("a+ a+ b+ b- c+ d- e+@x e+@x").map(({ passes }) => passes)).toEqual([
      2,
      1,
      undefined,
      undefined,
      undefined,
    ]);
  });

  test("in which nothing ran may hide its whole check", () => {
    expect(["x!@x y+:invented", "x!@x a+"].map((results) => believed(results).map(({ alone }) => alone))).toEqual([
      [true, undefined],
      [undefined, undefined],
    ]);
  });

  test("gives ids that start with the check", () =>
    expect(caseId("tests", ["cart", "total"])).toBe("tests > cart > total"));
});

test.each([
  ["*/build!", "lint/a+@x", true],
  ["x!", "a+@y", true],
  ["x!", "lint/a+", false],
  ["x!@x", "a+", true],
  ["x!@x", "a+@x", true],
  ["x!@x", "a+@x/y", true],
  ["x!@x", "a+@x.Inner", true],
  ["x!@x", "a+@xy.js", false],
  ["x!@x", "a+@y", false],
  ["x!@x:alone", "a+@y", true],
  ["x!@x:alone", "lint/a+@x", false],
])("whether %s may hide %s", (placeholder, item, hides) =>
  expect(mayHide(...cases(`${placeholder} ${item}`))).toBe(hides),
);

/** Readings between bars. One that starts with ids in brackets ran those alone, and one with `again` is a repeat. */
function readingsOf(text) {
  return text.split("|").map((part, at) => {
    const [, isRepeat, only, results] = /^\s*(again )?(?:\[(.*)\])?(.*)/.exec(part);
    const why = isRepeat ? "confirm" : at === 0 ? "round" : "rerun";
    return { why, checks: ["tests", "lint"], only: only?.split(" "), cases: cases(results), took: 100 };
  });
}

describe("a failure", () => {
  const termsWith = (only) => ({ checks: [{ name: "tests", only }, { name: "lint" }] });
  const settled = (before, readings, { only = false, excused = [] } = {}) =>
    settle(termsWith(only), readingsOf(readings), cases(before), excused);
  const told = ({ cases: list, flaky, rerun }) =>
    [short(list), flaky.length > 0 && "flaky", rerun && (rerun.need.only ? "alone" : "rerun")]
      .filter(Boolean)
      .join(" ");

  test.each([
    ["is run again before it counts", "a+", "a-", "a- rerun"],
    ["counts the second time", "a+", "a- | a-", "a-"],
    ["that then passes is a flake", "a+", "a- | a+", "a+ flaky"],
    ["of a target that then passes is still red", "a+:target", "a- | a+", "a- flaky"],
    ["that was there before is no news", "a-:known", "a-", "a-"],
    ["of a target after a pass is no news either", "a-:target", "a+ | again a-", "a-"],
    ["after a pass gets five reruns", "a+", "a+ | a- | a- | a- | a- | a-", "a- rerun"],
    ["and no sixth", "a+", "a+ | a- | a- | a- | a- | a- | a-", "a-"],
    [
      "with more findings is news, and gets five",
      "a-:finding:known",
      "a-:finding:count=2 | a-:finding:count=2",
      "a- rerun",
    ],
    ["of a case that is owed is news", "a-:owed:hidden", "a-", "a- rerun"],
    ["of a case that is owed is news only once", "a-:owed", "a-", "a-"],
    ["of a hidden target is none", "a-:target:hidden", "a-", "a-"],
    ["is also a green case that is skipped", "a+", "a_", "a_ rerun"],
    ["or missing", "a+", "", "rerun"],
    ["or invented", "a+", "a_:invented", "a_ rerun"],
    ["but not a test of the agent's that is missing", "a+:added", "", ""],
    ["nor a skipped case that stays so", "a_", "a_", "a_"],
    ["nor a case behind a load failure, which is rerun itself", "a+", "x! | x!", "x!"],
    ["is a target that a repeat hides", "a-:target", "a+ | again x! | a+", "a- flaky"],
    ["is not a target that the first reading hides", "a+:target", "x! | a+", "a+ flaky"],
    ["is not a case that is owed and still missing", "a-:owed:hidden", "", ""],
    ["is not a twin of the agent's that passes", "a+:added:passes=2", "a+ | a-", "a- rerun"],
    ["is not two twins that pass as before", "a+:passes=2", "a+:passes=2", "a+"],
    ["is not a neighbour that a repeat hides", "a+", "a+ | again x! | a+", "a+ flaky"],
    ["of a finding is over when it is absent", "", "a-:finding | ", "flaky"],
    ["is also one of two tests of one id that vanishes", "a+:passes=2", "a+ | a+", ""],
    ["also if that one was red", "a-:target:passes=1", "a+", ""],
    ["is over when both pass", "a-:target:passes=1", "a+:passes=2", "a+"],
    ["is not a twin of the agent's that vanishes", "a+:added:passes=2", "a+", "a+"],
    ["is not a case whose name changes", "", "a1+ | a2+", "a1+:added a2+:added"],
  ])("%s", (_, before, readings, expected) => expect(told(settled(before, readings))).toBe(expected));

  test.each([
    ["is rerun alone", "a+", "a-", "a- alone"],
    ["up to five times", "a+", "a- | [a] a- | [a] a- | [a] a- | [a] a-", "a- alone"],
    ["and then counts", "a+", "a- | [a] a- | [a] a- | [a] a- | [a] a- | [a] a-", "a-"],
    ["that passes alone must pass with its check", "a+", "a- | [a] a+ | a-", "a- rerun"],
    ["in one of three readings", "a+", "a- | [a] a+ | a- | a+", "a+ flaky"],
    ["or else it is red", "a+", "a- | [a] a+ | a- | a-", "a-"],
    ["that does not come up alone is rerun with its check", "a+", "a- | [a] a_", "a- rerun"],
    ["once", "a+", "a- | [a] | a-", "a-"],
    ["is not cleared by a run of other cases", "a+ b+", "a- b+ | [b] a+ b+ c+", "a- b+ alone"],
    ["that was rerun with its check is not rerun alone as well", "a+", "a- | a-", "a-"],
    ["that once did not come up alone is not asked again", "a-:known", "a-:count=2 | a-:count=2 | [a]", "a- rerun"],
    ["of a target alone is tried again", "a-:target", "a+ | again [a] a-", "a- alone"],
    ["and is bad luck once it passes so", "a-:target", "a+ | again [a] a- | [a] a+", "a- flaky"],
    ["or did so before", "a-:target", "a+ | again [a] a+ | again [a] a-", "a-"],
    ["up to ten times", "a-:target", `a+${" | [a] a-".repeat(9)}`, "a- alone"],
    ["after which the case needs its neighbours", "a-:target", `a+${" | [a] a-".repeat(10)}`, "a+"],
    ["and must not fail with them", "a-:target", `a+${" | [a] a-".repeat(10)} | again a-`, "a-"],
    ["unless it stops coming up alone", "a-:target", "a+ | again [a] a- | [a]", "a-"],
    ["to load is not rerun alone", "", "x!", "x! rerun"],
    ["to run at all is not", "a+", "", "rerun"],
    ["of another check is not", "", "a- lint/b-", "a- b- rerun"],
  ])("where there is `only`: %s", (_, before, readings, expected) => {
    expect(told(settled(before, readings, { only: true }))).toBe(expected);
  });

  test("that the base showed flaky may pass alone, and gets five reruns", () => {
    expect(told(settled("a+", "a- | [a] a+", { only: true, excused: ["a"] }))).toBe("a+ flaky");
    expect(told(settled("a+", "a- | a-", { excused: ["a"] }))).toBe("a- rerun");
  });

  test("is rerun alone among twenty at most, and with no other check than its own", () => {
    const need = (results) => settled("", results, { only: true }).rerun.need;
    expect([need(several(20, "-")).only.length, need(several(21, "-"))]).toEqual([
      20,
      { why: "rerun", checks: ["tests"] },
    ]);
    expect(need("a- lint/b+")).toEqual({ why: "rerun", checks: ["tests"], only: ["a"] });
    expect(need("*/build!").checks).toEqual(["tests", "lint"]);
  });

  test.each([
    ["a+", "a-:message=boom | a+", "boom"],
    ["a+:target", "a-:message=boom | a+", "It passes only at times.\nboom"],
    ["a-:target", "a+ | again ", "It passes only at times.\nIt did not run in one reading."],
    ["a+", "a-:message=boom | [a] a+", "It passes alone, and fails with its whole check.\nboom"],
    ["a+", "a-:message=first | a-:message=last", "last"],
  ])("of %s in %s is told as %j", (before, readings, message) => {
    expect(settled(before, readings).cases[0].message).toBe(message);
  });

  test("guards nothing by diagnostics that differ between two readings", () => {
    const lines = (second) => settled("", `a-:lines=x | a-:lines=${second}`).cases[0].lines;
    expect([lines("x"), lines("y")]).toEqual([["x"], undefined]);
    expect(short(settled("", "a-:lines=x | a-:lines=y").cases)).toBe("a-");
  });
});

describe("a green reading is repeated", () => {
  const checks = [{ name: "tests", only: true }, { name: "lint" }, { name: "e2e", final: true }];
  const need = (target, budget, readings = "a+", terms = {}) =>
    confirm({ checks, ...terms }, readingsOf(readings), cases(target), budget)?.need;

  test.each([
    ["without a final check", "a+", 200, ["tests", "lint"], undefined],
    ["with one that holds a target", "e2e/a+", 200, ["tests", "lint", "e2e"], undefined],
    ["where two would not fit, for the target's cases alone", "a+", 199, ["tests"], ["a"]],
    ["or its checks, where they cannot choose", "a+ lint/b+", 99, ["tests", "lint"], undefined],
    ["or a target is no test", "a+ b+:finding", 99, ["tests"], undefined],
    ["twenty of them at most", several(20, "+"), 99, ["tests"], several(20, "").split(" ")],
    ["or there are over twenty", several(21, "+"), 99, ["tests"], undefined],
    ["and whole, where there is no target", "", 99, ["tests", "lint"], undefined],
  ])("%s", (_, target, budget, names, only) => {
    expect(need(target, budget)).toEqual({ why: "confirm", checks: names, only });
  });

  test("also where every check is final", () => {
    expect(need("", 100, "a+", { checks: checks.slice(2) }).checks).toEqual(["e2e"]);
  });

  test.each(["again [a b] a+ b_", "again [a b] a+ c+", "again [a b] a+ b-"])(
    "with the whole check, after %s missed a case",
    (repeat) => {
      expect(need("a+ b+", 99, `a+ b+ | ${repeat}`)).toEqual({ why: "confirm", checks: ["tests"] });
      expect(need("a+ b+", 99, "a+ b+ | again [a b] a+ b+")).toBeUndefined();
    },
  );

  test("by steps in shares", () => {
    const isDue = (repeats, budget) =>
      need("a+", budget, `a+${" | again a+".repeat(repeats)}`, { step: { among: 5 } }) !== undefined;
    expect([isDue(1, 1_000), isDue(1, 999), isDue(2, 9_000)]).toEqual([true, false, false]);
  });
});
