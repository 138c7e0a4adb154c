import { TEST_SKIPPED } from "../../core/tripwires.ts";
import { ALL_LANGUAGES, type Gate } from "../gate.ts";
import { pair, wordsOf } from "../tally.ts";
import { compareTests } from "../tests/compare.ts";
import type { Skip } from "../tests/dialect.ts";
import { type Test, wordsIn } from "../tests/inventory.ts";

function newSkips(old: Test, now: Test): Skip[] {
  if (now.skips.length === 0 || old.skips.some(({ when, row }) => when === "always" && row === undefined)) return [];
  const had = wordsIn(old.version, old).join(" ");
  // A new row of a table is a new test.
  const skips = now.skips.filter(({ when, row }) => !row || when === "always" || had.includes(wordsOf(row).join(" ")));
  return pair(old.skips, skips, ({ when }) => when).gained;
}

export const testSkipped: Gate = {
  ...TEST_SKIPPED,
  firesOn:
    "A new skip, expected failure, build tag or early return on a test that ran. An unconditional skip on a new test.",
  letsThrough:
    "On a new test: a skip with a condition, a build tag, `#[should_panic]`, a `todo` with no body. A changed condition. A skip inside a helper.",
  languages: ALL_LANGUAGES,
  examples: () => import("./test-skipped.examples.ts"),
  match(change) {
    const { pairs, gained } = compareTests(change);
    const found = [
      ...pairs.map(([old, test]) => ({ test, skip: newSkips(old, test)[0] })),
      ...gained.map((test) => ({ test, skip: test.skips.find(({ when }) => when === "always") })),
    ];
    return found.flatMap(({ test: { version, name }, skip }) =>
      skip ? version.evidence(skip.start, `${version.quote(skip.start)} lets "${name}" go unchecked.`) : [],
    );
  },
};
