// What a step takes from its parent and gives back, and how the parent ends.
import { describe, expect, test } from "vitest";
import { decide } from "../../src/core/decide.ts";
import { mayResume } from "../../src/core/ending.ts";
import { fold } from "../../src/core/fold.ts";
import { flakesOf, openIn, roundsOf, spendByRung } from "../../src/core/state.ts";
import { ancestorsOf, overlap } from "../../src/core/steps/graph.ts";
import { carried, checksFor, inheritanceOf, isCurrent } from "../../src/core/steps/inheritance.ts";
import { parentOf, rootOf, spendKey, stepRun } from "../../src/core/steps/step.ts";
import { cases, short } from "./cases.ts";
import { Family } from "./family.ts";

const step = (name, more) => ({ name, target: [`tests > ${name}`], turns: [{ [name]: "+" }], ...more });
const idle = (name, more) => step(name, { turns: [{}], ...more });
const RED = { a: "-", b: "-", c: "-" };
const moves = ({ events }) =>
  events.flatMap(({ type, step }) => (step && type !== "returned" ? `${type} ${step}` : [])).join(", ");
/** The parent as it stood just after the first such event. */
const justAfter = (family, type) => family.history[family.events.findIndex((event) => event.type === type) - 1];
const given = (state, ...facts) => facts.reduce((now, fact) => fold(now, { clock: 0, ...fact }), state);
const next = (state) => {
  const ruling = decide(state, { at: 0, clock: 0 });
  return ruling?.action?.outcome ?? ruling?.action ?? ruling;
};

test.each([
  ["src/api/**", "src/api/a.js", true],
  ["src", "SRC/a.js", true],
  ["././/src//api/", "/src/api/a.js", true],
  ["src/a*", "src/ab/c", true],
  ["*.js", "docs", true],
  [".", "docs", true],
  ["src/./a", "src/a", true],
  ["src/../docs", "docs", true],
  ["src/..", "docs", true],
  ["../x", "docs", true],
  ["src|docs", "docs", true],
  ["src/a", "src/ab", false],
  ["src/a*", "src/b", false],
  [".github", "docs", false],
  ["src/..a", "docs", false],
  ["src../a", "docs", false],
  ["src./a", "src", false],
])("whether the scopes %s and %s may overlap", (one, other, may) => {
  expect([overlap(["x/y", one], [other, "z/y"]), overlap([other], [one]), overlap([one], [])]).toEqual([
    may,
    may,
    true,
  ]);
});

test("a step needs what its needs need, and its run has a name that serves in a ref", () => {
  const steps = Object.entries({ a: "bc", b: "d", c: "d", d: "x" }).map(([name, needs]) => ({
    name,
    needs: [...needs],
  }));
  expect(ancestorsOf(steps, "a")).toEqual([..."bcdx"]);
  expect(["The  Größe.2", "Lock", "unlock", "locks"].map((name) => stepRun("otter", name))).toEqual([
    "otter.the-größe-2",
    "otter.lock-",
    "otter.unlock",
    "otter.locks",
  ]);
  expect([parentOf("a.b.c"), parentOf("a"), rootOf("a.b.c"), spendKey("api")]).toEqual([
    "a.b",
    undefined,
    "a",
    "step api",
  ]);
});

describe("a parent", () => {
  test.each([
    [1, {}, "spawned a, merged a, spawned b, merged b"],
    [2, {}, "spawned a, spawned b, merged a, merging b, merged b"],
    [2, { needs: ["a"] }, "spawned a, merged a, spawned b, merged b"],
    [2, { scope: ["a/x"] }, "spawned a, merged a, spawned b, merged b"],
  ])("with %i jobs and a second step of %j", (jobs, second, order) => {
    const family = new Family(RED, [step("a"), step("b", second)], { jobs }).drive();
    expect([moves(family), family.ending, roundsOf(family.state)]).toEqual([order, "done verified", 2]);
    expect(short(family.state.checkpoint.cases)).toBe("tests>a+:target tests>b+:target tests>c-:known");
    expect([family.state.proof.proved, family.state.head]).toEqual([["tests > a", "tests > b"], "result"]);
  });

  test("confirms the whole, and no merge", () => {
    const family = new Family(RED, [step("a"), step("b")], { jobs: 2 }).drive();
    const { state } = family.children.get("b");
    expect([family.state.checkpoint.confirmed, state.rounds.map(({ confirmed, phase }) => [confirmed, phase])]).toEqual(
      [10, [[0, "code"]]],
    );
    expect([state.proof, state.survey, state.commit]).toEqual([undefined, undefined, "head"]);
    expect(spendByRung(family.state)).toEqual([{ agent: "agent", rung: 0, turns: 2, usage: {} }]);
  });

  test("is already green if every step is", () => {
    expect(new Family({ a: "+" }, [step("a")]).drive().ending).toBe("done already-green");
  });

  test("is unmet where its own target stays red, and a word then gives it an agent", () => {
    const family = new Family(RED, [step("a")], { target: ["*c"] }).drive();
    expect([family.ending, openIn(family.state), mayResume(family.state)]).toEqual([
      "stopped unmet",
      ["tests > c"],
      false,
    ]);
    expect(given(family.state, { type: "told" }).phase).toBe("code");
  });

  test("is held back only in what needs a stopped step, whose reason it takes", () => {
    const family = new Family(RED, [idle("a"), step("b", { needs: ["a"] }), step("c")]).drive();
    expect([family.stages, family.state.outcome]).toMatchObject([
      { a: "held", b: "ready", c: "merged" },
      { reason: "stalled", step: "a" },
    ]);
    const used = (limits) => mayResume({ ...family.state, limits: { ...family.state.limits, ...limits } });
    expect([used({}), used({ rounds: 0 }), used({ rounds: 0, time: 0 })]).toEqual([true, true, false]);
    expect(given(family.state, { type: "reopened" }).steps.map(({ stage }) => stage)).toEqual([
      "ready",
      "ready",
      "merged",
    ]);
    expect(given(family.state, { type: "woken", step: "c" }).steps).toEqual(family.state.steps);
    expect(moves(new Family(RED, [idle("a"), step("c")], { here: true }).drive())).toBe("spawned a");
  });

  const family = new Family(RED, [step("a"), step("b")], { jobs: 2 });
  const driven = () => (family.state.outcome ? family : family.drive());
  const returned = (name, status, reason) => ({
    type: "returned",
    step: name,
    report: { outcome: { status, reason }, doubts: ["a doubt"], fired: [] },
  });

  test("names first a step that waits for a person, then an error", () => {
    const ending = (...statuses) =>
      next(given(justAfter(driven(), "spawned"), ...statuses.map((status, at) => returned("ab"[at], status))));
    expect([ending("error", "waiting").step, ending("stopped", "error").step]).toEqual(["b", "b"]);
    expect(ending("error", "waiting").notProved.slice(-2)).toEqual(["a doubt (step a)", "a doubt (step b)"]);
  });

  test("starts no step after a brake or the cord, and lets those at work end", () => {
    for (const [fact, reason] of [
      [{ type: "cord" }, "cord"],
      [{ type: "braked", by: "cost" }, "cost"],
    ]) {
      const halted = given(justAfter(driven(), "spawned"), fact);
      expect(next(halted)).toBeUndefined();
      const { notProved: _, ...outcome } = next(given(halted, returned("a", "stopped", "stalled")));
      expect(outcome).toEqual({ status: "stopped", reason });
    }
  });

  test("merges a finished step after one pull of the cord, and not after two", () => {
    const finished = driven().history.find(({ steps }) => steps[1].stage === "finished");
    const cord = { type: "cord" };
    expect([next(given(finished, cord)), next(given(finished, cord, cord)).reason]).toEqual([
      { type: "merging", step: "b" },
      "cord",
    ]);
    expect(
      next(
        given(
          driven().history.find(({ steps }) => steps[1].stage === "merged"),
          cord,
        ),
      ).reason,
    ).toBe("cord");
    expect(given(justAfter(driven(), "merging"), { type: "bounced", step: "b" }).steps[1].stage).toBe("working");
  });

  test("has the flakes of its steps", () => {
    const { state } = new Family({ a: "-", shaky: "+" }, [
      step("a", { turns: [{ a: "+", shaky: ["-", "+"] }] }),
    ]).drive();
    expect(flakesOf(state)).toEqual(["tests > shaky"]);
  });
});

describe("a step", () => {
  const checks = ["tests", "whole", "aimed", "green", "mine", "merged", "later"].map((name) => ({ name }));
  const steps = [
    { name: "first", own: ["merged"] },
    { name: "it", own: ["mine"], target: ["x", "aim*"] },
    { name: "last", own: ["later", "lean"], target: [] },
  ];
  const parent = {
    terms: {
      own: ["whole", "aimed", "green"],
      steps,
      checks: [...checks, { name: "lean", hasStatements: true }, { name: "reader", isReader: true }],
    },
    steps: [{ stage: "merged" }, { stage: "ready" }, { stage: "ready" }],
    baseline: { open: ["whole", "aimed", "tests"], cases: cases("a- c-"), touched: [], took: 5 },
    checkpoint: {
      tree: "t",
      checks: ["tests", "whole"],
      flaky: ["b"],
      cases: cases("a+:target b+:added c-:known whole/w- */build!"),
    },
    rounds: [],
    approvals: [],
  };
  const read = ["tests", "aimed", "green", "mine", "merged", "lean"];

  test("reads its own checks and those before it, but no red bare check of the whole, and no second reader", () => {
    expect(checksFor(parent, "it").map(({ name }) => name)).toEqual(read);
    const judged = [
      ["t", read],
      ["other", read],
      ["t", read.slice(1)],
    ];
    expect(judged.map(([base, names]) => isCurrent(parent, "it", { base, checks: names }))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("inherits what its parent has read of them, with no target", () => {
    const inheritance = inheritanceOf(parent, "it");
    expect({ ...inheritance, cases: short(inheritance.cases) }).toEqual({
      ...{ cases: "a+ b+:added c- build!", read: ["tests"], proved: ["a"] },
      ...{ flaky: ["b"], touched: [], took: 5 },
    });
    expect(() => inheritanceOf({ ...parent, baseline: undefined }, "it")).toThrow("after the baseline");
  });

  test.each([
    ["its target", "a-", "a+:target", "a-", "a-:target"],
    ["what other steps have won", "b-", "b-:known", "b+ c-", "b+ c-:known"],
    ["not what it inherited and others changed", "b+", "b+", "b_", "b_"],
    ["its approved tests", "", "a+:target b+ c_", "b_", "b-:owed a-:target c_"],
    ["not the tests that it added", "", "a+:added", "", ""],
    ["not a test that its approval dropped", "a+ b+:added", "", "a+ b+:added", "b+:added"],
    ["a skipped case as the others have it", "", "a_", "a+", "a+"],
  ])("must hold on the merged tree: %s", (_, former, own, theirs, standing) => {
    expect(short(carried(cases(former), { cases: cases(own) }, cases(theirs)))).toBe(standing);
  });

  test("must pass again with both of two tests of one id", () => {
    expect(carried([], { cases: cases("a+:passes=2") }, [])).toMatchObject([
      { passes: 1, message: expect.stringContaining("pass again") },
    ]);
  });

  test("takes its parent's version of what a failed audit puts back, and must be audited again", () => {
    const { state } = new Family(RED, [step("a")]).drive().children.get("a");
    const audit = { tree: "audited", harness: "whole", files: ["a.test.js"] };
    const moved = { type: "rebased", tree: "theirs", harness: "loose", inherited: { flaky: [] }, cases: [], audit };
    const restoredTo = (to) =>
      given(
        { ...given(state, moved), pending: { op: "restore", key: "k", to, fired: [] } },
        { type: "finished", op: "restore", key: "k", tree: "rest", files: [] },
      );
    expect(restoredTo("whole")).toMatchObject({ harness: "whole", checkpoint: { tree: "whole" }, unbent: audit.files });
    expect(restoredTo("loose")).toMatchObject({ harness: "loose", checkpoint: { tree: "loose" } });
    const again = (tree) => given(restoredTo("whole"), { ...moved, tree }).unbent;
    expect([again("theirs"), again("newer")]).toEqual([audit.files, undefined]);
    for (const to of ["whole", "loose"]) expect(restoredTo(to).turn).not.toHaveProperty("audit");
  });

  test("goes back to its agent after a conflict, and starts anew where its approved tests conflict", () => {
    const { state } = new Family(RED, [step("a")]).drive().children.get("a");
    const moved = {
      type: "rebased",
      tree: "theirs",
      merged: "marked",
      inherited: { flaky: ["b"] },
      cases: cases("tests>a-"),
    };
    const conflicts = { files: ["a.js"] };
    expect(given(state, { ...moved, harness: "theirs", conflicts })).toMatchObject({
      ...{ conflicts, from: "marked", turn: undefined, outcome: undefined, since: 1, phase: "code" },
      ...{ baseline: { flaky: ["b"] }, checkpoint: { tree: "theirs", open: ["tests > a"], shown: [] } },
    });
    expect(given({ ...state, terms: { testsFirst: "yes" } }, moved)).toMatchObject({
      phase: "tests",
      from: "theirs",
      harness: "theirs",
      approvals: [],
      baseline: undefined,
    });
    expect(given({ ...state, terms: { steps: [] } }, moved).phase).toBe("code");
  });
});

test("what the whole breaks is open, though the merged steps stay the checkpoint", () => {
  const round = (phase, broke) => ({ phase, broke, open: ["c"] });
  const state = { checkpoint: { open: ["kept"] }, rounds: [round("steps", ["b"]), round("code", [])] };
  expect(["steps", "code"].map((phase) => openIn({ ...state, phase }))).toEqual([["b", "c"], ["kept"]]);
  expect(openIn({ rounds: [] })).toEqual([]);
});

test("a step's own check is read by that step, and not at the parent's base", () => {
  const base = { ...RED, "mine > m": "-" };
  const steps = [step("a", { own: ["mine"], target: [], turns: [{ "mine > m": "+" }] })];
  const family = new Family(base, steps, { checks: [{ name: "tests" }, { name: "mine" }] }).drive();
  expect([family, family.children.get("a")].map(({ reads }) => reads[0].checks)).toEqual([["tests"], ["mine"]]);
});

test("a note is for the steps while one is still to work, and the merge of a step that had no round is none", () => {
  const { state } = new Family(RED, [step("a")]);
  const isForSteps = (stage) => given({ ...state, steps: [{ stage }] }, { type: "told" }).notes[0].forSteps;
  expect(["ready", "working", "held", "merged"].filter(isForSteps)).toEqual(["ready", "working", "held"]);
  const family = new Family({ a: "-", b: "+" }, [step("a"), step("b")], { jobs: 2 }).drive();
  expect([family.children.get("b").state.rounds.length, roundsOf(family.state)]).toEqual([1, 1]);
});
