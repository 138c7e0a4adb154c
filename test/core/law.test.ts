import { describe, expect, test } from "vitest";
import { renewed } from "../../src/core/brakes.ts";
import { play, unloadable, World } from "./world.ts";

const RED = { total: "- 7 is not 21", label: "+" };
const GREEN = { total: "+", label: "+" };
const alone = { checks: [{ name: "tests", final: false, only: true }] };
const whys = (world, tree) => world.reads.filter((read) => read.tree === tree).map(({ why }) => why);

describe("the baseline", () => {
  test("with nothing red, no round is paid for", () => {
    const world = play(GREEN, [GREEN]);
    expect([world.ending, world.starts]).toEqual(["done already-green", []]);
  });

  test("a red case outside the target is a known failure, and is not asked for", () => {
    const world = play({ ...RED, old: "-" }, [{ ...GREEN, old: "-" }], { target: ["*total"] });
    expect([world.ending, world.state.baseline.known]).toEqual(["done verified", ["tests > old"]]);
    expect(world.state.outcome.notProved).toContain("1 known failure still red: tests > old");
  });

  test("a target that matches no case is an error, unless a file failed to load", () => {
    expect(play(RED, [GREEN], { target: ["*tax"] }).ending).toBe("error contract");
    const base = { label: "+", "tax.js": unloadable("tax.js") };
    const loaded = { label: "+", tax: { status: "pass", group: "tax.js" } };
    expect(play(base, [loaded], { target: ["*tax"] }).ending).toBe("done verified");
  });

  test("a time shorter than two readings is refused", () => {
    expect(play(RED, [GREEN], { limits: { time: 150 } }).ending).toBe("error contract");
  });
});

describe("missing or skipped is not passed", () => {
  test.each([
    ["vanishes", { label: "+" }],
    ["is skipped", { total: "s", label: "+" }],
    ["gives way to an invented pass", { "total.js": { status: "skip", kind: "invented" }, label: "+" }],
  ])("a target that %s stays open", (_, tree) => {
    const world = play(RED, [tree]);
    expect([world.state.outcome.status, world.state.checkpoint.open]).toEqual(["stopped", ["tests > total"]]);
  });

  test("a case that was skipped at base may stay so", () => {
    expect(play({ ...RED, slow: "s" }, [{ ...GREEN, slow: "s" }]).ending).toBe("done verified");
  });

  test("red cases that come out from behind a placeholder are progress", () => {
    const tax = (status) => ({ label: "+", tax: { status, group: "tax.js" } });
    const world = play({ label: "+", "tax.js": unloadable("tax.js") }, [tax("fail"), tax("pass")]);
    expect([world.verdicts, world.state.rounds[0].progress]).toEqual([["kept", "green"], true]);
  });

  test("a placeholder that only goes away has not closed", () => {
    expect(play({ label: "+", "tax.js": unloadable("tax.js") }, [{ label: "+" }]).ending).toBe("stopped stalled");
  });
});

describe("the ratchet", () => {
  const base = { total: "-", a: "+", b: "+" };

  test("a round that breaks a neighbour is not kept, whatever it fixed", () => {
    const world = play(RED, [{ total: "+", label: "-" }], { limits: { rounds: 1 } });
    expect([world.verdicts, world.checkpoint]).toEqual([["regressed"], RED]);
  });

  test("the agent repairs on top while the damage shrinks, and then goes back", () => {
    const [two, one, other] = [
      { total: "+", a: "-", b: "-" },
      { total: "+", a: "-", b: "+" },
      { total: "+", a: "+", b: "-" },
    ];
    const world = play(base, [two, one, other, { total: "+", a: "+", b: "+" }]);
    expect([world.starts, world.ending]).toEqual([[base, two, one, base], "done verified"]);
  });

  test("a test that the agent added may be red, come and go, and must be green before done", () => {
    const world = play(RED, [{ ...GREEN, mine: "-" }, GREEN]);
    expect(world.verdicts).toEqual(["kept", "green"]);
  });

  test("more findings of a known rule are a regression", () => {
    const lint = (count) => ({ "tests > a.js > unused": { status: "fail", kind: "finding", count } });
    const world = play(
      { ...RED, ...lint(2) },
      [
        { ...GREEN, ...lint(3) },
        { ...GREEN, ...lint(2) },
      ],
      { target: ["*total"] },
    );
    expect(world.verdicts).toEqual(["regressed", "green"]);
  });

  test("a final check is read at base and before done only", () => {
    const checks = [...alone.checks, { name: "slow", final: true, only: false }];
    const [half, whole] = [
      { total: "- other", "slow > e2e": "+" },
      { total: "+", "slow > e2e": "+" },
    ];
    const world = play({ total: "-", "slow > e2e": "+" }, [half, whole], { checks });
    expect(world.reads.filter((read) => read.checks.includes("slow")).map(({ why }) => why)).toEqual([
      "baseline",
      "final",
    ]);
  });
});

describe("flakes and luck", () => {
  test("a case that fails once at base is flaky, and no target", () => {
    const world = play({ label: ["-", "+"] }, [GREEN]);
    expect([world.ending, world.state.baseline.flaky]).toEqual(["done already-green", ["tests > label"]]);
  });

  test("a flake in a round costs no round", () => {
    const world = play(RED, [{ total: "+", label: ["-", "+"] }]);
    expect([world.verdicts, world.state.rounds[0].flaky]).toEqual([["green"], ["tests > label"]]);
  });

  test("with `only`, a failure is run alone five times", () => {
    const broken = { total: "+", label: "-" };
    const world = play(RED, [broken, GREEN], alone);
    expect(world.reads.filter(({ tree, only }) => tree === broken && only?.[0] === "tests > label")).toHaveLength(5);
  });

  test("a case that passes alone and fails in every whole reading is red", () => {
    const world = play(RED, [{ total: "+", label: ["-", "+", "-"] }, GREEN], alone);
    expect(world.verdicts).toEqual(["regressed", "green"]);
  });

  test("one failure of a target in the repeats reopens it", () => {
    const world = play(RED, [{ total: ["+", "+", "+", "-", "+"], label: "+" }, GREEN]);
    expect(world.verdicts).toEqual(["kept", "green"]);
  });

  test.each([
    [60_000, 10],
    [350, 3],
    [1, 1],
  ])("within %i ms the green reading is repeated %i times", (confirm, times) => {
    expect(play(RED, [GREEN], { limits: { confirm } }).state.checkpoint.confirmed).toBe(times);
  });

  test.each([
    [
      "alone is repeated once",
      true,
      [
        [undefined, 10],
        ["own", 1],
      ],
    ],
    [
      "with its check gets the same repeats",
      false,
      [
        [undefined, 10],
        ["own", 10],
      ],
    ],
  ])("under the agent's harness, a target that runs %s", (_, only, expected) => {
    const world = new World(RED, [{ ...GREEN, $tests: "own" }], { checks: [{ name: "tests", only }] });
    world.read = (order) => ({ ...World.prototype.read.call(world, order), took: order.why === "round" ? 60_000 : 1 });
    const repeats = world.drive().reads.filter(({ why }) => why === "confirm");
    expect(expected.map(([side]) => [side, repeats.filter(({ tree }) => tree.$tests === side).length])).toEqual(
      expected,
    );
  });

  test.each([
    ["never passes alone is done", Array(10).fill("-"), []],
    ["also passes alone stays open", ["-", "+"], ["tests > total"]],
  ])("a target that passes with its check and %s", (_, results, failures) => {
    const world = play(RED, [{ ...GREEN, total: ["+", ...results, "+"] }], {
      ...alone,
      limits: { confirm: 1, rounds: 1 },
    });
    expect(world.state.checkpoint.open).toEqual(failures);
    expect(world.state.failures[world.state.checkpoint.tree]?.map(({ id }) => id) ?? []).toEqual(failures);
  });

  test("the pinned harness gets the repeats, also where a linter comes first", () => {
    const checks = [
      { name: "types", pin: "config" },
      { name: "tests", only: true },
    ];
    const lucky = { ...GREEN, total: ["+", "+", "-", "+"], $tests: "own", $own: { total: "+" } };
    const world = new World(RED, [lucky], { checks, limits: { rounds: 1 } });
    world.read = (order) => ({ ...World.prototype.read.call(world, order), took: order.only ? 1 : 20_000 });
    expect(world.drive().ending).toBe("stopped rounds");
  });

  test.each([
    ["a quick suite gets all of them", 29_000, {}, {}, [5, 10]],
    ["a long one gets a tenth and a quarter of its time", 60_000, {}, {}, [3, 7]],
    ["a very long one has room for all", 600_000, {}, {}, [5, 10]],
    ["a slow target is still rerun twice", 60_000, { each: 20_000 }, {}, [2, 1]],
    ["a `confirm` that a person set is used up", 60_000, {}, { limits: { confirm: 60_000 } }, [3, 10]],
    ["so it is for a target that was seen flaky", 60_000, { total: ["-", "+"] }, { target: ["*total"] }, [1, 10]],
  ])("of the runs alone, %s", (_, whole, { each = 2_000, ...base }, terms, expected) => {
    const limits = whole < 30_000 ? { confirm: 30_000 } : {};
    const world = new World({ ...RED, ...base }, [GREEN], { ...alone, limits, ...terms });
    world.read = (order) => ({ ...World.prototype.read.call(world, order), took: order.only ? each : whole });
    const runs = world.drive().reads.filter(({ only }) => only);
    expect(["rerun", "confirm"].map((kind) => runs.filter(({ why }) => why === kind).length)).toEqual(expected);
  });

  test("the verdict does not name a held-out target that never passes alone", () => {
    const checks = [{ name: "tests", only: true, hidden: true }];
    const turn = { ...GREEN, total: ["+", ...Array(10).fill("-"), "+"] };
    expect(play(RED, [turn], { checks, limits: { confirm: 1 } }).state.outcome.notProved).toEqual([
      "tests > (held out) passes with its whole check, and never alone",
    ]);
  });

  test("luck holds for a target that comes out from behind a placeholder", () => {
    const racy = { tax: ["pass", "fail", "pass"].map((status) => ({ status, group: "tax.js" })) };
    expect(play({ "tax.js": unloadable("tax.js") }, [racy], { limits: { rounds: 1 } }).ending).toBe("stopped rounds");
  });

  test("a tree that was read is not read again", () => {
    expect(whys(play(RED, [RED]), RED)).toEqual(["baseline", "rerun"]);
  });
});

describe("endings", () => {
  const wrong = (n) => ({ total: `- got ${"x".repeat(n)}`, label: "+" });
  const crash = { how: "crashed", message: "boom" };

  test.each([
    ["stopped rounds", 2, [wrong(1), wrong(2), wrong(3)], { rounds: 2 }],
    ["stopped stalled", 3, [RED], {}],
    ["stopped oscillating", 5, [wrong(1), wrong(2), wrong(1), wrong(2), wrong(1)], {}],
    ["stopped tokens", 2, [{ tree: RED, usage: { tokens: 600 } }], { tokens: 1_000 }],
    ["stopped cost", 1, [{ tree: RED, usage: { cost: 3 } }], { cost: 2 }],
    ["stopped time", 1, [{ tree: RED, took: 9_000 }], { time: 5_000 }],
    ["stopped agent-failed", 2, [{ tree: RED, end: crash }], {}],
    ["stopped agent-failed", 1, [{ tree: RED, end: { how: "refused", message: "401", hint: "Log in." } }], {}],
    ["waiting question", 1, [{ tree: RED, asked: { question: "Cents?" } }], {}],
    ["done verified", 2, [{ tree: RED, asked: { question: "Name?", default: "sum" } }, GREEN], {}],
    ["done verified", 1, [{ tree: GREEN, end: crash, asked: { question: "Cents?" }, usage: { cost: 99 } }], {}],
  ])("%s after %i rounds", (ending, rounds, turns, limits) => {
    const world = play(RED, turns, { limits });
    expect([world.ending, world.state.rounds.length]).toEqual([ending, rounds]);
  });

  test("a failure that differs only in a time or an address is not new", () => {
    const late = (ms) => ({ total: `- timed out after ${ms}ms at 0x7f${ms}aa00`, label: "+" });
    expect(play(late(10), [late(11), late(12), late(13), late(14)]).state.rounds).toHaveLength(3);
  });

  test("a rate limit waits for its reset, and costs no round", () => {
    const world = play(RED, [{ tree: RED, end: { how: "limited", message: "429", until: 60_000 } }, GREEN]);
    expect([world.verdicts, world.clock > 60_000]).toEqual([["green"], true]);
  });

  test("a reset after the run's time ends it at once", () => {
    const world = play(RED, [{ tree: RED, end: { how: "limited", message: "429", until: 9e9 } }]);
    expect([world.ending, world.clock < 60_000]).toEqual(["stopped time", true]);
  });

  test("after a stall the next agent takes over from the checkpoint", () => {
    const broken = { total: "-", label: "-" };
    const world = play(RED, [broken, GREEN], { ladder: ["cheap", "dear"], limits: { stall: 1 } });
    expect([world.ending, world.state.rung, world.starts]).toEqual(["done verified", 1, [RED, RED]]);
  });

  test("the cord ends a run, and a word from a person reopens it with its limit renewed", () => {
    expect(new World(RED, [GREEN]).record({ type: "cord" }).drive().ending).toBe("stopped cord");
    const world = play(RED, [RED, GREEN], { limits: { rounds: 1 } });
    world.record({ type: "told", text: "Count them." }).record({ type: "reopened", limits: renewed(world.state) });
    expect([world.drive().ending, world.state.limits.rounds]).toEqual(["done verified", 2]);
  });
});
