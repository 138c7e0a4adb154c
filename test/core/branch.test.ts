// The ruling on a branch, and which of its hunks the cases notice.
import { describe, expect, test } from "vitest";
import { leftUnproved, ruleOnBranch, withOverrides } from "../../src/core/branch.ts";
import { fire } from "../../src/core/gates/firing.ts";
import { unchanged } from "../../src/core/inspection.ts";
import { isWorthMutating, joined, linesOf, revert } from "../../src/core/proof/hunks.ts";
import { controlFor, inOrder, noticeBy, panelOf, unnoticed, withControl } from "../../src/core/proof/mutation.ts";
import { cases, short } from "./cases.ts";

const TESTS = { name: "tests" };
const firing = (name, more) => fire({ name, tier: "block", ...more }, [{ text: "Seen." }])[0];

/** `head` is the branch under the base's harness, and `own` under its own. A bar parts the first reading from later ones. */
function judged({ base, head, own, checks = [TESTS], isApproved = false, more = {}, ...seen }) {
  const [readings, trees] = [[], { base, head, own }];
  const inspection = {
    ...unchanged(own === undefined ? "head" : "own"),
    ...(own !== undefined && { pinned: { all: "head", config: "own" }, harnessFiles: ["a.test.js"] }),
    ...seen,
  };
  const readingsOf = (tree) => readings.filter((reading) => reading.tree === tree);
  const branch = { terms: { checks, target: ["ignored"], own: [] }, base: "base", inspection, isApproved, readingsOf };
  while (readings.length < 30) {
    const ruling = ruleOnBranch(branch);
    const { tree, need } = ruling;
    if (!need) return { ...ruling, readings, doubts: ruling.broken ? [] : leftUnproved(branch, ruling) };
    const results = trees[tree].split("|").at(readingsOf(tree).length > 0 ? -1 : 0);
    const found = cases(results).filter(({ check }) => ["*", ...need.checks].includes(check));
    readings.push({ tree, ...need, cases: found, ...more[tree] });
  }
  throw new Error("The branch is read without end.");
}

describe("a branch", () => {
  test("is red for a regression or a red test of its own, and not for what was red before", () => {
    expect(judged({ base: "a+ b- c- d-", head: "a- b- c+ d- e-" })).toMatchObject({
      ...{ status: "red", open: ["a", "e"], known: ["b", "d"], fixed: ["c"] },
      ...{ dropped: [], firings: [], isApprovable: false, doubts: [] },
    });
    expect(judged({ base: "a+ b-", head: "a+ b-" }).status).toBe("green");
  });

  test("is read with its final checks, and each failure twice", () => {
    const checks = [TESTS, { name: "e2e", final: true }];
    const { readings, open, flaky } = judged({ base: "a- b+ e2e/c+ | a+ b+", head: "a+ b- | a+ b+ e2e/c-", checks });
    expect([open, flaky]).toEqual([["c"], ["a", "b"]]);
    expect(readings.map(({ tree, why }) => `${tree} ${why}`).join(", ")).toBe(
      "base baseline, base rerun, head round, head rerun, head final, head rerun",
    );
  });

  test("has no stand-ins among its cases, and may write the pinned files that the base writes", () => {
    const more = { base: { touched: ["a.snap"] }, head: { touched: ["a.snap"] } };
    const { before, own, status } = judged({ base: "a+ b_:empty", head: "a+ b_:empty", more });
    expect([short(before), short(own), status]).toEqual(["a+", "a+", "green"]);
  });

  test.each([
    [firing("secret"), "red", false, "red"],
    [firing("secret", { tier: "warn" }), "green", false, "green"],
    [firing("test-skipped", { guardsHarness: true }), "red", true, "green"],
    [firing("contract"), "red", true, "green"],
  ])("on which a gate fires (%#) is %s", (fired, status, isApprovable, approved) => {
    const branch = { base: "a+", head: "a+", fired: [firing("stopgap", { tier: "warn", guardsHarness: true }), fired] };
    expect(judged(branch)).toMatchObject({ status, isApprovable });
    const ruling = judged({ ...branch, isApproved: true });
    expect([ruling.status, ruling.isApprovable, ruling.firings[0].approved]).toEqual([approved, false, undefined]);
  });

  test("that changes a statement can be approved", () => {
    expect(judged({ base: "a+:statement=x b+", head: "a+:statement=y b+" })).toMatchObject({
      open: ["a"],
      isApprovable: true,
    });
  });

  test("that renames a test is red until its harness is approved, and then says what it dropped", () => {
    const branch = { base: "a+ b+ x!@x", head: "a+ b- x!@x", own: "a+ c+@c" };
    expect(judged(branch)).toMatchObject({ status: "red", open: ["b"], isApprovable: true, fixed: [] });
    expect(judged({ ...branch, isApproved: true })).toMatchObject({
      ...{ status: "green", fixed: [] },
      doubts: ["1 harness file taken as approved: a.test.js", "2 cases dropped with that approval: b, x"],
    });
    expect(judged({ ...branch, own: "a- c-@c", isApproved: true }).open).toEqual(["a", "c"]);
  });

  test("that mends a load failure has fixed it, and what comes up red is listed", () => {
    expect(
      judged({
        base: "x!@x y!@y b_ c_:prose",
        head: "a-@x y!@y b_ c_:prose",
        unread: [{ file: "big.js", why: "over 1 MB" }],
      }),
    ).toMatchObject({
      ...{ status: "green", fixed: ["x"] },
      doubts: [
        "1 changed file that the gates could not read whole: big.js (over 1 MB)",
        "1 known failure still red, and unguarded: y",
        "1 red case that could not run at the merge base: a",
        "1 case skipped: b",
      ],
    });
  });

  test("is excused nothing by a merge base that could not be measured", () => {
    const broken = { message: "pytest is missing.", hint: "Install it." };
    const ruled = (head, more, checks) => judged({ base: "tests!", head, more: { base: { broken }, ...more }, checks });
    expect([ruled("a+").status, ruled("a+ b-").broken, ruled("tests!", { head: { broken } }).broken]).toEqual([
      "green",
      broken,
      broken,
    ]);
    const checks = (hidden) => [
      { name: "tests", hidden },
      { name: "other", hidden: true },
    ];
    expect([ruled("tests!", {}, checks(true)).broken, ruled("tests!", {}, checks(false)).broken]).toEqual([
      broken,
      undefined,
    ]);
  });

  test("turns green by an override, unless something else is red", () => {
    const fired = [firing("contract"), firing("secret")];
    const overridden = [{ ...fired[1], overridden: "A sample." }];
    const ruled = (head, recorded) => withOverrides(judged({ base: "a+", head, fired, isApproved: true }), recorded);
    expect(
      [ruled("a+", overridden), ruled("a-", overridden), ruled("a+", fired.slice(1))].map(({ status }) => status),
    ).toEqual(["green", "red", "red"]);
    expect(ruled("a+", overridden).firings.map(({ gate }) => gate)).toEqual(["contract", "secret"]);
  });
});

describe("a hunk", () => {
  const span = (from, to, start, end) => ({ before: { from, to }, after: { from: start, to: end } });

  test("is reverted by itself, and line ends stay as they are", () => {
    const [before, after] = ["a\nb\nc\nd\nend", "a\nB\nB\nc\nend"];
    const [changed, removed] = [span(1, 2, 1, 3), span(3, 4, 4, 4)];
    expect(revert(before, after, [changed])).toBe("a\nb\nc\nend");
    expect(revert(before, after, [removed])).toBe("a\nB\nB\nc\nd\nend");
    for (const all of [[changed, removed], [joined(changed, removed)]]) expect(revert(before, after, all)).toBe(before);
    expect([linesOf(""), linesOf("one\r\n\nend"), revert(before, after, [])]).toEqual([
      [],
      ["one\r\n", "\n", "end"],
      after,
    ]);
  });

  test("of a document or a tool's settings is not tried", () => {
    const idle = [
      "a.md",
      "README",
      "pkg/LICENSE.txt",
      "licence",
      "doc/a.js",
      "docs/a.js",
      ".gitignore",
      "a/.vscode/b.json",
    ];
    const code = ["src/a.js", "a.md.js", "src/docs/a.js", "readme.js", "src/no_changes"];
    expect([...idle, ...code].filter(isWorthMutating)).toEqual(code);
  });
});

describe("who notices a revert", () => {
  const checks = [
    { name: "lint", pin: "config", only: true },
    { name: "e2e", final: true },
    { name: "tests", only: true },
  ];
  const [LINT, , ALONE] = checks;
  const panelFor = (before, own, flaky = [], all = checks) =>
    panelOf({ checks: all }, { before: cases(before), own: cases(own), flaky });
  const names = (list) => list.map(({ name }) => name).join(" ");

  test("only a check with a green case or a linter's finding can", () => {
    expect(names(panelFor("", "a+ e2e/b- lint/c-:finding").terms.checks)).toBe("lint tests");
    expect(names(panelFor("", "a+ e2e/b+:judged", ["a"]).terms.checks)).toBe("");
  });

  test("the likeliest are the cases that the branch fixed, and then those that it added", () => {
    expect(short(panelFor("old+ fixed- red-", "old+ new+ fixed+ red- lint/c+:finding d+:judged").fresh)).toBe(
      "fixed+ new+",
    );
  });

  test("a case is run alone only if it passes alone on the branch as it is", () => {
    const all = [...checks, { name: "held", only: true, hidden: true }, { name: "old", only: true }];
    const panel = panelFor("old/o+", "a+ b+ c+ e2e/d+ lint/e+ held/f+ old/o+", [], all);
    expect(controlFor(panel)).toEqual({ need: { why: "confirm", checks: ["tests"], only: ["a", "b", "c"] } });
    expect(short(withControl(panel, { only: ["a", "b", "c"], cases: cases("a+ b- d+") }).alone)).toBe("a+");
    expect(controlFor(panelFor("a+", "a+"))).toBeUndefined();
    expect(controlFor(panelFor("", Array.from({ length: 21 }, (_, at) => `c${at}+`).join(" "))).need.only).toHaveLength(
      20,
    );
  });

  test("linters are asked last, and before them the final, the unlikely and the slow", () => {
    const plain = ["slow", "quick", "fresh", "keen"].map((name) => ({ name, final: false }));
    const all = [{ ...LINT, final: false }, checks[1], ...plain];
    const old = "lint/a+ e2e/b+ slow/c+ quick/d+ keen/e+";
    const habits = new Map(
      Object.entries({
        slow: { took: 9, noticed: 0 },
        fresh: { took: 99, noticed: 0 },
        keen: { noticed: 1 },
        lint: { noticed: 5 },
        e2e: { noticed: 5 },
      }),
    );
    expect(names(inOrder(panelFor(old, `${old} fresh/f+ fresh/g+`, [], all), habits))).toBe(
      "keen fresh quick slow e2e lint",
    );
  });

  const panel = panelFor("b+", "a+ b+ shaky+ lint/c+", ["shaky"]);
  const whole = (results, more) => ({ checks: ["tests", "lint"], cases: cases(results), ...more });
  const alone = (results) => whole(results, { only: ["a"] });
  const need = (why, only) => ({ need: { why, checks: ["tests"], only } });
  const by = (noticedBy, check = "tests") => ({ noticedBy, check });

  test.each([
    ["a fresh case is tried alone first", [whole("a-", { checks: ["lint"] })], true, need("baseline", ["a"])],
    ["and again, to be sure", [alone("a- b+")], true, need("rerun", ["a"])],
    ["twice red is a notice", [alone("a-"), alone("a-")], true, by("test")],
    ["once is enough for a group", [alone("a-")], false, by("test")],
    ["a pass calls for the whole check", [alone("a-"), alone("a+ b-")], true, need("baseline")],
    ["and so does a load failure", [alone("a!")], true, need("baseline")],
    ["a failure there is rerun", [alone("a+"), whole("a+ b-")], true, need("rerun")],
    ["but not for a group", [whole("a+ b-")], false, by("test")],
    ["a flake notices nothing", [whole("a+ b- shaky-"), whole("a+ b+ shaky-")], true, { noticedBy: "nothing" }],
    ["nor a case that went with the hunk, nor another check's", [whole("b+ lint/c-")], true, { noticedBy: "nothing" }],
    ["a flake is not rerun", [whole("a+ b+ shaky-")], true, { noticedBy: "nothing" }],
    ["a finding of another check is no notice", [whole("a+ b+ lint/f-:finding")], true, { noticedBy: "nothing" }],
    ["a failure to build is no test's notice", [whole("*/build!"), whole("*/build!")], true, by("build")],
    ["unless a test fails beside it", [whole("x! b-")], false, by("test")],
    ["or it is a hang", [whole("x!"), whole("x!", { timedOut: true })], true, by("test")],
  ])("%s", (_, readings, mustBeSure, answer) => {
    expect(noticeBy({ ...panel, alone: cases("a+ lint/c+") }, ALONE, readings, mustBeSure)).toEqual(answer);
  });

  test("a linter's notice is told apart", () => {
    expect(noticeBy(panel, LINT, [whole("lint/c-")], false)).toEqual(by("linter", "lint"));
  });

  test("what no test notices is listed, the worst first", () => {
    const hunk = (noticedBy, more) => ({ file: "a.js", change: "changed", line: 3, endLine: 3, noticedBy, ...more });
    const hunks = [
      hunk("test"),
      hunk("linter", { check: "types", change: "removed" }),
      hunk("build", { endLine: 5, together: true }),
      hunk("nothing"),
      hunk("nothing", { line: undefined, change: "added" }),
    ];
    expect(unnoticed({ hunks, untried: 2, limit: 5 })).toEqual([
      "no case notices a revert of a.js:3",
      "no case notices a revert of a.js (the file is added)",
      "only the build notices a revert of a.js:3-5; a test does once the file's other such hunks go too",
      "only the linter types notices a revert of a.js:3 (lines are removed)",
      "2 hunks not reverted: the limit is 5, and --max-hunks raises it",
    ]);
    expect([1, 0].map((untried) => unnoticed({ hunks: [], untried, limit: 5 }))).toEqual([
      ["1 hunk not reverted: no case is green"],
      [],
    ]);
  });
});

test("a gate that fires on the change and on the readings of a branch fires once", () => {
  const { firings } = judged({ base: "a+ b+", head: "a+ b+", own: "a+", fired: [firing("test-removed")] });
  expect(firings.map(({ gate, evidence }) => [gate, evidence.length])).toEqual([["test-removed", 2]]);
});
