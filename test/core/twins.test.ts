// Tests that share one id, where that id is a known failure.
import { expect, test } from "vitest";
import { believeReport } from "../../src/core/whole.ts";
import { cases } from "./cases.ts";
import { play } from "./world.ts";

/** One case, from a sign for each of its results. */
function twins(signs, group = "") {
  const results = cases([...signs].map((sign) => `x${sign}${group}`).join(" "));
  const [{ id: _, check: __, ...fields }] = believeReport("tests", { output: "" }, { results, lint: false });
  return fields;
}

const tree = (a, readings, group) => ({ a, x: readings.split(" ").map((signs) => twins(signs, group)) });
const TERMS = { target: ["*a"], limits: { rounds: 2 } };

test.each([
  ["a green twin that fails is damage", "+-", "--", "regressed regressed"],
  ["also among three", "++-", "+--", "regressed regressed"],
  ["twins that stay as they were are none", "+-", "-+", "green"],
  ["nor is a twin that is mended", "+--", "++-", "green"],
  ["nor both", "+-", "++", "green"],
  ["nor a twin that passes in a rerun", "+-", "-- -- +- --", "green"],
  ["nor one that fails only in the repeat", "+-", "+- --", "green"],
  ["nor a report that is now repeated", "+-", "+-+-", "green"],
  ["nor one that no longer is", "+-+-", "+-", "green"],
])("%s", (_, before, after, verdicts) => {
  for (const group of ["", "@cart"]) {
    const world = play(tree("-", before, group), [tree("+", after, group)], TERMS);
    expect(world.verdicts.join(" ")).toBe(verdicts);
  }
});

test("the agent is told that a twin broke, and may repair it", () => {
  const world = play(tree("-", "+-"), [tree("+", "--"), tree("+", "+-")], TERMS);
  expect(world.verdicts).toEqual(["regressed", "green"]);
  expect(world.state.rounds[0].shown[0].message).toContain("Several tests have this id");
});

test("a twin is rerun with its whole check, since it may pass only alone", () => {
  const checks = [{ name: "tests", final: false, only: true }];
  const { reads } = play(tree("-", "+-"), [tree("+", "--")], { ...TERMS, checks });
  const reruns = reads.filter(({ tree, why }) => tree.a === "+" && why === "rerun");
  expect(reruns.map(({ only }) => only)).toEqual(Array(5).fill(undefined));
});

test("a twin that is newly red under an approved harness is asked for", () => {
  const base = { ...tree("-", "+-"), $new: { a: "+" } };
  const turn = { tree: { ...base, x: twins("--"), $tests: "new" }, asked: { question: "The test was wrong." } };
  const world = play(base, [turn], TERMS).answer({ type: "approved", by: "person" });
  expect(world.state.checkpoint.open).toEqual(["tests > x"]);
});
