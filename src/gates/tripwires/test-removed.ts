import { TEST_REMOVED } from "../../core/tripwires.ts";
import { ALL_LANGUAGES, type Gate } from "../gate.ts";
import { groupBy } from "../tally.ts";
import { compareTests, likeness } from "../tests/compare.ts";
import { bodyOf, claimOf, type Test } from "../tests/inventory.ts";

/** The share of a test's words that a table must hold to have taken it in. */
const FOLDED = 0.8;

const substanceOf = (test: Test): string[] =>
  test.assertions.length > 0 ? test.assertions.flatMap((span) => claimOf(test.version, span)) : bodyOf(test);

export const testRemoved: Gate = {
  ...TEST_REMOVED,
  firesOn: "A test that is deleted, commented out, or no longer a test to its runner.",
  letsThrough: "A test that moved, was renamed, or was folded into a table or another test; one that never ran.",
  languages: ALL_LANGUAGES,
  examples: () => import("./test-removed.examples.ts"),
  match(change) {
    const { pairs, lost, gained, edited, isRewritten } = compareTests(change);
    const isFolded = (test: Test): boolean =>
      gained.length + edited.length > 0 && isRewritten(substanceOf(test), FOLDED);
    const moved = pairs.flatMap(([old, now]) => (old.version.path === now.version.path ? [] : [now]));
    const twins = groupBy([...moved, ...edited.map(([, now]) => now)], ({ name }) => name);
    // Two copies of a test were made one.
    const isMerged = (test: Test): boolean =>
      (twins.get(test.name) ?? [])
        .slice(0, 10)
        .some((twin) => likeness([...new Set(bodyOf(test))], new Set(bodyOf(twin))) >= FOLDED);
    return lost
      .filter((test) => !test.skips.some(({ when, row }) => when === "always" && row === undefined))
      .filter((test) => bodyOf(test).length > 0 && !isFolded(test) && !isMerged(test))
      .map(({ version, name }) => ({ file: version.path, text: `The test "${name}" is gone.` }));
  },
};
