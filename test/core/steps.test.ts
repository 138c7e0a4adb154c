import path from "node:path";
import fc from "fast-check";
import picomatch from "picomatch";
import { describe, expect, test } from "vitest";
import { decide } from "../../src/core/decide.ts";
import { replay } from "../../src/core/fold.ts";
import { cycleIn, overlap } from "../../src/core/steps/graph.ts";
import { isBusy } from "../../src/core/steps/step.ts";
import { Family } from "./family.ts";
import { unloadable } from "./world.ts";

const step = (name, turns = [{ [name]: "+" }], more = {}) => ({ name, target: [`tests > ${name}`], turns, ...more });
const SEEDED = { seed: 1 };

describe("a family", () => {
  test("sends a step back where its merge breaks a case", () => {
    const judge = ({ $a, $b }) => ({ light: $a && $b ? "-" : "+" });
    const steps = [
      step("a", [{ a: "+", $a: 1 }]),
      step("b", [
        { b: "+", $b: 1 },
        { $b: 0, light: "+" },
      ]),
    ];
    const family = new Family({ a: "-", b: "-", light: "+" }, steps, { jobs: 2, judge }).drive();
    expect(family.ending).toBe("done verified");
    expect(family.children.get("b").verdicts).toEqual(["regressed", "green"]);
  });

  test("does not let a merge undo the step's own target", () => {
    const judge = () => ({ b: "-" });
    const steps = [step("a"), step("b", [{ b: "+" }, {}])];
    const family = new Family({ a: "-", b: "-" }, steps, { jobs: 2, judge }).drive();
    expect([family.state.outcome.status, family.stages]).toEqual(["stopped", { a: "merged", b: "held" }]);
  });

  test("does not take a test that an earlier step added for one that a placeholder hid", () => {
    const steps = [step("a", [{ a: "+", $tests: "own", $own: { mine: "+" } }]), step("b", [{ file: null, b: "+" }])];
    const family = new Family({ a: "-", file: unloadable("b.test.js") }, steps).drive();
    expect(family.ending).toBe("done verified");
    expect(family.state.checkpoint.cases.find(({ id }) => id === "tests > mine").role).toBe("added");
  });

  test("judges a step at its merge without what an earlier one did to the harness", () => {
    const bends = { a: "+", $tests: "bent", $bent: { a: "+" } };
    const steps = [
      step("a", [bends]),
      step("b", [{ a: "-", b: "+" }, { a: "+" }]),
      step("c", [{}], { target: ["*a"] }),
    ];
    const family = new Family({ a: "-", b: "-" }, steps).drive();
    expect(family.ending).toBe("done verified");
    expect(family.children.get("b")).toMatchObject({ verdicts: ["regressed", "green"], fired: ["own-harness"] });
    // One that changed nothing has nothing to be judged on.
    expect(family.children.get("c").reads.filter(({ why }) => why !== "confirm")).toEqual([]);
  });

  test.each([
    ["holds", "+", 1],
    ["fails once", ["-", "+"], 2],
  ])("pays little for an audit of a case that %s, and asks for no test that a step added", (_, old, readings) => {
    const adds = { a: "+", $tests: "more", $more: { mine: "+", old: "+" } };
    const family = new Family({ a: "-", b: "-", old: "+" }, [step("a", [adds]), step("b", [{ b: "+", old }])]).drive();
    const { reads, fired, verdicts } = family.children.get("b");
    expect([family.stages.b, fired, verdicts]).toEqual(["merged", [], ["green"]]);
    expect(reads.filter(({ tree }) => !tree.$tests)).toHaveLength(readings);
  });

  test("does not judge a step twice while the harness is as it was pinned", () => {
    const { events } = new Family({ a: "-", b: "-" }, [step("a"), step("b")]).drive();
    expect(events.map(({ type }) => type)).not.toContain("merging");
  });

  test("goes on where a step is woken just before the end", () => {
    const family = new Family({ a: "-" }, [step("a", [{}])]).drive();
    const woken = { type: "woken", step: "a", clock: 0 };
    for (const back of [1, 2]) {
      const state = replay([...family.events.slice(0, -back), woken]);
      expect(decide(state, { at: 0, clock: 0 })).toEqual({ type: "spawned", step: "a" });
    }
  });

  test("says so where a note came too late for every step", () => {
    const doubtsIfToldAfter = (type) => {
      const family = new Family({ a: "-" }, [step("a")]);
      const { record } = family;
      family.record = (fact) => {
        record.call(family, fact);
        return fact.type === type ? record.call(family, { type: "told", text: "Use cents." }) : family;
      };
      return family.drive().state.outcome.notProved.join();
    };
    expect(doubtsIfToldAfter("merged")).toContain("never reached the agent");
    expect(doubtsIfToldAfter("spawned")).not.toContain("never reached the agent");
  });
});

const NAMES = ["a", "b", "c", "d", "e"];

test("any graph, agents and order keep the rules of steps", () => {
  const slip = fc.dictionary(fc.constantFrom(...NAMES, "old"), fc.constantFrom("+", "-", "s", null), { maxKeys: 2 });
  const drawn = NAMES.map((name, at) =>
    fc
      .record({
        needs: fc.subarray(NAMES.slice(0, at)),
        scope: fc.subarray(["x/**", "x/a", "y", "z/*.js"], { maxLength: 2 }),
        slips: fc.array(slip, { maxLength: 1 }),
      })
      .map(({ slips, ...more }) =>
        step(
          name,
          [...slips, {}].map((edits) => ({ [name]: "+", ...edits })),
          more,
        ),
      ),
  );
  const endings = new Set();
  const clash = fc.subarray(NAMES, { minLength: 2 });
  const rules = (steps, jobs, picks, clashing) => {
    const base = { old: "+", ...Object.fromEntries(NAMES.map((name) => [name, "-"])) };
    const judge = (table) => (clashing.every((name) => table[name] === "+") ? { old: "-" } : {});
    const family = new Family(base, steps, { jobs, judge, pick: () => picks.pop() ?? 0 }).drive();
    for (const state of family.history) {
      const busy = steps.filter((_, at) => isBusy(state.steps[at]));
      const merged = state.steps.filter(({ stage }) => stage === "merged").map(({ name }) => name);
      expect(busy.length).toBeLessThanOrEqual(jobs);
      expect(state.steps.filter(({ stage }) => stage === "merging").length).toBeLessThanOrEqual(1);
      expect(busy.some((one) => busy.some((other) => one !== other && overlap(one.scope, other.scope)))).toBe(false);
      expect(busy.flatMap(({ needs }) => needs).filter((name) => !merged.includes(name))).toEqual([]);
    }
    // However it ends, what is kept holds every merged step's target and all that was green.
    const kept = NAMES.filter((name) => family.stages[name] === "merged");
    for (const name of ["old", ...kept]) expect(family.checkpoint[name]).toBe("+");
    expect(family.state.outcome.status === "done").toBe(kept.length === NAMES.length);
    for (const run of [family, ...family.children.values()]) expect(replay(run.events)).toEqual(run.state);
    endings.add(family.state.outcome.status);
  };
  const inputs = [fc.tuple(...drawn), fc.integer({ min: 1, max: 4 }), fc.array(fc.nat(3)), clash];
  fc.assert(fc.property(...inputs, rules), { ...SEEDED, numRuns: 60 });
  expect([...endings].sort()).toEqual(["done", "stopped"]);
});

test("overlap is symmetric, and misses no two scopes that share a path", () => {
  const parts = [
    "a",
    "ab",
    "b",
    "a.js",
    "*",
    "**",
    "a*",
    "*.js",
    "{a,b}",
    "[ab]",
    "?",
    "@(a|ab)",
    ".",
    "..",
    "a|b",
    "",
  ];
  const glob = fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((some) => some.join("/") || ".");
  const names = ["a", "ab", "b", "a.js"];
  const deeper = (paths) => paths.flatMap((dir) => names.map((name) => `${dir}/${name}`));
  const paths = [...names, ...deeper(names), ...deeper(deeper(names))];
  const within = (scope) => picomatch([path.posix.join(scope), path.posix.join(scope, "**")], { dot: true });
  fc.assert(
    fc.property(glob, glob, (one, other) => {
      expect(overlap([one], [other])).toBe(overlap([other], [one]));
      const [mine, theirs] = [within(one), within(other)];
      if (paths.some((file) => mine(file) && theirs(file))) expect(overlap([one], [other])).toBe(true);
    }),
    { ...SEEDED, numRuns: 1_000 },
  );
  expect(overlap(["src/api/**"], ["src/ui/**", "src/api.js"])).toBe(false);
  expect(overlap([], ["src"])).toBe(true);
});

test("a cycle is named from where it closes", () => {
  const graph = (needs) => Object.entries(needs).map(([name, some]) => ({ name, needs: [...some] }));
  expect(cycleIn(graph({ a: "b", b: "c", c: "b" }))).toEqual(["b", "c", "b"]);
  expect(cycleIn(graph({ a: "bc", b: "c", c: "" }))).toBeUndefined();
});
